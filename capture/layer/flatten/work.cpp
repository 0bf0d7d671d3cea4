#include "capture/layer/flatten/work.h"

#include "frame/validate/checks.h"

namespace reticle::layer {
namespace {

bool drawsLines(const Pipeline& pipeline) {
    const VkPrimitiveTopology topology = pipeline.vertexInput.topology;
    return pipeline.raster.polygonMode == VK_POLYGON_MODE_LINE ||
           topology == VK_PRIMITIVE_TOPOLOGY_LINE_LIST || topology == VK_PRIMITIVE_TOPOLOGY_LINE_STRIP ||
           topology == VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY ||
           topology == VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY;
}

const FoldedPipeline& foldedPipeline(Playback& playback) {
    BoundState& bound = playback.bound;
    const PassTargets& targets = playback.passes.targets();
    if (bound.folded && bound.folded->targets == targets)
        return *bound.folded;
    const auto& object = bound.graphics.pipeline;
    playback.pipelines.useOf(object);
    GraphicsState state = object->state;
    for (const StatePiece* piece : object->dynamicPieces)
        piece->copy(bound.dynamic, state);
    Pipeline pipeline;
    foldState(state, targets, pipeline);
    if (drawsLines(pipeline) &&
        (state.isStippled || state.lineMode != VK_LINE_RASTERIZATION_MODE_DEFAULT_EXT))
        playback.unsupported(
            "lines with a chosen rasterization mode or a stipple are replayed as default lines");
    state.viewports.resize(
        state.raster.discard ? 0 : std::min<size_t>(state.viewportCount, state.viewports.size()));
    state.scissors.resize(state.raster.discard ? 0
                                               : std::min<size_t>(state.scissorCount, state.scissors.size()));
    return bound.folded.emplace(FoldedPipeline{playback.pipelines.add(object, std::move(pipeline)), targets,
                                               std::move(state.viewports), std::move(state.scissors)});
}

std::vector<BufferRange> boundVertexBuffers(Playback& playback, const VertexInputState& input) {
    std::vector<BufferRange> ranges;
    for (const VkVertexInputBindingDescription& binding : input.bindings) {
        ranges.resize(std::max<size_t>(ranges.size(), binding.binding + 1));
        const BufferSlice& slice = playback.bound.vertexBuffers[binding.binding];
        if (const auto buffer = playback.device.buffers.find(slice.buffer))
            ranges[binding.binding] = playback.resources.use(buffer, slice.offset, slice.size, Usage::Read);
    }
    return ranges;
}

} // namespace

void playDraw(Playback& playback, Draw draw, bool isIndexed) {
    if (playback.passes.isEmpty())
        return;
    playback.passes.current();
    const FoldedPipeline& folded = foldedPipeline(playback);
    draw.pipeline = folded.id;
    draw.viewports = folded.viewports;
    draw.scissors = folded.scissors;
    draw.inputs = resolveInputs(playback, playback.bound.graphics);
    draw.vertexBuffers = boundVertexBuffers(playback, playback.frame[folded.id].vertexInput);
    if (isIndexed) {
        draw.indices = playback.use(playback.bound.indices, Usage::Read);
        draw.indexType = playback.bound.indexType;
    }
    validation::checkInPass(playback.frame, playback.passes.current(), draw, playback.checkedArrays);
    playback.emit(std::move(draw), playback.bound.graphics.pipeline->label);
}

void playDispatch(Playback& playback, Dispatch dispatch) {
    BindPoint& point = playback.bound.compute;
    dispatch.pipeline = playback.pipelines.add(point.pipeline, {});
    dispatch.inputs = resolveInputs(playback, point);
    validation::check(playback.frame, dispatch, playback.checkedArrays);
    playback.emitChecked(std::move(dispatch), point.pipeline->label);
}

} // namespace reticle::layer
