// Everything in a draw that comes after the shapes: coverage, the shader, the tests and the attachments.
// Threads share one, each working on its own pixels.
//
// Quads travel in blocks: one quad, or for a shader that uses subgroups an aligned part of a tile that fills
// one subgroup. So who shares a subgroup depends on the shape and the pixel alone.
#pragma once

#include "replay/emulated/fragment/fragment_outputs.h"
#include "replay/emulated/fragment/interpolator.h"
#include "replay/emulated/machine/bound_stage.h"
#include "replay/emulated/raster/framebuffer.h"

namespace reticle::emulated {

// Which block of a shape, and for which of its pixels' invocations.
struct BlockPlace {
    const Shape* shape = nullptr;
    Pixel tile;
    uint32_t firstQuad = 0;
    uint32_t sample = 0;
};

class FragmentPipeline {
public:
    FragmentPipeline(Machine& machine, const Draw& draw, const Framebuffer& framebuffer,
                     const VertexLayout& layout, Purpose purpose);

    // Absent in a draw that has only depth and stencil effects.
    const std::optional<BoundStage>& shader() const { return shader_; }
    const FragmentOutputs& outputs() const { return outputs_; }
    const Framebuffer& framebuffer() const { return framebuffer_; }
    const VertexLayout& layout() const { return layout_; }
    const SamplePattern& pattern() const { return pattern_; }
    uint32_t quadsPerBlock() const { return quadsPerBlock_; }
    uint32_t invocationsPerPixel() const { return perSample_ ? pattern_.count() : 1; }
    // The samples that one of those invocations stands for.
    uint32_t samplesOf(uint32_t invocation) const { return perSample_ ? 1U << invocation : pattern_.all(); }
    bool testsEarly() const { return hasTests_ && testsEarly_; }
    // Whether it takes running the shader to know which samples pass.
    bool shaderDecidesOutcome() const { return shaderDecidesOutcome_; }

    BlockPlace blockAround(const Shape& shape, Pixel pixel, uint32_t sample) const;
    // Fills the block with the shape's fragments inside `within`, and runs the early tests if `tests`. Tells
    // whether any sample is left.
    bool admit(std::span<Quad> block, const BlockPlace& place, const PixelRect& within, bool tests) const;
    // The same, with tests, for a block that the shape is known to cover.
    bool admitWhole(std::span<Quad> block, const BlockPlace& place) const;
    // For a draw with a shader.
    void start(Batch& batch, std::span<const Quad> quads) const { interpolator_->start(batch, quads); }
    // After the batch has run: the late tests and the colours, quad after quad.
    void finish(const Batch& batch, std::span<Quad> quads) const;

    // As the depth test takes it. `batch` is null for an early test.
    float depthOf(const Quad& quad, uint32_t lane, uint32_t sample, const Batch* batch,
                  size_t firstLane) const;

private:
    bool testEarly(std::span<Quad> block) const;
    void test(Quad& quad, const Batch* batch, size_t firstLane) const;
    void removeSamplesOfShader(const Batch& batch, std::span<Quad> quads) const;
    void writeColors(const Batch& batch, std::span<const Quad> quads, const ColorTarget& target,
                     const ColorRows& colors) const;

    const Framebuffer& framebuffer_;
    const VertexLayout& layout_;
    MultisampleState multisample_;
    SamplePattern pattern_;
    std::optional<BoundStage> shader_;
    std::optional<Interpolator> interpolator_;
    FragmentOutputs outputs_;
    uint32_t quadsPerBlock_ = 1;
    bool perSample_ = false;
    bool hasTests_;
    bool testsEarly_ = true;
    bool shaderDecidesOutcome_ = false;
    bool shaderAsksEarlyTests_ = false;
};

} // namespace reticle::emulated
