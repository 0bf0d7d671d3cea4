#include "replay/emulated/draw/draw.h"

#include "replay/emulated/draw/geometry.h"
#include "replay/emulated/fragment/rasterizer.h"

namespace reticle::emulated {
namespace {

constexpr uint32_t probedVertices = 384;
constexpr uint32_t probedPatches = 4;
constexpr size_t probedShapes = 3;

// The first vertices of the first instance.
Draw shortenedDraw(ResourceMemory& memory, Draw draw, const VertexInputState& input) {
    const std::vector<DrawCall> calls = drawCallsOf(memory, draw);
    const DrawCall call = calls.empty() ? DrawCall{} : calls.front();
    draw.indirect.reset();
    draw.count = std::min(call.count, input.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                                          ? probedPatches * input.patchControlPoints
                                          : probedVertices);
    draw.instances = 1;
    draw.first = call.first;
    draw.vertexOffset = call.vertexOffset;
    draw.firstInstance = call.firstInstance;
    return draw;
}

// Runs the quads that the shape covers among a grid of 3x3 over its bounds, the middle one first.
uint64_t probeShape(Machine& machine, const FragmentPipeline& fragments, Group& group, const Shape& shape) {
    const PixelRect& rect = shape.visible;
    std::vector<Quad> block(fragments.quadsPerBlock());
    uint64_t passes = 0;
    for (const int32_t down : {4, 1, 7}) {
        for (const int32_t across : {4, 1, 7}) {
            const Pixel pixel{rect.left + (rect.right - rect.left) * across / 8,
                              rect.top + (rect.bottom - rect.top) * down / 8};
            if (!fragments.admit(block, fragments.blockAround(shape, pixel, 0), rect, false))
                continue;
            Batch& batch = group.batches().front();
            fragments.start(batch, block);
            group.run(machine.maxSteps, machine.progress);
            passes = std::max(passes, batch.loopPasses());
        }
    }
    return passes;
}

} // namespace

VkShaderStageFlagBits lastStageBeforeRasterizer(const Pipeline& pipeline) {
    for (const auto stage : {VK_SHADER_STAGE_GEOMETRY_BIT, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT})
        if (pipeline.find(stage) != nullptr)
            return stage;
    return VK_SHADER_STAGE_VERTEX_BIT;
}

void runDraw(Machine& machine, const DrawInPass& command) {
    const Draw& draw = command.draw;
    const Framebuffer framebuffer(*machine.memory, command.pass, machine.frame[draw.pipeline]);
    StageChain chain(machine, command);
    const FragmentPipeline fragments(machine, draw, framebuffer, chain.layout(), Purpose::Running);
    Rasterizer rasterizer(machine, fragments);
    forEachShapeList(machine, chain, shapeRulesOf(machine.frame, draw, framebuffer),
                     [&](std::span<const Shape> shapes) { rasterizer.draw(shapes); });
}

uint64_t probeDraw(Machine& machine, const DrawInPass& command) {
    const Draw draw =
        shortenedDraw(*machine.memory, command.draw, machine.frame[command.draw.pipeline].vertexInput);
    const BeginPass bare{
        .area = command.pass.area, .layers = command.pass.layers, .viewMask = command.pass.viewMask};
    const Framebuffer framebuffer(*machine.memory, bare, machine.frame[draw.pipeline]);
    StageChain chain(machine, {bare, draw});
    const FragmentPipeline fragments(machine, draw, framebuffer, chain.layout(), Purpose::Running);
    uint64_t passes = 0;
    const auto probeSome = [&](std::span<const Shape> shapes) {
        if (!fragments.shader())
            return;
        const std::unique_ptr<Group> group = fragments.shader()->makeGroup(4 * fragments.quadsPerBlock());
        const size_t count = std::min(shapes.size(), probedShapes);
        for (size_t index = 0; index < count; ++index)
            passes = std::max(passes,
                              probeShape(machine, fragments, *group, shapes[index * shapes.size() / count]));
    };
    forEachShapeList(machine, chain, shapeRulesOf(machine.frame, draw, framebuffer), probeSome);
    return std::max(passes, chain.loopPasses());
}

} // namespace reticle::emulated
