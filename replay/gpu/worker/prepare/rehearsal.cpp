#include "replay/gpu/worker/prepare/rehearsal.h"

#include <set>

namespace reticle {
namespace {

BeginPass withoutEffects(BeginPass pass) {
    for (Attachment& color : pass.colors)
        color = {color.view};
    pass.depthStencil = {pass.depthStencil.view};
    pass.stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
    return pass;
}

// With no vertex at all, the driver would return before it compiles.
Draw withOneHiddenVertex(const Draw& draw) {
    return {.pipeline = draw.pipeline,
            .inputs = draw.inputs,
            .vertexBuffers = draw.vertexBuffers,
            .viewports = draw.viewports,
            .scissors = std::vector<VkRect2D>(draw.viewports.size() + 1),
            .count = 1};
}

} // namespace

Frame rehearsalOf(const Frame& frame) {
    Frame rehearsal{frame.resources, frame.shaders, frame.pipelines};
    std::set<PipelineId> seen;
    const BeginPass* pass = nullptr;
    for (const Command& command : frame.commands) {
        if (const auto* begin = std::get_if<BeginPass>(&command.action))
            pass = begin;
        if (const auto* draw = std::get_if<Draw>(&command.action);
            draw != nullptr && seen.insert(draw->pipeline).second)
            rehearsal.commands.insert(rehearsal.commands.end(),
                                      {{withoutEffects(*pass)}, {withOneHiddenVertex(*draw)}, {EndPass{}}});
        if (const auto* dispatch = std::get_if<Dispatch>(&command.action);
            dispatch != nullptr && seen.insert(dispatch->pipeline).second)
            rehearsal.commands.push_back(
                {Dispatch{dispatch->pipeline, dispatch->inputs, {0, 0, 0}, dispatch->baseGroup}});
    }
    return rehearsal;
}

} // namespace reticle
