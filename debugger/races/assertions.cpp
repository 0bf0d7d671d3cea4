#include "debugger/races/detectors.h"

namespace reticle {
namespace {

class GroupAssertions : public GroupDetector {
public:
    explicit GroupAssertions(CheckedGroup& group) : group_(group) {}

    bool wantsOp(const Op& op) const override { return op.operation.opcode == Opcode::Assert; }

    void willRun(const Op& op, size_t batch, const Lanes& lanes) override {
        const LaneMask failed = lanes.writers() & ~lanesWhere(lanes.operand(op, 0), lanes.width);
        if (failed == 0)
            return;
        // It lies in a generated function, so it is put down to the call just before.
        uint32_t origin = originOfOp(*lanes.program, op);
        while (origin > 0 && !lanes.program->origins.all[origin].call)
            --origin;
        forEachLane(failed, [&](uint32_t lane) {
            group_.report({Finding::Kind::Assert, group_.placeAt(origin, invocationAt(batch, lane))},
                          [] { return "the assertion is false"; });
        });
    }

private:
    CheckedGroup& group_;
};

class AssertionDetector : public Detector {
public:
    std::unique_ptr<GroupDetector> watch(const WatchedStage& /*stage*/, CheckedGroup& group) override {
        return std::make_unique<GroupAssertions>(group);
    }
};

} // namespace

std::unique_ptr<Detector> assertionDetector() {
    return std::make_unique<AssertionDetector>();
}

} // namespace reticle
