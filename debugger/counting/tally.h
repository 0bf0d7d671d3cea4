// Counts what the invocations of one program do, block by block.
#pragma once

#include "debugger/counting/memory_traffic.h"
#include "interpreter/run/group.h"

namespace reticle {

struct BlockTally {
    uint64_t warps = 0;
    uint64_t lanes = 0;     // Without helpers,
    uint64_t helpers = 0;   // which are counted here.
    uint64_t demoted = 0;   // The lanes that became helpers within it.
    uint64_t divergent = 0; // The warps whose lanes parted at its end.
};

struct Tally {
    explicit Tally(const Program& program)
        : blocks(program.blocks.size()), trafficCosts(program.ops.size()) {}

    Tally& operator+=(const Tally& other);
    // Of an operation that makes traffic.
    Cost costOfTraffic(const Program& program, size_t op) const;

    std::vector<BlockTally> blocks;
    std::vector<Cost> trafficCosts; // By operation.
    TrafficCounts traffic;
    uint64_t coveredPixels = 0;
};

// What a render pass's fragments cost at each pixel of its framebuffer. Threads write different pixels.
struct PixelTally {
    struct Pixel {
        float units = 0;
        uint32_t fragments = 0;
        uint32_t lastCommand = UINT32_MAX;
    };
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Pixel> pixels;
    uint32_t command = 0; // The draw that is running.
};

// What all the threads that count one program share.
struct CountedProgram {
    explicit CountedProgram(const Program& program);

    std::vector<Cost> blockCosts; // What a warp pays, without what MemoryTraffic charges.
    // It has code for no operation that makes traffic or discards.
    CompiledProgram compiled{{}, true};
};

// Sums costs by lane. A few sets of lanes come again and again, so each gathers its costs before they are
// spread.
class LaneCosts {
public:
    void add(LaneMask lanes, Cost cost) {
        Pending& pending = pending_[lanes * 0x9e3779b97f4a7c15U >> 60];
        if (pending.lanes != lanes)
            spread(std::exchange(pending, {lanes}));
        pending.cost += cost;
    }
    std::array<Cost, maxLanes> take();

private:
    struct Pending {
        LaneMask lanes = 0;
        Cost cost = 0;
    };

    void spread(Pending pending);

    std::array<Pending, 16> pending_;
    alignas(32) std::array<Cost, maxLanes> totals_{};
};

class Tallier {
public:
    // `pixels` is null except for a fragment shader.
    Tallier(const Program& program, const CountedProgram& counted, PixelTally* pixels);

    RunStatus run(Group& group, const RunLimits& limits);
    Tally take();

private:
    struct Observer;

    void chargeTraffic(const Op& op, const Lanes& lanes);
    void count(std::span<const BlockPass> passes, LaneMask helpers);
    void addPixels(const Batch& batch);

    const Program& program_;
    const CountedProgram& counted_;
    std::vector<LaneMask> warps_;
    Tally tally_;
    MemoryTraffic traffic_;
    LaneMask demoted_ = 0; // In the current block.

    PixelTally* pixels_;
    LaneMask fragments_ = 0;
    LaneCosts laneCosts_;
};

} // namespace reticle
