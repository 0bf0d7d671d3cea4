#include "debugger/counting/tally.h"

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

std::vector<Cost> blockCostsOf(const Program& program) {
    std::vector<Cost> costs(program.blocks.size());
    for (size_t index = 0; index < program.ops.size(); ++index) {
        const OpOrigin& origin = program.origins.ofOp[index];
        const Operation& operation = program.ops[index].operation;
        if (program.origins.all[origin.origin].call && !makesTraffic(operation.opcode))
            costs[origin.hoistedTo] += costOf(classOf(operation, origin.compiled));
    }
    for (size_t block = 0; block < costs.size(); ++block)
        costs[block] += program.blocks[block].exit == Exit::Branch ? costOf(CostClass::Branch) : 0;
    return costs;
}

struct Tallier::Observer {
    Tallier& tallier;

    bool operator()(const Op& op, const Lanes& lanes) const {
        const Opcode opcode = op.operation.opcode;
        if (opcode < Opcode::LoadMemory) [[likely]]
            return false;
        if (makesTraffic(opcode))
            tallier.chargeTraffic(op, lanes);
        else if (opcode == Opcode::Discard)
            tallier.demoted_ |= lanes.writers();
        return false;
    }
    void leaves(uint32_t block, const Lanes& lanes) const { tallier.leave(block, lanes); }
};

Tallier::Tallier(const Program& program, std::span<const Cost> blockCosts, PixelTally* pixels)
    : program_(program), blockCosts_(blockCosts), warps_(warpsOf(program.interface)), tally_(program),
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
    for (const LaneMask whole : warps_) {
        const LaneMask warp = whole & lanes.active;
        const Cost cost = warp != 0 ? traffic_.charge(op, origin, lanes, warp) : 0;
        tally_.trafficCosts[index] += cost;
        if (pixels_ != nullptr)
            forEachLane(warp, [&](uint32_t lane) { laneCosts_[lane] += cost; });
    }
}

void Tallier::leave(uint32_t block, const Lanes& lanes) {
    BlockTally& tally = tally_.blocks[block];
    const LaneMask demoted = std::exchange(demoted_, 0);
    const LaneMask entered = lanes.writers() | demoted;
    tally.lanes += std::popcount(entered);
    if (entered != lanes.writers() || entered != lanes.active) {
        tally.helpers += std::popcount(lanes.active & ~entered);
        tally.demoted += std::popcount(demoted);
    }
    const Block& code = program_.blocks[block];
    const LaneMask taken = code.exit == Exit::Branch ? lanesWhere(lanes.row(code.condition), lanes.width) : 0;
    for (const LaneMask whole : warps_) {
        const LaneMask warp = whole & lanes.active;
        tally.warps += warp != 0 ? 1 : 0;
        tally.divergent += (warp & taken) != 0 && (warp & ~taken) != 0 ? 1 : 0;
    }
    if (pixels_ == nullptr)
        return;
    fragments_ |= entered;
    if (lanes.active != pendingLanes_) {
        settlePixelCosts();
        pendingLanes_ = lanes.active;
    }
    pending_ += blockCosts_[block];
}

void Tallier::settlePixelCosts() {
    forEachLane(pendingLanes_, [this](uint32_t lane) { laneCosts_[lane] += pending_; });
    pending_ = 0;
}

void Tallier::addPixels(const Batch& batch) {
    settlePixelCosts();
    const uint32_t* const xs = batch.row(program_.origins.identity[0]);
    const uint32_t* const ys = batch.row(program_.origins.identity[1]);
    forEachLane(std::exchange(fragments_, 0), [&](uint32_t lane) {
        if (xs[lane] >= pixels_->width || ys[lane] >= pixels_->height)
            return;
        PixelTally::Pixel& pixel = pixels_->pixels[size_t{ys[lane]} * pixels_->width + xs[lane]];
        pixel.units += static_cast<float>(static_cast<double>(laneCosts_[lane]) / costsPerUnit);
        ++pixel.fragments;
        tally_.coveredPixels +=
            std::exchange(pixel.lastCommand, pixels_->command) != pixels_->command ? 1 : 0;
    });
    laneCosts_ = {};
}

} // namespace reticle
