#include "interpreter/run/group.h"

#include "interpreter/run/endless_loop.h"

#include <algorithm>

namespace reticle {

bool touchesCommonMemory(const Operation& operation) {
    switch (operation.opcode) {
    case Opcode::LoadMemory:
        return operation.space != Space::Uniform && operation.space != Space::PushConstants;
    case Opcode::StoreMemory:
    case Opcode::Atomic:
    case Opcode::ReadTexel:
    case Opcode::WriteTexel: return true;
    default: return false;
    }
}

Group::Group(const Program& program, const Bindings& bindings, uint32_t invocations)
    : program_(&program), shared_(program.interface.sharedBytes) {
    constexpr uint64_t mostRegisterBytes = uint64_t{1} << 30;
    if (uint64_t{program.slotCount} * invocations * 4 > mostRegisterBytes)
        fail("too-large",
             "{} invocations with {} KiB of variables each do not fit the emulator's 1 GiB for a workgroup",
             invocations, program.slotCount / 256);
    batches_.assign((std::max(invocations, 1U) + maxLanes - 1) / maxLanes,
                    Batch(program, bindings, invocations));
}

void Group::start(uint32_t invocations) {
    std::ranges::fill(shared_, std::byte{0});
    for (Batch& batch : batches_) {
        batch.start(firstLanes(invocations));
        invocations -= std::min(invocations, maxLanes);
    }
    turn_ = 0;
    anyAtBarrier_ = false;
    headStart_ = HeadStart::Due;
}

void Group::run(uint64_t maxSteps, const Progress& progress) {
    const auto reaches = [&](uint64_t steps) {
        const RunLimits limits{steps, &progress};
        return (runner_ ? runner_->run(*this, limits)
                        : resume([](size_t) { return NoObserver{}; }, limits)) == RunStatus::StepLimit;
    };
    turn_ = 0;
    // A long run is looked at ever more rarely, so that looking costs a small share of it. Looking runs the
    // batch on, which a runner would miss.
    constexpr uint64_t firstLook = 1 << 16;
    for (uint64_t steps = firstLook; !runner_ && steps < maxSteps / 2; steps *= 2) {
        if (!reaches(steps))
            return;
        const Handle<Loop> loop = batches_[turn_].busiestLoop();
        if (!loop)
            continue;
        const LoopVerdict verdict = watchLoop(*program_, loop, batches_[turn_], shared_, steps / 8, progress);
        if (verdict.isEndless) {
            const SourceLine place = program_->loops[loop.index].place;
            failAt("step-limit", program_->symbols.files[place.file], place.line,
                   "this loop can never end: a pass changes nothing that could lead out of it");
        }
        if (verdict.metBarrier) {
            anyAtBarrier_ = true;
            ++turn_;
        }
    }
    if (reaches(maxSteps))
        throw Error("step-limit", std::vector{describeStepLimit(maxSteps)});
}

Diagnostic Group::describeStepLimit(uint64_t maxSteps) const {
    const Batch& batch = batches_[turn_];
    const std::vector<std::string>& files = program_->symbols.files;
    const Handle<Loop> loop = batch.busiestLoop();
    if (!loop)
        return {files.front(), 0,
                fmt::format("an invocation reached the limit of {} steps; --max-steps raises it", maxSteps)};
    const SourceLine place = program_->loops[loop.index].place;
    return {
        files[place.file], place.line,
        fmt::format("this loop may be endless: after {} passes an invocation reached the limit of {} steps; "
                    "--max-steps raises it",
                    batch.passesOf(loop), maxSteps)};
}

} // namespace reticle
