#include "debugger/counting/tally.h"

#include "interpreter/ops/cpu.h"

#include <cstring>

namespace reticle {
namespace {

// The emulator packs small workgroups into one batch, but on a GPU each has a warp to itself.
std::vector<LaneMask> warpsOf(const ShaderInterface& shader) {
    const auto& [x, y, z] = shader.workgroupSize;
    const uint32_t size =
        shader.stage == spv::ExecutionModelGLCompute ? std::min(x * y * z, warpLanes) : warpLanes;
    std::vector<LaneMask> warps;
    for (uint32_t first = 0; first + size <= maxLanes; first += size)
        warps.push_back(firstLanes(size) << first);
    return warps;
}

} // namespace

Tally& Tally::operator+=(const Tally& other) {
    for (size_t block = 0; block < blocks.size(); ++block)
        for (const auto member : {&BlockTally::warps, &BlockTally::lanes, &BlockTally::helpers,
                                  &BlockTally::demoted, &BlockTally::divergent})
            blocks[block].*member += other.blocks[block].*member;
    for (size_t op = 0; op < trafficCosts.size(); ++op)
        trafficCosts[op] += other.trafficCosts[op];
    traffic += other.traffic;
    coveredPixels += other.coveredPixels;
    return *this;
}

Cost Tally::costOfTraffic(const Program& program, size_t op) const {
    const auto atomic = traffic.atomics.find(&program.ops[op]);
    return std::max(trafficCosts[op], atomic != traffic.atomics.end() ? atomic->second.contention() : 0);
}

CountedProgram::CountedProgram(const Program& program) : blockCosts(program.blocks.size()) {
    for (size_t index = 0; index < program.ops.size(); ++index) {
        const OpOrigin& origin = program.origins.ofOp[index];
        const Operation& operation = program.ops[index].operation;
        if (program.origins.all[origin.origin].call && !makesTraffic(operation.opcode))
            blockCosts[origin.hoistedTo] += costOf(classOf(operation, origin.compiled));
    }
    for (size_t block = 0; block < blockCosts.size(); ++block)
        blockCosts[block] += program.blocks[block].exit == Exit::Branch ? costOf(CostClass::Branch) : 0;
}

inline void LaneCosts::spread(Pending pending) {
    using Costs [[gnu::vector_size(32), gnu::may_alias]] = Cost;
    static constexpr auto flags = [] {
        std::array<std::array<Cost, 4>, 16> table{};
        for (size_t entry = 0; entry < 64; ++entry)
            table[entry / 4][entry % 4] = (entry / 4 >> entry % 4 & 1U) != 0 ? ~Cost{0} : 0;
        return table;
    }();
#pragma GCC unroll 16
    for (size_t first = 0; first < maxLanes; first += 4) {
        Costs chosen;
        std::memcpy(&chosen, flags[pending.lanes >> first & 0xfU].data(), sizeof chosen);
        *reinterpret_cast<Costs*>(totals_.data() + first) += chosen & pending.cost;
    }
}

std::array<Cost, maxLanes> LaneCosts::take() {
    for (Pending& pending : pending_)
        if (pending.cost != 0)
            spread({pending.lanes, std::exchange(pending.cost, 0)});
    return std::exchange(totals_, {});
}

struct Tallier::Observer {
    Tallier& tallier;

