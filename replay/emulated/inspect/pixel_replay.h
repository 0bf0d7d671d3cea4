// The part of a draw that bears on one pixel, and a way to run it one block at a time.
#pragma once

#include "replay/emulated/draw/draw.h"
#include "replay/emulated/draw/geometry.h"
#include "replay/emulated/fragment/fragment_pipeline.h"

#include <deque>

namespace reticle::emulated {

// The shapes that reach the pixel's tile in one layer, culled and scissored ones included, in order.
class TileShapes {
public:
    TileShapes(Machine& machine, const DrawInPass& command, Pixel pixel, uint32_t layer);

    const VertexLayout& layout() const { return chain_.layout(); }
    const std::vector<Shape>& shapes() const { return shapes_; }

private:
    StageChain chain_;
    std::deque<std::vector<uint32_t>> copies_; // Of what the shapes point to.
    std::vector<Shape> shapes_;
};

// A shape's turn at the block around the pixel. One that misses the pixel still changes its neighbours.
struct BlockVisit {
    BlockPlace place;
    uint32_t samples = 0;                     // Those of the pixel itself that it covers.
    std::optional<FragmentOutcome> rejection; // Culled or Scissor.
};

class PixelReplay {
public:
    // How much of the fragment shader's work is wanted.
    enum class Shading { Everything, Outcomes, Effects };

    PixelReplay(Machine& machine, const DrawInPass& command, const TileShapes& shapes, Pixel pixel);

    const std::vector<BlockVisit>& visits() const { return visits_; }
    // Visits are taken in order, each by one of these two.
    PixelFragment run(const BlockVisit& visit, Shading shading);
    Launch launch(const BlockVisit& visit);

private:
    bool needsShader(const BlockVisit& visit, Shading shading, bool anyAlive) const;
    FragmentOutcome outcomeAtPixel() const;
    std::vector<StageInvocation> makersOf(const Primitive& primitive) const;
    void recordShader(PixelFragment& fragment, const Batch& batch) const;
    void recordAttachments(PixelFragment& fragment, uint32_t sample) const;
    bool admit(const BlockVisit& visit);

    Machine& machine_;
    const Draw& draw_;
    const VertexLayout& layout_;
    Pixel pixel_;
    Framebuffer framebuffer_;
    FragmentPipeline fragments_;
    std::vector<Quad> block_;
    uint32_t lane_; // The pixel's, in the block.
    std::unique_ptr<Group> group_;
    std::vector<BlockVisit> visits_;
};

} // namespace reticle::emulated
