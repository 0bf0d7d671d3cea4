#include "debugger/races/barrier_roll.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle {

void BarrierRoll::restart(size_t batches) {
    batches_.assign(batches, {});
    hasReported_ = false;
}

void BarrierRoll::arrive(size_t batch, uint32_t block, LaneMask lanes) {
    batches_[batch].waiting = lanes;
    batches_[batch].block = block;
}

bool BarrierRoll::pass() {
    std::optional<uint32_t> common;
    bool isOneBarrier = true;
    bool isFull = true;
    for (const Attendance& batch : batches_) {
        isFull &= batch.waiting == batch.started;
        if (batch.waiting == 0)
            continue;
        isOneBarrier &= common.value_or(batch.block) == batch.block;
        common = batch.block;
    }
    if (common && !(isFull && isOneBarrier) && !std::exchange(hasReported_, true))
        report(blockToBlame());
    for (Attendance& batch : batches_)
        batch.waiting = 0;
    return isOneBarrier;
}

// Those who went round a barrier wait at the next, which is innocent. So it is best one that splits a batch,
// then one under a branch, then the first.
uint32_t BarrierRoll::blockToBlame() const {
    const auto rank = [&](const Attendance& batch) {
        const Block& block = program_.blocks[batch.block];
        const size_t end = block.loop ? program_.loops[block.loop.index].last + 1 : program_.blocks.size();
        return std::tuple(batch.waiting == 0, batch.waiting == batch.started, block.skip >= end, batch.block);
    };
    return std::ranges::min(batches_, {}, rank).block;
}

void BarrierRoll::report(uint32_t block) {
    for (size_t batch = 0; batch < batches_.size(); ++batch)
        forEachLane(batches_[batch].block == block ? batches_[batch].waiting : 0, [&](uint32_t lane) {
            group_.report({Finding::Kind::DivergentBarrier,
                           group_.placeAt(program_.origins.ofExit[block], invocationAt(batch, lane))},
                          [&] { return describe(block); });
        });
}

std::string BarrierRoll::describe(uint32_t block) const {
    int present = 0;
    int all = 0;
    std::optional<uint32_t> absentee;
    for (size_t index = 0; index < batches_.size(); ++index) {
        const Attendance& batch = batches_[index];
        const LaneMask here = batch.block == block ? batch.waiting : 0;
        present += std::popcount(here);
        all += std::popcount(batch.started);
        if (!absentee && here != batch.started)
            absentee = invocationAt(index, std::countr_zero(batch.started & ~here));
    }
    const LaneIdentity who = group_.identity(absentee.value_or(0));
    const bool isCompute = who.stage == VK_SHADER_STAGE_COMPUTE_BIT;
    return fmt::format("only {} of the {}'s {} invocations {} this barrier; {} does not", present,
                       isCompute ? "workgroup" : "patch", all, present == 1 ? "reaches" : "reach",
                       isCompute ? fmt::format("thread {},{},{}", who.id[0], who.id[1], who.id[2])
                                 : fmt::format("invocation {}", who.id[1]));
}

} // namespace reticle
