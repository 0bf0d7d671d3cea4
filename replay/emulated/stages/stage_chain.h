// A draw's shaders before the rasterizer, joined up: vertex, then tessellation and geometry where it has
// them.
#pragma once

#include "replay/emulated/draw/draw.h"
#include "replay/emulated/draw/vertex_stage.h"
#include "replay/emulated/stages/geometry_stage.h"
#include "replay/emulated/stages/tessellation_stages.h"

namespace reticle::emulated {

// One instance in the pass's first view, and perhaps only one primitive or patch of it.
struct DrawPart {
    uint32_t instance = 0;
    std::optional<uint32_t> primitive;
};

class StageChain {
public:
    // The chain leaves out the stages after `last`.
    StageChain(Machine& machine, const DrawInPass& command,
               VkShaderStageFlagBits last = VK_SHADER_STAGE_GEOMETRY_BIT);

    // Of what leaves the chain.
    const VertexLayout& layout() const;
    uint32_t verticesEach() const;
    // The most that a batch has made so far.
    uint64_t loopPasses() const;

    // Gives the primitives in order, and tells how many the draw assembles for an instance.
    uint32_t run(const PrimitiveList::Visit& visit, const std::optional<DrawPart>& only = {});

private:
    void runCall(const Assembly& assembly, uint32_t firstPrimitive, const std::optional<DrawPart>& only,
                 const PrimitiveList::Visit& visit);

    Machine& machine_;
    DrawInPass command_;
    Joining joining_;
    VertexStage vertices_;
    std::optional<TessellationStages> tessellation_;
    std::optional<GeometryStage> geometry_;
};

} // namespace reticle::emulated
