#include "debugger/parts/frame_part.h"

#include "debugger/stand_in/stand_ins.h"
#include "frame/access.h"

#include <algorithm>

namespace reticle {
namespace {

template <class... Kinds>
bool isAnyOf(const Action& action) {
    return (std::holds_alternative<Kinds>(action) || ...);
}

Command resumedPass(Command command) {
    auto& pass = std::get<BeginPass>(command.action);
    for (Attachment& color : pass.colors)
        color.load = VK_ATTACHMENT_LOAD_OP_LOAD;
    pass.depthStencil.load = pass.stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
    return command;
}

void adoptPipelines(Frame& part, const Frame& frame, const StandInChoice& standInFor) {
    std::map<PipelineId, PipelineId> pipelines;
    std::map<const Shader*, ShaderId> shaders;
    const auto adopt = [&](PipelineId& id) {
        PipelineId& own = pipelines[id];
        if (!own) {
            Pipeline pipeline = frame[id];
            for (PipelineStage& stage : pipeline.stages) {
                const StandIn* const standIn = standInFor ? standInFor(stage) : nullptr;
                const Shader& shader = standIn != nullptr ? standIn->shader : frame[stage.shader];
                ShaderId& added = shaders[&shader];
                stage.shader = added = added ? added : part.add(shader);
                if (standIn != nullptr)
                    stage.entry = standIn->entry;
            }
            own = part.add(std::move(pipeline));
        }
        id = own;
    };
    for (Command& command : part.commands) {
        if (auto* draw = std::get_if<Draw>(&command.action))
            adopt(draw->pipeline);
        else if (auto* dispatch = std::get_if<Dispatch>(&command.action))
            adopt(dispatch->pipeline);
    }
}

} // namespace

FramePart partOfFrame(const Frame& frame, size_t begin, size_t end, const StandInChoice& standInFor) {
    FramePart part{{.resources = frame.resources, .device = frame.device}};
    // The GPU treats a captured frame differently.
    if (frame.capture)
        part.frame.capture.emplace();
    const auto add = [&](Command command, size_t place) {
        part.frame.commands.push_back(std::move(command));
        part.places.push_back(place);
    };
    if (begin == end)
        return part;
    if (const std::optional<size_t> pass = enclosingPass(frame, begin); pass && *pass != begin)
        add(resumedPass(frame.commands[*pass]), *pass);
    for (size_t command = begin; command < end; ++command)
        if (!isAnyOf<Submit, BeginCommandBuffer, BeginGroup, EndGroup, Barrier, Present>(
                frame.commands[command].action))
            add(frame.commands[command], command);
    if (enclosingPass(frame, end - 1) && !std::holds_alternative<EndPass>(frame.commands[end - 1].action))
        add({EndPass{}}, end - 1);
    adoptPipelines(part.frame, frame, standInFor);
    return part;
}

void scissorTo(Draw& draw, const VkRect2D& area, std::array<int64_t, 4> edges) {
    constexpr int64_t tile = 8;
    draw.scissors.resize(std::max({draw.scissors.size(), draw.viewports.size(), size_t{1}}), area);
    for (VkRect2D& scissor : draw.scissors) {
        const auto cut = [](int32_t& offset, uint32_t& extent, int64_t from, int64_t to) {
            const int64_t end = std::min(int64_t{offset} + extent, (to + tile - 1) / tile * tile);
            offset = static_cast<int32_t>(std::max<int64_t>(offset, from / tile * tile));
            extent = std::max<int64_t>(end - offset, 0);
        };
        cut(scissor.offset.x, scissor.extent.width, edges[0], edges[2]);
        cut(scissor.offset.y, scissor.extent.height, edges[1], edges[3]);
    }
}

std::vector<ResourceId> resourcesUsedBy(const Frame& frame) {
    std::set<ResourceId> used;
    ListedArrays listed;
    for (size_t command = 0; command < frame.commands.size(); ++command)
        for (const Access& access : newAccessesOf(frame, command, listed))
            used.insert(access.resource);
    return {used.begin(), used.end()};
}

} // namespace reticle
