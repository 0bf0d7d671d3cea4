#include "interpreter/run/batch.h"

#include <algorithm>

namespace reticle {
namespace {

// Often enough that cancelling is prompt, and that 32-bit counts cannot overflow.
constexpr uint64_t stepsBetweenChecks = 1 << 14;

// GCC builds a returned optional piece by piece in memory, which stalls the CPU. A table's entry is read
// whole.
template <RunStatus status>
std::optional<RunStatus> stopIf(bool condition) {
    static constexpr std::array<std::optional<RunStatus>, 2> outcomes{std::nullopt, status};
    return outcomes[static_cast<size_t>(condition)];
}

// Every lane of each quad that has one of `lanes`.
LaneMask wholeQuads(LaneMask lanes) {
    return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111111111111111U) * 0xf;
}

} // namespace

Batch::Batch(const Program& program, const Bindings& bindings, uint32_t laneCount)
    : waiting_(program.blocks.size()), passes_(program.loops.size()), block_(program.blocks.size()) {
    lanes_.width =
        std::clamp((laneCount + vectorLanes - 1) / vectorLanes * vectorLanes, vectorLanes, maxLanes);
    lanes_.program = &program;
    lanes_.bindings = &bindings;
    registers_.resize(size_t{program.slotCount} * lanes_.width);
    lanes_.registers = registers_.data();
    steps_.resize(lanes_.width);

    for (const ConstantSlot& constant : program.constants)
        std::fill_n(row(constant.slot), lanes_.width, constant.bits);
    switchLanes(lanes_, firstLanes(lanes_.width), 0);
    for (uint32_t index = 0; index < program.blocks.front().firstOp; ++index)
        program.ops[index].kernel(program.ops[index], lanes_);
}

void Batch::start(LaneMask lanes, LaneMask helpers) {
    // A finished run leaves no lane waiting.
    if (block_ != waiting_.size())
        std::ranges::fill(waiting_, 0);
    if (mostSteps_ != 0)
        std::ranges::fill(steps_, 0);
    std::fill_n(row(stepsSlot), lanes_.width, 0);
    waiting_.front() = lanes & firstLanes(lanes_.width);
    lanes_.helpers = helpers;
    lanes_.discarded = 0;
    block_ = 0;
    insideBlock_ = false;
    cameRound_ = false;
    allPasses_ = 0;
    unassignedSteps_ = 0;
    stepsSinceCheck_ = 0;
    mostSteps_ = 0;
}

void Batch::startBeside(const Batch& host, LaneMask lanes) {
    start(lanes, host.lanes_.helpers);
    lanes_.hostRegisters = host.registers_.data();
}

bool Batch::enterBlock() {
    const Program& program = *lanes_.program;
    while (block_ < waiting_.size() && waiting_[block_] == 0)
        block_ = program.blocks[block_].skip;
    if (block_ == waiting_.size())
        return false;

    const Block& block = program.blocks[block_];
    if (const LaneMask active = std::exchange(waiting_[block_], 0); active != lanes_.active)
        switchLanes(lanes_, active, std::exchange(unassignedSteps_, 0));
    unassignedSteps_ += block.steps;
    stepsSinceCheck_ += block.steps;
    if (!std::exchange(cameRound_, false) && block.loop && program.loops[block.loop.index].header == block_)
        passes_[block.loop.index] = 0;
    op_ = block.firstOp;
    insideBlock_ = true;
    return true;
}

std::optional<RunStatus> Batch::leaveBlock(const RunLimits& limits) {
    const Program& program = *lanes_.program;
    const Block& block = program.blocks[block_];
    insideBlock_ = false;
    if (block.exit == Exit::Branch) {
        const LaneMask taken = lanesWhere(row(block.condition), lanes_.width);
        waiting_[block.target] |= lanes_.active & taken;
        waiting_[block.otherwise] |= lanes_.active & ~taken;
    } else if (block.exit != Exit::End) {
        waiting_[block.target] |= lanes_.active;
    }

    if (block.loop && program.loops[block.loop.index].last == block_) {
        const uint32_t header = program.loops[block.loop.index].header;
        if (program.discardedLanesLinger)
            waiting_[header] &= ~lanes_.discarded | wholeQuads(waiting_[header] & ~lanes_.discarded);
        if (waiting_[header] != 0) {
            block_ = header;
            cameRound_ = true;
            ++passes_[block.loop.index];
            ++allPasses_;
            return stopIf<RunStatus::StepLimit>(isOverLimit(limits));
        }
    }
    ++block_;
    return stopIf<RunStatus::AtBarrier>(block.exit == Exit::Barrier);
}

bool Batch::isOverLimit(const RunLimits& limits) {
    if (stepsSinceCheck_ < stepsBetweenChecks && mostSteps_ + stepsSinceCheck_ <= limits.maxSteps)
        return false;
    switchLanes(lanes_, lanes_.active, std::exchange(unassignedSteps_, 0));
    for (uint32_t lane = 0; lane < lanes_.width; ++lane)
        steps_[lane] += std::exchange(row(stepsSlot)[lane], 0);
    mostSteps_ = steps_[busiestLane()];
    stepsSinceCheck_ = 0;
    if (limits.progress != nullptr)
        limits.progress->throwIfCancelled();
    return mostSteps_ > limits.maxSteps;
}

uint32_t Batch::busiestLane() const {
    return std::ranges::max_element(steps_) - steps_.begin();
}

Handle<Loop> Batch::busiestLoop() const {
    const Program& program = *lanes_.program;
    if (block_ == waiting_.size())
        return {};
    // The limit may be reached in a short loop that an endless one holds.
    Handle<Loop> busiest = program.blocks[block_].loop;
    for (Handle<Loop> loop = busiest; loop; loop = program.loops[loop.index].parent)
        if (passesOf(loop) > passesOf(busiest))
            busiest = loop;
    return busiest;
}

} // namespace reticle
