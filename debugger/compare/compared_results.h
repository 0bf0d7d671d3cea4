// What some commands write, and how each such result is compared.
#pragma once

#include "debugger/resources/difference.h"

namespace reticle {

// A level of an image, a buffer's range through a shader's types, or else a whole buffer.
struct ComparedResult {
    ResourceId resource;
    uint32_t level = 0;
    std::optional<BufferLayout> layout;
    std::vector<bool> isFloat; // By word, where there is no layout.

    // The bytes that it covers, from the first to past the last.
    std::pair<uint64_t, uint64_t> rangeIn(const Frame& frame) const;
    DifferenceCounter count(const Frame& frame, double tolerance, const Blob& gpu,
                            const Blob& emulator) const;
};

// Draws, dispatches, blits and resolves. Any other command only moves bytes.
bool computesResults(const Action& action);

class ResultChooser {
public:
    // With `withCopies`, what is only copied or cleared counts too.
    ResultChooser(const Frame& whole, EmulatedReplay& emulator, bool withCopies);

    // Without the attachments that only serve their pass: samples that it resolves, and depth that nothing
    // reads.
    std::vector<ComparedResult> resultsOf(const Frame& part) const;

private:
    bool onlyServesPass(const Frame& part, size_t command, const Access& access) const;

    const Frame& whole_;
    EmulatedReplay& emulator_;
    bool withCopies_;
    std::set<ResourceId> read_; // Other than as an attachment.
};

} // namespace reticle
