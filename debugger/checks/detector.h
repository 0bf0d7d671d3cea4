// How one kind of fault is looked for. The checker runs every group of a frame once, under one observer, and
// tells each detector of the operations that it asks for.
#pragma once

#include "debugger/findings.h"
#include "replay/emulated/frame_watcher.h"
#include "replay/emulated/lane_identity.h"

namespace reticle {

// A moment in one invocation of the running command. It is plain data, and stays valid until that ends.
struct FaultPlace {
    const Program* program = nullptr;
    uint32_t origin = 0; // In Program::origins.all: Origins::ofOp[op].origin, or Origins::ofExit[block].
    uint32_t step = 0;
    LaneIdentity invocation;
};

struct Fault {
    Finding::Kind kind = Finding::Kind::Nan;
    FaultPlace place;
    std::optional<FaultPlace> other; // Of a race.
};

// Groups faults by kind and line, counts each invocation once, and keeps the earliest as the example. So a
// fault may be reported any number of times, in any order.
class FaultSink {
public:
    // It is called at once, and only when the fault becomes the example.
    using Describe = std::function<std::string()>;

    virtual ~FaultSink() = default;
    virtual void report(const Fault& fault, const Describe& describe) = 0;
};

// A group while it runs. An invocation's number in it is batch * maxLanes + lane. Small workgroups that
// share nothing are packed into one group, one after another.
class CheckedGroup : public FaultSink {
public:
    virtual LaneIdentity identity(uint32_t invocation) const = 0;
    // The step of the statement that holds the origin, which must be of the block that the invocation's batch
    // is running or leaving.
    virtual uint32_t stepAt(uint32_t origin, uint32_t invocation) = 0;
    // The same for all active lanes of a batch at once, which is far cheaper.
    virtual void stepsAt(uint32_t origin, size_t batch, std::span<uint32_t, maxLanes> steps) = 0;
    // All of the above.
    virtual FaultPlace placeAt(uint32_t origin, uint32_t invocation) = 0;
};

// One thread uses it, for one group after another of one stage of one command. It is destroyed before
// Detector::commandEnded. What it `wants` is asked once, when it has been made.
class GroupDetector {
public:
    virtual ~GroupDetector() = default;

    // Operations before the first block's run once for all invocations, and are never told of.
    virtual bool wantsOp(const Op& /*op*/) const { return false; }
    virtual bool wantsExit(uint32_t /*block*/) const { return false; }

    // Inputs are filled by now, but the slots of Origins::identity only once a batch has begun.
    virtual void groupStarts(const Group& /*group*/) {}
    virtual void willRun(const Op& /*op*/, size_t /*batch*/, const Lanes& /*lanes*/) {}
    // The block's operations have run for the active lanes. If its exit is a barrier, they now wait there.
    virtual void leaves(uint32_t /*block*/, size_t /*batch*/, const Lanes& /*lanes*/) {}
    // Every batch has ended or met a barrier, and those that wait go on now.
    virtual void barrierPassed() {}
    // Not called for a group that reaches the step limit.
    virtual void groupEnded() {}
};

// Lasts for a frame.
class Detector {
public:
    virtual ~Detector() = default;

    // For every command that is checked, whether it runs shaders or not.
    virtual void commandStarts(size_t /*command*/, const FrameWatcher::Contents& /*contents*/) {}
    // Calls come from any thread, one at a time. Null when the stage is of no interest. The program and the
    // bindings outlive the result, and so does `group`.
    virtual std::unique_ptr<GroupDetector> watch(const WatchedStage& stage, CheckedGroup& group) = 0;
    // For what only the whole command shows.
    virtual void commandEnded(size_t /*command*/, FaultSink& /*faults*/) {}
};

} // namespace reticle
