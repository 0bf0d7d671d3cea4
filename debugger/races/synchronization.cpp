#include "debugger/races/race_finder.h"

#include <map>

namespace reticle {
namespace {

class GroupSynchronization : public GroupDetector {
public:
    GroupSynchronization(const Program& program, StageAccesses& stage, CheckedGroup& group,
                         const RaceOptions& options)
        : program_(program), roll_(program, group), races_(program, stage, group, roll_, options) {}

    bool wantsOp(const Op& op) const override { return races_.wants(op); }
    bool wantsExit(uint32_t block) const override {
        return block == 0 || program_.blocks[block].exit == Exit::Barrier;
    }

    void groupStarts(const Group& group) override {
        roll_.restart(group.batches().size());
        races_.restart(group.batches().size());
        isInStep_ = true;
    }

    void willRun(const Op& op, size_t batch, const Lanes& lanes) override {
        roll_.see(batch, lanes.active);
        if (isInStep_)
            races_.observe(op, batch, lanes);
    }

    void leaves(uint32_t block, size_t batch, const Lanes& lanes) override {
        roll_.see(batch, lanes.active);
        if (program_.blocks[block].exit == Exit::Barrier)
            roll_.arrive(batch, block, lanes.active);
    }

    void barrierPassed() override {
        isInStep_ &= roll_.pass();
        races_.passBarrier();
    }

private:
    const Program& program_;
    BarrierRoll roll_;
    RaceFinder races_;
    bool isInStep_ = true;
};

class SynchronizationDetector : public Detector {
public:
    explicit SynchronizationDetector(const RaceOptions& options) : options_(options) {}

    std::unique_ptr<GroupDetector> watch(const WatchedStage& stage, CheckedGroup& group) override {
        const ShaderInterface& shader = stage.program->interface;
        if (!shader.writesMemory && !shader.usesBarriers && shader.sharedBytes == 0)
            return nullptr;
        StageAccesses& accesses =
            stages_.try_emplace(stage.program, *stage.program, stage.bindings).first->second;
        return std::make_unique<GroupSynchronization>(*stage.program, accesses, group, options_);
    }

    void commandEnded(size_t /*command*/, FaultSink& /*faults*/) override { stages_.clear(); }

private:
    RaceOptions options_;
    std::map<std::shared_ptr<const Program>, StageAccesses> stages_;
};

} // namespace

std::unique_ptr<Detector> synchronizationDetector(const RaceOptions& options) {
    return std::make_unique<SynchronizationDetector>(options);
}

} // namespace reticle