    const CompiledProgram* compiled() const { return &tallier.counted_.compiled; }
    bool operator()(const Op& op, const Lanes& lanes) const {
        const Opcode opcode = op.operation.opcode;
        if (opcode < Opcode::LoadMemory) [[likely]]
            return false;
        if (makesTraffic(opcode))
            onBestCpu([&] { tallier.chargeTraffic(op, lanes); });
        else if (opcode == Opcode::Discard)
            tallier.demoted_ |= lanes.writers();
        return false;
    }
    void passed(std::span<const BlockPass> passes, const Lanes& lanes) const {
        if (!passes.empty())
            onBestCpu([&] { tallier.count(passes, lanes.helpers); });
    }
};

Tallier::Tallier(const Program& program, const CountedProgram& counted, PixelTally* pixels)
    : program_(program), counted_(counted), warps_(warpsOf(program.interface)), tally_(program),
      traffic_(program), pixels_(pixels) {}

RunStatus Tallier::run(Group& group, const RunLimits& limits) {
    traffic_.startGroup();
    const RunStatus status = group.resume([this](size_t) { return Observer{*this}; }, limits);
    if (pixels_ != nullptr)
        addPixels(group.batches().front());
    return status;
}

Tally Tallier::take() {
    tally_.traffic = traffic_.counts();
    return std::move(tally_);
}

void Tallier::chargeTraffic(const Op& op, const Lanes& lanes) {
    const size_t index = &op - program_.ops.data();
    const OpOrigin& origin = program_.origins.ofOp[index];
    if (origin.compiled == Compiled::Absorbed)
        return;
    if (warps_.back() == ~firstLanes(warpLanes) && warps_.size() == 2 &&
        traffic_.countsAsPlainShared(op, origin, lanes)) {
        for (const LaneMask whole : {firstLanes(warpLanes), ~firstLanes(warpLanes)})
            tally_.trafficCosts[index] += (whole & lanes.active) != 0 ? costOf(CostClass::SharedAccess) : 0;
        return;
    }
    for (const LaneMask whole : warps_) {
        const LaneMask warp = whole & lanes.active;
        const Cost cost = warp != 0 ? traffic_.charge(op, origin, lanes, warp) : 0;
        tally_.trafficCosts[index] += cost;
        if (pixels_ != nullptr)
            laneCosts_.add(warp, cost);
    }
}

void Tallier::count(std::span<const BlockPass> passes, LaneMask helpers) {
    // Only the first block can have discarded lanes.
    LaneMask demoted = std::exchange(demoted_, 0);
    const bool hasTwoWarps = warps_.size() == 2;
    const LaneMask firstWarp = warps_.front();
    const LaneMask lastWarp = warps_.back();
    LaneMask fragments = 0;
    for (const auto [active, taken, block] : passes) {
        BlockTally& tally = tally_.blocks[block];
        const LaneMask entered = (active & ~helpers) | demoted;
        tally.lanes += std::popcount(entered);
        if ((helpers | demoted) != 0) {
            tally.helpers += std::popcount(active & ~entered);
            tally.demoted += std::popcount(std::exchange(demoted, 0));
        }
        uint64_t warps = 0;
        uint64_t divergent = 0;
        const auto countWarp = [&, all = active, some = taken](LaneMask warp) {
            warps += (warp & all) != 0 ? 1 : 0;
            divergent +=
                static_cast<uint64_t>((warp & some) != 0) & static_cast<uint64_t>((warp & all & ~some) != 0);
        };
        if (hasTwoWarps) {
            countWarp(firstWarp);
            countWarp(lastWarp);
        } else {
            std::ranges::for_each(warps_, countWarp);
        }
        tally.warps += warps;
        tally.divergent += divergent;
        fragments |= entered;
        if (const Cost cost = counted_.blockCosts[block]; pixels_ != nullptr && cost != 0)
            laneCosts_.add(active, cost);
    }
    fragments_ |= fragments;
}

void Tallier::addPixels(const Batch& batch) {
    const std::array<Cost, maxLanes> costs = laneCosts_.take();
    const uint32_t* const xs = batch.row(program_.origins.identity[0]);
    const uint32_t* const ys = batch.row(program_.origins.identity[1]);
    forEachLane(std::exchange(fragments_, 0), [&](uint32_t lane) {
        if (xs[lane] >= pixels_->width || ys[lane] >= pixels_->height)
            return;
        PixelTally::Pixel& pixel = pixels_->pixels[size_t{ys[lane]} * pixels_->width + xs[lane]];
        pixel.units += static_cast<float>(static_cast<double>(costs[lane]) / costsPerUnit);
        ++pixel.fragments;
        tally_.coveredPixels +=
            std::exchange(pixel.lastCommand, pixels_->command) != pixels_->command ? 1 : 0;
    });
}

} // namespace reticle
