// What a load, a store or an atomic operation does to memory, lane by lane.
#pragma once

#include "debugger/races/access_log.h"

namespace reticle {

inline bool reachesTexel(const Operation& operation) {
    return operation.opcode == Opcode::ReadTexel || operation.opcode == Opcode::WriteTexel ||
           operation.space == Space::Texel;
}

// Absent for any other operation, and for memory that no shader can write.
std::optional<AccessKind> accessKindOf(const Operation& operation);

struct LaneAddresses {
    LaneMask lanes = 0; // Without helpers, and without those that are out of bounds.
    std::array<uintptr_t, maxLanes> addresses;
    std::array<uint8_t, maxLanes> sizes;
};
void findAddresses(const Op& op, const Lanes& lanes, LaneAddresses& found);

// What a plain store or an image write is about to leave in memory. No texel is larger.
std::array<std::byte, 32> storedBytes(const Op& op, const Lanes& lanes, uint32_t lane);

// Whether another workgroup can count on seeing it, or it on seeing theirs.
bool isCoherentAccess(const Op& op, const Lanes& lanes);
// An atomic operation whose result nothing looks at cannot have waited for anyone.
bool hasUsedResult(const Program& program, const Op& op);

// Such as "tile[5]", or "texel 3,4 of result".
std::string nameOfAccessed(const Op& op, const Lanes& lanes, uint32_t lane);

} // namespace reticle
