// Resources, pixels and meshes as they are at a place in the frame.
#include "debugger/resources/outputs.h"
#include "debugger/resources/rendering.h"
#include "debugger/session/state.h"
#include "debugger/statistics/ranges.h"
#include "debugger/tree/buffer_rows.h"
#include "debugger/writers/history_source.h"

namespace reticle {
namespace {

std::optional<size_t> commandOf(const TreeSpot& spot) {
    return spot.node->isCommand() ? std::optional(spot.node->begin) : std::nullopt;
}

// The resource that a leaf is, or that a node writes last.
Access subjectOf(const Frame& frame, const TreeSpot& spot, EmulatedReplay& emulator) {
    if (spot.access)
        return *spot.access;
    if (spot.row.kind == TreeRow::Kind::Folder)
        return {finalResult(frame, emulator)};
    const std::optional<Access> result =
        spot.isLeaf() ? std::nullopt : resultOf(frame, spot.node->begin, spot.node->end, emulator);
    if (!result)
        fail("no-such-resource", "{} holds no image or buffer; 'info' describes it", spot.row.path);
    return *result;
}

ImagePart partInView(const Access& access, ImagePart part) {
    if (access.view && access.isAttachment)
        return {access.view->baseLevel + part.level, access.view->baseLayer + part.layer, part.sample};
    return part;
}

} // namespace

Rendering Session::fetch(const std::string& path, const ImagePart& part) {
    State& state = *state_;
    const Frame& frame = state.frame();
    const TreeSpot spot = state.spot(path);
    const Access access = subjectOf(frame, spot, state.replayer.emulator());
    const ResourceId id = access.resource;
    const Blob contents =
        state.replayer.contentsAt(state.options.backend, frame, spot.node->end, {id}).at(id);
    return renderingOf(frame[id], contents,
                       frame[id].image ? std::nullopt
                                       : layoutOf(frame, id, commandOf(spot), state.replayer.emulator()),
                       partInView(access, part));
}

ResourceStats Session::stats(const std::string& path, size_t limit) {
    State& state = *state_;
    const Frame& frame = state.frame();
    const TreeSpot spot = state.spot(path);
    const Access access = subjectOf(frame, spot, state.replayer.emulator());
    const Blob contents =
        state.replayer.contentsAt(state.options.backend, frame, spot.node->end, {access.resource})
            .at(access.resource);
    return statsOf({frame, access, commandOf(spot), spot.node->end, contents}, limit,
                   state.replayer.emulator(), state.progress);
}

BufferRows Session::readBuffer(const BufferRequest& request) {
    State& state = *state_;
    const Frame& frame = state.frame();
    const TreeSpot spot = state.spot(request.path);
    const Access access = subjectOf(frame, spot, state.replayer.emulator());
    if (frame[access.resource].image && request.as.empty())
        fail("type-error", "'{}' is an image, not a buffer", frame[access.resource].label);
    const Blob contents =
        state.replayer.contentsAt(state.options.backend, frame, spot.node->end, {access.resource})
            .at(access.resource);
    return bufferRowsOf(frame, access, commandOf(spot), contents, request, state.replayer.emulator());
}

PixelHistory Session::history(const std::string& path, int64_t x, int64_t y, uint32_t layer) {
    State& state = *state_;
    const Frame& frame = state.frame();
    const TreeSpot spot = state.spot(path.empty() ? "/" + state.here : path);
    const Access access = subjectOf(frame, spot, state.replayer.emulator());
    if (!frame[access.resource].image)
        fail("type-error", "'{}' is a buffer, so it has no pixels", frame[access.resource].label);
    const ImagePixel pixel = pixelOf(frame, access.resource, x, y, partInView(access, {.layer = layer}));
    return historyOf(historySourceOf(state), pixel, spot.node->end);
}

DrawMesh Session::mesh(const std::string& path, uint32_t instance, const std::string& stage) {
    State& state = *state_;
    const size_t command = lastDrawIn(state.frame(), *state.spot(path).node, "mesh");
    return state.replayer.emulator().mesh(
        state.frame(), command, state.replayer.inputsOf(state.options.backend, state.frame(), command),
        instance, state.progress, stage.empty() ? std::nullopt : std::optional(stageBeforeRasterizer(stage)));
}

std::vector<std::string> Session::takeNotices() {
    return state_->replayer.takeNotices();
}

} // namespace reticle
