#include "interpreter/run/batch.h"

#include <algorithm>

namespace reticle {
namespace {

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
    : waiting_(program.blocks.size()),
      passes_(program.loops.size()), at_{.block = static_cast<uint32_t>(program.blocks.size())} {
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
    if (at_.block != waiting_.size())
        std::ranges::fill(waiting_, 0);
    if (mostSteps_ != 0)
        std::ranges::fill(steps_, 0);
    std::fill_n(row(stepsSlot), lanes_.width, 0);
    waiting_.front() = lanes & firstLanes(lanes_.width);
    lanes_.helpers = helpers;
    lanes_.discarded = 0;
    at_.block = 0;
    insideBlock_ = false;
    cameRound_ = false;
    at_.allPasses = 0;
    at_.unassignedSteps = 0;
    at_.stepsSinceCheck = 0;
    mostSteps_ = 0;
}

void Batch::startBeside(const Batch& host, LaneMask lanes) {
    start(lanes, host.lanes_.helpers);
    lanes_.hostRegisters = host.registers_.data();
}

bool Batch::enterBlock() {
    const Program& program = *lanes_.program;
    while (at_.block < waiting_.size() && waiting_[at_.block] == 0)
        at_.block = program.blocks[at_.block].skip;
    if (at_.block == waiting_.size())
        return false;

    const Block& block = program.blocks[at_.block];
    if (const LaneMask active = std::exchange(waiting_[at_.block], 0); active != lanes_.active)
        switchLanes(lanes_, active, std::exchange(at_.unassignedSteps, 0));
    at_.unassignedSteps += block.steps;
    at_.stepsSinceCheck += block.steps;
    if (!std::exchange(cameRound_, false) && block.loop &&
        program.loops[block.loop.index].header == at_.block)
        passes_[block.loop.index] = 0;
    at_.op = block.firstOp;
    insideBlock_ = true;
    return true;
}

BlockPass Batch::currentPass() const {
    const Block& block = lanes_.program->blocks[at_.block];
    const LaneMask taken = block.exit == Exit::Branch ? lanesWhere(row(block.condition), lanes_.width) : 0;
    return {lanes_.active, lanes_.active & taken, at_.block};
}

std::optional<RunStatus> Batch::leaveBlock(const RunLimits& limits) {
    const Program& program = *lanes_.program;
    const Block& block = program.blocks[at_.block];
    insideBlock_ = false;
    if (block.exit == Exit::Branch) {
        const LaneMask taken = lanesWhere(row(block.condition), lanes_.width);
        waiting_[block.target] |= lanes_.active & taken;
        waiting_[block.otherwise] |= lanes_.active & ~taken;
    } else if (block.exit != Exit::End) {
        waiting_[block.target] |= lanes_.active;
    }

    if (block.loop && program.loops[block.loop.index].last == at_.block) {
        const uint32_t header = program.loops[block.loop.index].header;
        if (program.discardedLanesLinger)
            waiting_[header] &= ~lanes_.discarded | wholeQuads(waiting_[header] & ~lanes_.discarded);
        if (waiting_[header] != 0) {
            at_.block = header;
            cameRound_ = true;
            ++passes_[block.loop.index];
            ++at_.allPasses;
            return stopIf<RunStatus::StepLimit>(isOverLimit(limits));
        }
    }
    ++at_.block;
    return stopIf<RunStatus::AtBarrier>(block.exit == Exit::Barrier);
}

bool Batch::isOverLimit(const RunLimits& limits) {
    if (at_.stepsSinceCheck < stepsUntilCheck(limits))
        return false;
    switchLanes(lanes_, lanes_.active, std::exchange(at_.unassignedSteps, 0));
    for (uint32_t lane = 0; lane < lanes_.width; ++lane)
        steps_[lane] += std::exchange(row(stepsSlot)[lane], 0);
    mostSteps_ = steps_[busiestLane()];
    at_.stepsSinceCheck = 0;
    if (limits.progress != nullptr)
        limits.progress->throwIfCancelled();
    return mostSteps_ > limits.maxSteps;
}

uint32_t Batch::busiestLane() const {
    return std::ranges::max_element(steps_) - steps_.begin();
}

Handle<Loop> Batch::busiestLoop() const {
    const Program& program = *lanes_.program;
    if (at_.block == waiting_.size())
        return {};
    // The limit may be reached in a short loop that an endless one holds.
    Handle<Loop> busiest = program.blocks[at_.block].loop;
    for (Handle<Loop> loop = busiest; loop; loop = program.loops[loop.index].parent)
        if (passesOf(loop) > passesOf(busiest))
            busiest = loop;
    return busiest;
}

} // namespace reticle
