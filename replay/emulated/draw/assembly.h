// Input assembly: which vertices a draw shades, and how they join into primitives.
#pragma once

#include "replay/emulated/machine/resource_memory.h"

namespace reticle::emulated {

// A direct draw, or one record of an indirect one.
struct DrawCall {
    uint32_t count = 0;
    uint32_t instances = 0;
    uint32_t first = 0;
    int32_t vertexOffset = 0;
    uint32_t firstInstance = 0;
    uint32_t drawIndex = 0;
    uint32_t firstPlace = 0; // Places run on from one call of a command to the next.
};

// Those that draw nothing are left out.
std::vector<DrawCall> drawCallsOf(ResourceMemory& memory, const Draw& draw);

// 1 for points, 2 for lines and 3 for triangles.
uint32_t cornersOf(VkPrimitiveTopology topology);

// It is the same for every instance. Places here count from the start of the call.
struct Assembly {
    static constexpr uint32_t restart = UINT32_MAX;

    DrawCall call;
    std::vector<uint32_t> vertexIndices; // Of each invocation. Places with one index share an invocation.
    std::vector<uint32_t> invocationAt;  // By place, or `restart`.
    std::vector<std::array<uint32_t, 3>> primitives; // Places, as in Primitive.
    uint32_t corners = 3;
};

Assembly assemble(ResourceMemory& memory, const Draw& draw, const VertexInputState& state,
                  const DrawCall& call);

} // namespace reticle::emulated
