// Walks shapes tile by tile, and shades their quads in full batches. Each square bin of the framebuffer
// belongs to one thread, which takes its shapes in order, so every pixel sees them in order.
#pragma once

#include "replay/emulated/fragment/fragment_pipeline.h"

namespace reticle::emulated {

class Rasterizer {
public:
    Rasterizer(Machine& machine, const FragmentPipeline& fragments);
    ~Rasterizer();

    void draw(std::span<const Shape> shapes);

private:
    class Worker;

    Machine& machine_;
    const FragmentPipeline& fragments_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

} // namespace reticle::emulated
