// Runs a geometry shader, and joins the vertices that it emits into primitives.
#pragma once

#include "replay/emulated/draw/topology.h"
#include "replay/emulated/stages/primitive_shader.h"

namespace reticle::emulated {

class GeometryStage {
public:
    // Fails with "invalid-frame" unless the shader takes primitives of so many vertices.
    GeometryStage(Machine& machine, const Draw& draw, const VertexLayout& input, uint32_t verticesEach,
                  Purpose purpose);

    const VertexLayout& layout() const { return layout_; }
    uint32_t corners() const { return verticesOfPrimitive(joining_); }
    uint64_t loopPasses() const { return shader_.loopPasses(); }

    void run(const PrimitiveList& input, const PrimitiveList::Visit& visit);
    // The list holds all that became of one primitive or patch of the draw. Fails with "no-such-invocation".
    Launch launch(const PrimitiveList& input, uint32_t number) const;

private:
    void fill(Batch& batch, uint32_t lanes, const PrimitiveList& input, size_t first) const;
    void collect(const Batch& batch, uint32_t lane, const Lineage& lineage, PrimitiveList& output) const;

    PrimitiveShader shader_;
    VertexLayout layout_;
    uint32_t invocations_;
    Joining joining_;
};

} // namespace reticle::emulated
