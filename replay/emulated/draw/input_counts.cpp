#include "replay/emulated/draw/input_counts.h"

#include "replay/emulated/draw/assembly.h"

#include <algorithm>

namespace reticle::emulated {

InputCounts countInput(Machine& machine, const Draw& draw) {
    const Pipeline& pipeline = machine.frame[draw.pipeline];
    InputCounts counts;
    for (const DrawCall& call : drawCallsOf(*machine.memory, draw)) {
        const Assembly assembly =
            assemble(*machine.memory, draw, pipeline.vertexInput.primitiveRestart, joiningOf(pipeline), call);
        const uint64_t restarts = std::ranges::count(assembly.invocationAt, Assembly::restart);
        counts.vertices += (assembly.invocationAt.size() - restarts) * call.instances;
        counts.primitives += uint64_t{assembly.primitiveCount()} * call.instances;
    }
    return counts;
}

} // namespace reticle::emulated
