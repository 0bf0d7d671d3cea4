// Runs one thread's groups of one stage under the value tracker and the detectors.
#pragma once

#include "debugger/checks/value_tracker.h"

#include <atomic>

namespace reticle {

// Thrown out of a run when what is the same for all invocations goes wrong. It has no step then, so the
// check starts again with LowerOptions::keepsFaultsInPlace.
struct FaultInPrologue {};

// What is decided once for a program.
class CheckPlan {
public:
    explicit CheckPlan(const Program& program);

    std::vector<ValueRole> roles;          // By operation.
    std::vector<uint32_t> laterStatements; // By origin: those that start after it in its block.
    // It shows at least the operations that a detector is told of.
    const CompiledProgram& compiledFor(const std::vector<uint8_t>& detectorsByOp);

private:
    const Program& program_;
    std::map<std::vector<uint8_t>, CompiledProgram> compiled_;
};

// What the groups of a command add up to. CommandMemory::mutex guards it.
struct CommandOutcome {
    using GroupOrder = std::array<uint64_t, 7>;

    explicit CommandOutcome(bool marksPixels) : faults(marksPixels), faultsAtLimit(marksPixels) {}

    FaultLog faults;
    uint64_t invocations = 0;
    // The first group to reach the step limit ends the command. Those before it must still run, for the
    // outcome not to depend on the threads' timing.
    std::atomic<bool> isAtLimit = false;
    GroupOrder groupAtLimit{};
    FaultLog faultsAtLimit;
};

class GroupChecker : public LaneWatcher, public CheckedGroup {
public:
    // CommandMemory::mutex must be held. There are at most seven detectors.
    GroupChecker(const WatchedStage& stage, CheckPlan& plan,
                 std::span<const std::unique_ptr<Detector>> detectors, CommandMemory& memory,
                 CommandOutcome& outcome, bool marksPixels);
    ~GroupChecker() override;

    RunStatus run(Group& group, const RunLimits& limits) override;
    void willRun(const LaneSources& sources) override { sources_ = sources; }
    void willShade(const emulated::FragmentPipeline& pipeline,
                   std::span<const emulated::Quad> quads) override;
    void quadsWritten() override;

    void report(const Fault& fault, const Describe& describe) override { ofGroup_.report(fault, describe); }
    LaneIdentity identity(uint32_t invocation) const override;
    uint32_t stepAt(uint32_t origin, uint32_t invocation) override;
    void stepsAt(uint32_t origin, size_t batch, std::span<uint32_t, maxLanes> steps) override;
    FaultPlace placeAt(uint32_t origin, uint32_t invocation) override;

private:
    struct Observer;
    // Among the detectors' bits: the checker itself wants to know which lanes have begun.
    static constexpr uint8_t ownBit = 0x80;

    CommandOutcome::GroupOrder order() const;
    bool isPastLimit();
    void tellDetectors(const Op& op, size_t batch, const Lanes& lanes, uint8_t which);
    void reportLimit(uint64_t maxSteps);

    const Program& program_;
    const CheckPlan& plan_;
    CommandMemory& memory_;
    CommandOutcome& outcome_;
    FaultLog ofGroup_;
    FaultLog ofEarlierGroups_;
    uint64_t invocations_ = 0;
    ValueTracker values_;
    std::vector<std::unique_ptr<GroupDetector>> detectors_;
    std::vector<uint8_t> detectorsByOp_; // A bit for each that wants it.
    const CompiledProgram* compiled_ = nullptr;
    std::array<std::optional<Slot>, 3> globalId_;

    Group* group_ = nullptr;
    bool hasFinished_ = false;
    LaneMask started_ = 0;
    LaneSources sources_;
    const emulated::FragmentPipeline* fragments_ = nullptr;
    std::span<const emulated::Quad> quads_;
};

} // namespace reticle
