// Operations that look at other lanes: of the quad, or of the subgroup. An inactive lane's registers hold
// whatever was left there, so none of these reads one.
#include "interpreter/ops/table.h"

#include <algorithm>

namespace reticle {
namespace {

// In divergent control flow the result is undefined. We take the quad's other row or column if that one is
// whole, else zero.
void derivative(const Op& op, Lanes& lanes) {
    const auto kind = static_cast<DerivativeKind>(op.operation.immediate);
    const bool coarse = kind == DerivativeKind::CoarseX || kind == DerivativeKind::CoarseY;
    const uint32_t along = kind == DerivativeKind::FineX || kind == DerivativeKind::CoarseX ? 1 : 2;
    const uint32_t across = 3 - along;
    const uint32_t* const values = lanes.operand(op, 0);
    uint32_t* const result = lanes.result(op);
    for (uint32_t quad = 0; quad < lanes.width; quad += 4) {
        const auto isWhole = [&](uint32_t from) {
            return (lanes.active >> from & lanes.active >> (from + along) & 1) != 0;
        };
        const auto difference = [&](uint32_t from) {
            return isWhole(from)
                       ? std::bit_cast<float>(values[from + along]) - std::bit_cast<float>(values[from])
                       : 0.0F;
        };
        const float near = difference(isWhole(quad) ? quad : quad + across);
        const float far = !coarse && isWhole(quad + across) ? difference(quad + across) : near;
        result[quad] = result[quad + along] = std::bit_cast<uint32_t>(near);
        result[quad + across] = result[quad + 3] = std::bit_cast<uint32_t>(far);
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
