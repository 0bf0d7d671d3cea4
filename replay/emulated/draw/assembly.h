// Input assembly: which vertices a draw shades, and how they join into primitives.
#pragma once

#include "replay/emulated/draw/topology.h"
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
    uint32_t view = 0;
};

// Those that draw nothing are left out.
std::vector<DrawCall> drawCallsOf(ResourceMemory& memory, const Draw& draw);

// Gives how many instances the draw has. Fails with "no-such-invocation" if it has some, but not this one.
uint32_t requireInstance(const std::vector<DrawCall>& calls, uint32_t instance);

// It is the same for every instance.
struct Assembly {
    static constexpr uint32_t restart = UINT32_MAX;

    DrawCall call;
    std::vector<uint32_t> vertexIndices; // Of each invocation. Places with one index share an invocation.
    std::vector<uint32_t> invocationAt;  // By place from the start of the call, or `restart`.
    std::vector<uint32_t> joined;        // Places in the draw, for one primitive after another.
    uint32_t verticesEach = 3;

    uint32_t primitiveCount() const { return joined.size() / verticesEach; }
    std::span<const uint32_t> primitive(size_t id) const {
        return std::span(joined).subspan(id * verticesEach, verticesEach);
    }
};

Assembly assemble(ResourceMemory& memory, const Draw& draw, bool restarts, const Joining& joining,
                  const DrawCall& call);

} // namespace reticle::emulated
