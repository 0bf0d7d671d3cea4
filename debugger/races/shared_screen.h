// A quick look for races in shared memory, which knows only who has been at each word since the last barrier.
// Most shaders pass it. For one that does not, RaceFinder has to say who, where, and whether it matters.
#pragma once

#include "debugger/races/detectors.h"

namespace reticle {

class SharedScreen {
public:
    // Whether barriers are all that orders the program's accesses, and they are of whole words.
    static bool suits(const Program& program);

    explicit SharedScreen(const Program& program) : words_(program.interface.sharedBytes / 4) {}

    void passBarrier(size_t batches);
    // Throws SharedMemoryContested.
    void observe(const Op& op, size_t batch, const Lanes& lanes);

private:
    // Each is `several_`, or more by one and an invocation's number. What is less lies before a barrier.
    struct Visitors {
        uint32_t reader = 0;
        uint32_t writer = 0;
    };
    std::vector<Visitors> words_;
    uint32_t several_ = 0;
};

} // namespace reticle
