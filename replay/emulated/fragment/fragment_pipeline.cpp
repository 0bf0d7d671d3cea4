#include "replay/emulated/fragment/fragment_pipeline.h"

#include "base/texel/channel.h"
#include "replay/emulated/fragment/quad_depth.h"
#include "replay/emulated/raster/tile_coverage.h"

namespace reticle::emulated {
namespace {

template <class Visit>
void forEachSample(Coverage coverage, Visit visit) {
    forEachLane(coverage, [&](uint32_t bit) { visit(bit / 16, bit % 16); });
}

std::byte* texelOfSample(const Surface& surface, const Quad& quad, uint32_t lane, uint32_t sample) {
    const Pixel pixel = pixelOfLane(quad.corner, lane);
    return surface.at(pixel.x, pixel.y, quad.shape->layer, sample);
}

// Vulkan leaves the pattern to the device. Here the samples are taken in order as alpha grows.
uint32_t samplesOfAlpha(float alpha, uint32_t count) {
    uint32_t samples = 0;
    for (uint32_t sample = 0; sample < count; ++sample)
        samples |= (alpha * static_cast<float>(count) > static_cast<float>(sample) ? 1U : 0U) << sample;
    return samples;
}

} // namespace

FragmentPipeline::FragmentPipeline(Machine& machine, const Draw& draw, const Framebuffer& framebuffer,
                                   const VertexLayout& layout, Purpose purpose)
    : framebuffer_(framebuffer), layout_(layout), multisample_(machine.frame[draw.pipeline].multisample),
      pattern_(multisample_.samples),
      hasTests_(framebuffer.depthStencil && framebuffer.depthStencil->testsAnything()) {
    const Pipeline& pipeline = machine.frame[draw.pipeline];
    const PipelineStage* const stage = pipeline.find(VK_SHADER_STAGE_FRAGMENT_BIT);
    if (stage == nullptr)
        return;
    const ShaderInterface& shader =
        shader_.emplace(machine, draw.pipeline, VK_SHADER_STAGE_FRAGMENT_BIT, draw.inputs, purpose)
            .interface();
    // A program for stepping also keeps the inputs that nothing reads.
    const SampleShading shading = sampleShadingOf(
        machine.programs.get(machine.frame, pipeline, *stage, draw.inputs, Purpose::Running)->interface,
        multisample_, pattern_.count());
    perSample_ = shading != SampleShading::None;
    interpolator_.emplace(shader, layout, pattern_, shading);
    outputs_ = FragmentOutputs(shader);
    if (shader.usesSubgroups)
        quadsPerBlock_ = std::max(shader.subgroupSize / 4, 1U);

    // Testing first saves shading, and is allowed whenever the shader could not tell.
    shaderDecidesOutcome_ = shader.discards || shader.writesMemory || outputs_.depth || outputs_.sampleMask ||
                            outputs_.stencilReference || multisample_.alphaToCoverage;
    shaderAsksEarlyTests_ = shader.modes.contains(spv::ExecutionModeEarlyFragmentTests);
    testsEarly_ = shaderAsksEarlyTests_ || !shaderDecidesOutcome_;
}

BlockPlace FragmentPipeline::blockAround(const Shape& shape, Pixel pixel, uint32_t sample) const {
    return {&shape,
            {pixel.x / tileSize * tileSize, pixel.y / tileSize * tileSize},
            laneInTile(pixel) / 4 / quadsPerBlock_ * quadsPerBlock_,
            sample};
}

bool FragmentPipeline::admit(std::span<Quad> block, const BlockPlace& place, const PixelRect& within,
                             bool tests) const {
    const Coverage wanted = inEveryLane(samplesOf(place.sample) & multisample_.sampleMask);
    const std::array<Coverage, quadsPerTile> covered = coverTile(pattern_, *place.shape, within, place.tile);
    Coverage anyOffered = 0;
    for (uint32_t index = 0; index < block.size(); ++index) {
        const Pixel corner = quadOfTile(place.tile, place.firstQuad + index);
        const Coverage rasterized = covered[place.firstQuad + index];
        const Coverage offered = rasterized & wanted;
        block[index] = {place.shape, corner, place.sample, lanesOf(offered), rasterized, offered, offered};
        anyOffered |= offered;
    }
    return anyOffered != 0 && (!tests || testEarly(block));
}

bool FragmentPipeline::admitWhole(std::span<Quad> block, const BlockPlace& place) const {
    const Coverage offered = inEveryLane(samplesOf(place.sample) & multisample_.sampleMask);
    const Quad whole{place.shape, {}, place.sample, 0xf, inEveryLane(pattern_.all()), offered, offered};
    for (uint32_t index = 0; index < block.size(); ++index) {
        block[index] = whole;
        block[index].corner = quadOfTile(place.tile, place.firstQuad + index);
    }
    return offered != 0 && testEarly(block);
}

bool FragmentPipeline::testEarly(std::span<Quad> block) const {
    if (!hasTests_ || !testsEarly_)
        return true;
    const bool testsQuads = framebuffer_.depthStencil->testsOnlyDepth();
    if (testsQuads)
        testDepthOfQuads(*framebuffer_.depthStencil, pattern_, block);
    Coverage anyAlive = 0;
    for (Quad& quad : block) {
        if (!testsQuads && quad.alive != 0)
            test(quad, nullptr, 0);
        if (shaderAsksEarlyTests_)
            quad.lanes = lanesOf(quad.alive);
        anyAlive |= quad.alive;
    }
    return anyAlive != 0;
}

float FragmentPipeline::depthOf(const Quad& quad, uint32_t lane, uint32_t sample, const Batch* batch,
                                size_t firstLane) const {
    const float depth = batch != nullptr && outputs_.depth && !testsEarly_
                            ? std::bit_cast<float>(batch->row(*outputs_.depth)[firstLane + lane])
                            : quad.depthAt(lane, pattern_.x(sample), pattern_.y(sample));
    return confine(depth, quad.shape->depthLimits[0], quad.shape->depthLimits[1]);
}

[[gnu::flatten]] void FragmentPipeline::test(Quad& quad, const Batch* batch, size_t firstLane) const {
    const DepthStencilTarget& target = *framebuffer_.depthStencil;
    forEachSample(quad.alive, [&](uint32_t lane, uint32_t sample) {
        std::optional<uint32_t> reference;
        if (batch != nullptr && outputs_.stencilReference)
            reference = batch->row(*outputs_.stencilReference)[firstLane + lane];
        const FragmentOutcome outcome =
            target.test(texelOfSample(target.surface(), quad, lane, sample),
                        depthOf(quad, lane, sample, batch, firstLane), quad.shape->frontFacing, reference);
        if (outcome != FragmentOutcome::Passed)
            (outcome == FragmentOutcome::Depth ? quad.failedDepth : quad.failedStencil) |=
                inLane(lane, 1U << sample);
    });
    quad.alive &= ~(quad.failedDepth | quad.failedStencil);
}

void FragmentPipeline::removeSamplesOfShader(const Batch& batch, std::span<Quad> quads) const {
    const LaneMask lanes = firstLanes(4 * quads.size());
    const auto keep = [&](uint32_t lane, uint32_t samples) {
        quads[lane / 4].alive &= ~inLane(lane % 4, ~samples);
    };
    forEachLane(batch.discarded() & lanes, [&](uint32_t lane) { keep(lane, 0); });
    if (outputs_.sampleMask)
        forEachLane(lanes, [&](uint32_t lane) { keep(lane, batch.row(*outputs_.sampleMask)[lane]); });
    if (!multisample_.alphaToCoverage || !outputs_.colors.contains(0))
        return;
    if (const std::optional<Slot> alpha = outputs_.colors.at(0)[3])
        forEachLane(lanes, [&](uint32_t lane) {
            keep(lane, samplesOfAlpha(std::bit_cast<float>(batch.row(*alpha)[lane]), pattern_.count()));
        });
}

void FragmentPipeline::writeColors(const Batch& batch, std::span<const Quad> quads, const ColorTarget& target,
                                   const ColorRows& colors) const {
    const Surface& surface = target.surface();
    const bool setsAlpha = multisample_.alphaToOne && !surface.format->isInteger();
    const ColorRows seconds(batch, outputs_.secondColor);
    for (size_t index = 0; index < quads.size(); ++index) {
        const Quad& quad = quads[index];
        if (quad.alive == 0)
            continue;
        QuadColor color = colors.ofQuad(index);
        QuadColor second = seconds.ofQuad(index);
        if (setsAlpha)
            color[3] = second[3] = splat(1);
        target.writeQuad(texelOfSample(surface, quad, 0, 0), quad.alive, color, second);
    }
}

void FragmentPipeline::finish(const Batch& batch, std::span<Quad> quads) const {
    removeSamplesOfShader(batch, quads);
    if (hasTests_ && !testsEarly_ && !outputs_.depth && framebuffer_.depthStencil->testsOnlyDepth())
        testDepthOfQuads(*framebuffer_.depthStencil, pattern_, quads);
    else if (hasTests_ && !testsEarly_)
        for (size_t index = 0; index < quads.size(); ++index)
            test(quads[index], &batch, 4 * index);
    for (const auto& [location, slots] : outputs_.colors)
        if (location < framebuffer_.colors.size() && framebuffer_.colors[location])
            writeColors(batch, quads, *framebuffer_.colors[location], ColorRows(batch, slots));
}

} // namespace reticle::emulated
