#include "debugger/races/access_log.h"

#include <functional>

namespace reticle {
namespace {

template <class Combine>
LaneIdentity combineIdentities(LaneIdentity left, const LaneIdentity& right, Combine combine) {
    for (size_t axis = 0; axis < left.id.size(); ++axis)
        left.id[axis] = combine(left.id[axis], right.id[axis]);
    left.primitive = combine(left.primitive, right.primitive);
    left.sample = combine(left.sample, right.sample);
    return left;
}

} // namespace

void BatchRoster::fill(const ShaderInterface& shader, const CheckedGroup& group, size_t batch,
                       LaneMask lanes) {
    first = group.identity(invocationAt(batch, std::countr_zero(lanes)));
    // Workgroups that are too large to be packed all have one shape.
    const auto [width, height, depth] = shader.workgroupSize;
    if (distances && 2 * width * height * depth > maxLanes)
        return;
    Distances now{};
    forEachLane(lanes, [&](uint32_t lane) {
        now[lane] = combineIdentities(group.identity(invocationAt(batch, lane)), first, std::minus());
    });
    if (!distances || *distances != now)
        distances = std::make_shared<const Distances>(now);
}

LaneIdentity BatchRoster::operator[](uint32_t lane) const {
    return combineIdentities(first, (*distances)[lane], std::plus());
}

AccessMark AccessLog::add(Cursor& cursor, AccessEvent event) {
    if (cursor.next == cursor.end) {
        const std::scoped_lock lock(mutex_);
        const uint64_t start = floor_ + uint64_t{chunksInUse_} * chunkMarks;
        if (start + chunkMarks > UINT32_MAX)
            fail("too-large", "this command makes too many accesses to memory to be checked for races");
        if (chunksInUse_ == chunks_.size())
            table_[chunksInUse_] = chunks_.emplace_back(chunkEvents).data();
        ++chunksInUse_;
        cursor = {static_cast<AccessMark>(start), static_cast<AccessMark>(start + chunkMarks)};
    }
    at(cursor.next) = std::move(event);
    return std::exchange(cursor.next, cursor.next + maxLanes);
}

bool AccessLog::forgetAll(Cursor& cursor) {
    if (chunksInUse_ == 0)
        return true;
    const bool goesOn = cursor.next < UINT32_MAX / 2;
    floor_ = goesOn ? cursor.next : maxLanes;
    chunksInUse_ = 1;
    cursor = {floor_, floor_ + chunkMarks};
    return goesOn;
}

} // namespace reticle
