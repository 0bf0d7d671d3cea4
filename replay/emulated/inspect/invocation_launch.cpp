#include "replay/emulated/inspect/invocation_launch.h"

#include "replay/emulated/stages/stage_chain.h"

namespace reticle::emulated {

void requireStage(const Pipeline& pipeline, VkShaderStageFlagBits stage) {
    if (pipeline.find(stage) == nullptr)
        fail("no-such-invocation", "the draw has no {} shader",
             stage == VK_SHADER_STAGE_GEOMETRY_BIT ? "geometry" : "tessellation");
}

Launch launchInvocation(Machine& machine, const DrawInPass& command, const InvocationPick& pick) {
    const Draw& draw = command.draw;
    const Pipeline& pipeline = machine.frame[draw.pipeline];
    requireStage(pipeline, pick.stage);
    requireInstance(drawCallsOf(*machine.memory, draw), pick.instance);
    const bool isGeometry = pick.stage == VK_SHADER_STAGE_GEOMETRY_BIT;
    StageChain earlier(machine, command,
                       isGeometry ? VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT : VK_SHADER_STAGE_VERTEX_BIT);
    std::optional<Launch> launch;
    const auto launchFor = [&](const PrimitiveList& input) {
        if (isGeometry)
            return GeometryStage(machine, draw, earlier.layout(), input.verticesEach, Purpose::Stepping)
                .launch(input, pick.number);
        TessellationStages stages(machine, draw, earlier.layout(), pick.stage);
        return pick.stage == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT
                   ? stages.launchControl(input, pick.number)
                   : stages.launchEvaluation(input, pick.number);
    };
    const uint32_t count = earlier.run([&](const PrimitiveList& input) { launch = launchFor(input); },
                                       DrawPart{pick.instance, pick.primitive});
    if (launch)
        return std::move(*launch);

    const bool hasPatches = pipeline.vertexInput.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    const char* const kind = hasPatches ? "patch" : "primitive";
    if (count == 0)
        fail("no-such-invocation", "the draw has too few vertices for one {}", kind);
    if (pick.primitive >= count)
        fail("no-such-invocation", "there is no {} {}: the draw has 0 to {}", kind, pick.primitive,
             count - 1);
    fail("no-such-invocation", "{} {} of instance {} does not reach that shader: it is {}not drawn", kind,
         pick.primitive, pick.instance, hasPatches ? "discarded by its tessellation levels, or " : "");
}

} // namespace reticle::emulated
