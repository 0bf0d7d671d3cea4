// Operations that look at other lanes: of the quad, or of the subgroup. An inactive lane's registers hold
// whatever was left there, so none of these reads one.
#include "base/texel/float4.h"
#include "interpreter/ops/table.h"

#include <algorithm>

namespace reticle {
namespace {

// In divergent control flow the result is undefined. We take the quad's other row or column if that one is
// whole, else zero.
template <int along, bool coarse>
void derivativeAlong(const Op& op, const Lanes& lanes) {
    static constexpr int across = 3 - along;
    const uint32_t* const values = lanes.row(op.in[0]);
    const uint32_t* const active = lanes.row(activeSlot);
    uint32_t* const result = lanes.row(op.result);
    // In each lane, the two ends of its row or column.
    const auto from = [](auto quad) {
        return __builtin_shufflevector(quad, quad, 0, 1 & across, 2 & across, across);
    };
    const auto to = [](auto quad) {
        return __builtin_shufflevector(quad, quad, along, 1 | along, 2 | along, 3);
    };
    const auto spread = [](auto quad) {
        return coarse ? __builtin_shufflevector(quad, quad, 0, 0, 0, 0) : quad;
    };
    const size_t width = lanes.width;
    if (((lanes.active ^ lanes.active >> 1) & 0x7777777777777777U) == 0) {
#pragma GCC unroll 4
        for (size_t first = 0; first < width; first += 4) {
            const Float4 quad = loadFloat4(values + first);
            storeFloat4(result + first, spread(to(quad)) - spread(from(quad)));
        }
        return;
    }
    for (size_t first = 0; first < width; first += 4) {
        const Float4 quad = loadFloat4(values + first);
        const auto flags = std::bit_cast<Int4>(loadFloat4(active + first));
        const Int4 isWhole = to(flags) & from(flags);
        const Int4 own = std::bit_cast<Int4>(to(quad) - from(quad)) & isWhole;
        const Int4 other = __builtin_shufflevector(own, own, across, 1 ^ across, 2 ^ across, along);
        storeFloat4(result + first, std::bit_cast<Float4>(spread(own | (other & ~isWhole))));
    }
}

void derivative(const Op& op, Lanes& lanes) {
    switch (static_cast<DerivativeKind>(op.operation.immediate)) {
    case DerivativeKind::FineX: return derivativeAlong<1, false>(op, lanes);
    case DerivativeKind::FineY: return derivativeAlong<2, false>(op, lanes);
    case DerivativeKind::CoarseX: return derivativeAlong<1, true>(op, lanes);
    case DerivativeKind::CoarseY: return derivativeAlong<2, true>(op, lanes);
    }
}

// Calls `visit` with the first lane and the active lanes of each run of `size` lanes that has any.
template <class Visit>
void forEachCluster(const Lanes& lanes, uint32_t size, const Visit& visit) {
    for (uint32_t first = 0; first < lanes.width; first += size)
        if (const LaneMask members = lanes.active & firstLanes(size) << first; members != 0)
            visit(first, members);
}

uint32_t subgroupSizeOf(const Lanes& lanes) {
    return lanes.program->interface.subgroupSize;
}

void laneIndex(const Op& op, Lanes& lanes) {
    for (uint32_t lane = 0; lane < lanes.width; ++lane)
        lanes.result(op)[lane] = lane % subgroupSizeOf(lanes);
}

void ballot(const Op& op, Lanes& lanes) {
    const LaneMask votes = lanesWhere(lanes.operand(op, 0), lanes.width);
    forEachCluster(lanes, subgroupSizeOf(lanes), [&](uint32_t first, LaneMask members) {
        const LaneMask bits = (votes & members) >> first;
        forEachLane(members, [&](uint32_t lane) {
            lanes.result(op, 0)[lane] = static_cast<uint32_t>(bits);
            lanes.result(op, 1)[lane] = static_cast<uint32_t>(bits >> 32);
        });
    });
}

void shuffle(const Op& op, Lanes& lanes) {
    std::array<uint32_t, maxLanes> values{};
    forEachLane(lanes.active, [&](uint32_t lane) { values[lane] = lanes.operand(op, 0)[lane]; });
    const uint32_t size = subgroupSizeOf(lanes);
    forEachLane(lanes.active, [&](uint32_t lane) {
        const uint32_t from = lanes.operand(op, 1)[lane];
        lanes.result(op)[lane] = from < size ? values[lane - lane % size + from] : 0;
    });
}

// Its operands are the value, and the combining operation's identity.
void scan(const Op& op, Lanes& lanes) {
    const auto action = std::bit_cast<ScanAction>(op.operation.immediate);
    const ScalarKernel combine = kernelFor({.opcode = action.combine, .domain = op.operation.domain}).scalar;
    const uint32_t words = wordsIn(op.operation.domain);
    forEachCluster(lanes, action.cluster, [&](uint32_t, LaneMask members) {
        std::array<uint32_t, 4> pair{}; // What has been combined so far, then the next value.
        const auto deliver = [&](uint32_t lane) {
            for (uint32_t word = 0; word < words; ++word)
                lanes.result(op, word)[lane] = pair[word];
        };
        const auto leader = static_cast<uint32_t>(std::countr_zero(members));
        for (uint32_t word = 0; word < words; ++word)
            pair[word] = lanes.operand(op, words + word)[leader];
        forEachLane(members, [&](uint32_t lane) {
            for (uint32_t word = 0; word < words; ++word)
                pair[words + word] = lanes.operand(op, word)[lane];
            if (action.kind == ScanAction::Kind::Exclusive)
                deliver(lane);
            // Starting from the identity would turn -0 into 0, and drop a lone NaN from a minimum.
            if (lane == leader)
                std::copy_n(pair.begin() + words, words, pair.begin());
            else
                combine(pair.data(), pair.data());
            if (action.kind == ScanAction::Kind::Inclusive)
                deliver(lane);
        });
        if (action.kind == ScanAction::Kind::Reduce)
            forEachLane(members, deliver);
    });
}

void isHelper(const Op& op, Lanes& lanes) {
    for (uint32_t lane = 0; lane < lanes.width; ++lane)
        lanes.result(op)[lane] = (lanes.helpers & laneBit(lane)) != 0 ? ~0U : 0U;
}

void discard(const Op& /*op*/, Lanes& lanes) {
    lanes.helpers |= lanes.active;
    lanes.discarded |= lanes.active;
}

} // namespace

void addCrossLane(KernelTable& table) {
    table.add({
        {Opcode::Derivative, "derivative", inEveryDomain(derivative)},
        {Opcode::LaneIndex, "lane-index", inEveryDomain(laneIndex)},
        {Opcode::Ballot, "ballot", inEveryDomain(ballot)},
        {Opcode::Shuffle, "shuffle", inEveryDomain(shuffle)},
        {Opcode::Scan, "scan", inEveryDomain(scan)},
        {Opcode::IsHelper, "is-helper", inEveryDomain(isHelper)},
        {Opcode::Discard, "discard", inEveryDomain(discard)},
    });
}

} // namespace reticle
