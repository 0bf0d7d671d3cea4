#include "replay/emulated/inspect/pixel_replay.h"

#include "frame/extents.h"

namespace reticle::emulated {

TileShapes::TileShapes(Machine& machine, const DrawInPass& command, Pixel pixel, uint32_t layer)
    : chain_(machine, command) {
    constexpr size_t mostShapesInTile = 1 << 21;
    // Most draws miss the pixel, and need no copy of their attachments to tell.
    const BeginPass& pass = command.pass;
    const Framebuffer bare(*machine.memory, {pass.area, pass.layers, pass.viewMask},
                           machine.frame[command.draw.pipeline]);
    ShapeRules rules = shapeRulesOf(machine.frame, command.draw, bare);
    if (pass.depthStencil.view.image)
        if (const FormatInfo& format = formatInfo(spelledOut(machine.frame, pass.depthStencil.view).format);
            format.hasDepth)
            rules.depthFormat = &format;
    rules.keepsRejected = true;
    const Pixel corner{pixel.x / tileSize * tileSize, pixel.y / tileSize * tileSize};
    forEachShapeList(machine, chain_, rules, [&](std::span<const Shape> shapes) {
        for (const Shape& shape : shapes) {
            if (shape.layer != layer || overlapOf(shape, shape.bounds, corner, tileSize) == Overlap::None)
                continue;
            if (shapes_.size() == mostShapesInTile)
                fail("too-large", "the draw has over {} primitives near that pixel, too many to list",
                     mostShapesInTile);
            Primitive& primitive = shapes_.emplace_back(shape).primitive;
            for (VertexWords& vertex : primitive.vertices)
                vertex = copies_.emplace_back(vertex, vertex + layout().words()).data();
            std::span<const uint32_t>& places = primitive.lineage.places;
            places = copies_.emplace_back(places.begin(), places.end());
        }
    });
}

PixelReplay::PixelReplay(Machine& machine, const DrawInPass& command, const TileShapes& shapes, Pixel pixel)
    : machine_(machine), draw_(command.draw), layout_(shapes.layout()), pixel_(pixel),
      framebuffer_(*machine.memory, command.pass, machine.frame[draw_.pipeline]),
      fragments_(machine, draw_, framebuffer_, layout_, Purpose::Running), block_(fragments_.quadsPerBlock()),
      lane_(laneInTile(pixel) % (4 * block_.size())) {
    const Pixel quad{pixel.x / 2 * 2, pixel.y / 2 * 2};
    for (const Shape& shape : shapes.shapes()) {
        const uint32_t covered =
            samplesOfLane(fragments_.pattern().cover(shape, shape.bounds, quad), lane_ % 4);
        for (uint32_t sample = 0; sample < fragments_.invocationsPerPixel(); ++sample) {
            BlockVisit& visit = visits_.emplace_back(BlockVisit{fragments_.blockAround(shape, pixel, sample),
                                                                covered & fragments_.samplesOf(sample)});
            if (shape.isCulled)
                visit.rejection = FragmentOutcome::Culled;
            else if (!shape.visible.contains(pixel.x, pixel.y))
                visit.rejection = FragmentOutcome::Scissor;
        }
    }
}

// A rejected shape is rasterized as if it were not, but tests nothing.
bool PixelReplay::admit(const BlockVisit& visit) {
    const Shape& shape = *visit.place.shape;
    return fragments_.admit(block_, visit.place, visit.rejection ? shape.bounds : shape.visible,
                            !visit.rejection);
}

bool PixelReplay::needsShader(const BlockVisit& visit, Shading shading, bool anyAlive) const {
    if (!fragments_.shader() || visit.rejection)
        return false;
    const ShaderInterface& shader = fragments_.shader()->interface();
    if (shader.writesMemory)
        return anyAlive;
    // Without stores, nothing that the shader does to a neighbour can reach the pixel.
    if (visit.samples == 0 || shading == Shading::Effects)
        return false;
    return shading == Shading::Everything || (anyAlive && fragments_.shaderDecidesOutcome());
}

FragmentOutcome PixelReplay::outcomeAtPixel() const {
    const Quad& quad = block_[lane_ / 4];
    const Coverage own = inLane(lane_ % 4);
    if ((quad.alive & own) != 0)
        return FragmentOutcome::Passed;
    // Samples that passed early tests and are gone all the same were discarded.
    const Coverage failed = (quad.failedDepth | quad.failedStencil) & own;
    if (failed == 0 || (fragments_.testsEarly() && failed != (quad.offered & own)))
        return FragmentOutcome::Discard;
    return (quad.failedDepth & own) != 0 ? FragmentOutcome::Depth : FragmentOutcome::Stencil;
}

std::vector<StageInvocation> PixelReplay::makersOf(const Primitive& primitive) const {
    const Lineage& lineage = primitive.lineage;
    const VkShaderStageFlagBits stage = lastStageBeforeRasterizer(machine_.frame[draw_.pipeline]);
    if (stage == VK_SHADER_STAGE_GEOMETRY_BIT)
        return {{stage, lineage.number, lineage.emitter}};
    std::vector<StageInvocation> makers;
    for (uint32_t corner = 0; stage != VK_SHADER_STAGE_VERTEX_BIT && corner < primitive.corners; ++corner)
        makers.push_back({stage, lineage.number, lineage.evaluated[corner]});
    return makers;
}

void PixelReplay::recordShader(PixelFragment& fragment, const Batch& batch) const {
    for (const auto& [location, slots] : fragments_.outputs().colors)
        if (location < fragment.outputs.size())
            fragment.outputs[location] = ColorRows(batch, slots)[lane_];
}

void PixelReplay::recordAttachments(PixelFragment& fragment, uint32_t sample) const {
    const auto texelOf = [&](const Surface& surface) -> std::optional<Texel> {
        if (!surface.rect().contains(pixel_.x, pixel_.y))
            return std::nullopt;
        return decodeTexel(*surface.format, surface.at(pixel_.x, pixel_.y, fragment.layer, sample));
    };
    for (const std::optional<ColorTarget>& target : framebuffer_.colors)
        fragment.colorsAfter.push_back(target ? texelOf(target->surface()) : std::nullopt);
    if (framebuffer_.depthStencil)
        fragment.depthStencilAfter = texelOf(framebuffer_.depthStencil->surface());
}

PixelFragment PixelReplay::run(const BlockVisit& visit, Shading shading) {
    machine_.progress.throwIfCancelled();
    const Shape& shape = *visit.place.shape;
    const Primitive& primitive = shape.primitive;
    PixelFragment fragment{.instance = primitive.lineage.instance,
                           .primitive = primitive.lineage.id,
                           .vertices = {primitive.lineage.places.begin(), primitive.lineage.places.end()},
                           .makers = makersOf(primitive),
                           .fingerprint = fingerprintOf(primitive, layout_),
                           .frontFacing = shape.frontFacing,
                           .layer = shape.layer,
                           .coverage = visit.samples};
    fragment.outputs.resize(framebuffer_.colors.size());

    const Batch* finished = nullptr;
    const bool anyAlive = admit(visit);
    Quad& quad = block_[lane_ / 4];
    if (needsShader(visit, shading, anyAlive)) {
        if (!group_)
            group_ = fragments_.shader()->makeGroup(4 * block_.size());
        Batch& batch = group_->batches().front();
        fragments_.start(batch, block_);
        group_->run(machine_.maxSteps, machine_.progress);
        fragments_.finish(batch, block_);
        if (((quad.lanes >> (lane_ % 4)) & 1U) != 0 && (batch.discarded() & laneBit(lane_)) == 0) {
            finished = &batch;
            recordShader(fragment, batch);
        }
    }
    if (visit.samples == 0)
        return fragment;

    fragment.outcome = visit.rejection.value_or(outcomeAtPixel());
    const uint32_t passed = samplesOfLane(quad.alive, lane_ % 4);
    const uint32_t sample = std::countr_zero(passed != 0 ? passed : visit.samples);
    fragment.depth = fragments_.depthOf(quad, lane_ % 4, sample, finished, lane_ / 4 * 4);
    recordAttachments(fragment, sample);
    return fragment;
}

Launch PixelReplay::launch(const BlockVisit& visit) {
    if (!fragments_.shader())
        fail("no-such-invocation", "the draw has no fragment shader");
    admit(visit);
    // A fragment that never reached its shader runs as it would have.
    block_[lane_ / 4].lanes |= 1U << (lane_ % 4);

    const FragmentPipeline stepped(machine_, draw_, framebuffer_, layout_, Purpose::Stepping);
    Launch launch = stepped.shader()->makeLaunch(4 * block_.size());
    stepped.start(launch.group->batches().front(), block_);
    launch.picked = lane_;
    for (uint32_t lane = 0; lane < 4 * block_.size(); ++lane) {
        const Pixel pixel = pixelOfLane(block_[lane / 4].corner, lane % 4);
        launch.members.push_back({static_cast<uint32_t>(pixel.x), static_cast<uint32_t>(pixel.y), 0});
    }
    return launch;
}

} // namespace reticle::emulated
