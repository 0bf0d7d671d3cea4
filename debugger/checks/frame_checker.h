// Watches an emulated run, and gathers its faults by kind and line.
#pragma once

#include "debugger/checks/detector.h"

namespace reticle {

// A moment as the run knows it. The statement to blame may have begun some steps before, ahead of its calls.
struct RunMoment {
    std::string file; // Empty when no line is to blame.
    int line = 0;
    size_t depth = 0; // How many calls lie around that statement.
    uint64_t step = 0;
    LaneIdentity invocation;
};

struct FrameFault {
    Finding::Kind kind = Finding::Kind::Nan;
    size_t command = 0; // The first that has it.
    RunMoment place;
    std::optional<RunMoment> other;
    uint64_t count = 0;
    std::string message;
    std::vector<std::array<uint32_t, 2>> pixels; // In that command's framebuffer.
};

struct FrameFaults {
    std::vector<FrameFault> faults; // By command, and then by line.
    uint64_t invocations = 0;
    std::optional<size_t> commandAtLimit; // The run ended there.
};

// Runs the frame under the watcher, perhaps more than once.
using WatchedRun = std::function<void(FrameWatcher&)>;
// The commands before `first` run unchecked. `path` and `ignored` in the request are the caller's concern.
FrameFaults checkFrame(const Frame& frame, size_t first, const CheckRequest& request, const WatchedRun& run);

} // namespace reticle
