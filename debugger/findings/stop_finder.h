// Steps the invocation in which the checker saw a fault, to find the stop that shows it.
#pragma once

#include "debugger/checks/frame_checker.h"
#include "debugger/session/state.h"

namespace reticle {

class StopFinder {
public:
    // `shown` has the sources that were checked.
    StopFinder(const Frame& frame, const Frame& shown, const FrameTree& tree, Replayer& replayer,
               Backend backend, uint64_t maxSteps, Progress& progress)
        : frame_(frame), shown_(shown), tree_(tree), replayer_(replayer), backend_(backend),
          maxSteps_(maxSteps), progress_(progress) {}

    Finding::Place placeOf(const RunMoment& moment, size_t command, Finding::Kind kind);

private:
    Pick pickOf(const LaneIdentity& who, size_t command, const std::map<ResourceId, Blob>& inputs,
                InvocationStep& step);

    const Frame& frame_;
    const Frame& shown_;
    const FrameTree& tree_;
    Replayer& replayer_;
    Backend backend_;
    uint64_t maxSteps_;
    Progress& progress_;
};

} // namespace reticle
