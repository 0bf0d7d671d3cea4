#include "replay/emulated/fragment/rasterizer.h"

#include "base/memory/room.h"
#include "replay/emulated/lane_watcher.h"

namespace reticle::emulated {
namespace {

constexpr int32_t binSize = 32;

struct Bin {
    Pixel corner;
    std::vector<const Shape*> shapes;
};

// Visits the corner of each aligned square that meets the rectangle.
template <class Visit>
void forEachSquare(const PixelRect& rect, int32_t size, Visit visit) {
    for (int32_t y = rect.top / size * size; y < rect.bottom; y += size)
        for (int32_t x = rect.left / size * size; x < rect.right; x += size)
            visit(Pixel{x, y});
}

// At most.
uint64_t binsUnder(const PixelRect& rect) {
    return static_cast<uint64_t>((rect.right - rect.left) / binSize + 2) *
           ((rect.bottom - rect.top) / binSize + 2);
}

// Thousands of shapes that each cover a large target would take gigabytes to sort at once.
size_t shapesSortedTogether(std::span<const Shape> shapes) {
    constexpr uint64_t enoughEntries = 1 << 20;
    size_t count = 0;
    for (uint64_t entries = 0; count < shapes.size() && entries < enoughEntries; ++count)
        entries += binsUnder(shapes[count].visible);
    return count;
}

std::vector<Bin> sortIntoBins(std::span<const Shape> shapes) {
    PixelRect all = shapes.front().visible;
    for (const Shape& shape : shapes)
        all = {std::min(all.left, shape.visible.left), std::min(all.top, shape.visible.top),
               std::max(all.right, shape.visible.right), std::max(all.bottom, shape.visible.bottom)};
    requireRoom(binsUnder(all) * 2 * sizeof(Bin), "the draw's tiles");
    std::vector<Bin> bins;
    forEachSquare(all, binSize, [&](Pixel corner) { bins.push_back({corner}); });

    const Pixel first = bins.front().corner;
    const size_t columns = (bins.back().corner.x - first.x) / binSize + 1;
    for (const Shape& shape : shapes) {
        forEachSquare(shape.visible, binSize, [&](Pixel corner) {
            if (overlapOf(shape, shape.visible, corner, binSize) != Overlap::None)
                bins[(corner.y - first.y) / binSize * columns + (corner.x - first.x) / binSize]
                    .shapes.push_back(&shape);
        });
    }
    std::erase_if(bins, [](const Bin& bin) { return bin.shapes.empty(); });
    return bins;
}

bool hasInterlock(const ShaderInterface& shader) {
    const auto mode = shader.modes.lower_bound(spv::ExecutionModePixelInterlockOrderedEXT);
    return mode != shader.modes.end() && mode->first <= spv::ExecutionModeShadingRateInterlockUnorderedEXT;
}

} // namespace

class Rasterizer::Worker {
public:
    Worker(const FragmentPipeline& fragments, uint64_t maxSteps)
        : fragments_(fragments), maxSteps_(maxSteps),
          group_(fragments.shader() ? fragments.shader()->makeGroup(maxLanes) : nullptr),
          isInterlocked_(group_ && hasInterlock(fragments.shader()->interface())) {}

    void draw(const Bin& bin, const Progress& stop) {
        const PixelRect square{bin.corner.x, bin.corner.y, bin.corner.x + binSize, bin.corner.y + binSize};
        for (const Shape* shape : bin.shapes) {
            stop.throwIfCancelled();
            forEachSquare(intersection(square, shape->visible), tileSize,
                          [&](Pixel tile) { addTile(*shape, tile, stop); });
        }
        shadeWaiting(stop);
    }

private:
    void addTile(const Shape& shape, Pixel tile, const Progress& stop) {
        const Overlap overlap = overlapOf(shape, shape.visible, tile, tileSize);
        if (overlap == Overlap::None)
            return;
        for (uint32_t sample = 0; sample < fragments_.invocationsPerPixel(); ++sample) {
            if (fragments_.quadsPerBlock() == 1)
                addQuads({&shape, tile, 0, sample}, overlap, stop);
            else
                addBlocks({&shape, tile, 0, sample}, overlap, stop);
            // The next fragments may be of the same pixels.
            if (isInterlocked_)
                shadeWaiting(stop);
        }
    }

    void addQuads(const BlockPlace& place, Overlap overlap, const Progress& stop) {
        if (!admit(tile_, place, overlap) || !group_)
            return;
        for (const Quad& quad : tile_) {
            if (quad.alive == 0)
                continue;
            quads_[waiting_++] = quad;
            if (waiting_ == quads_.size())
                shadeWaiting(stop);
        }
    }

    void addBlocks(BlockPlace place, Overlap overlap, const Progress& stop) {
        const uint32_t quads = fragments_.quadsPerBlock();
        for (; place.firstQuad < quadsPerTile; place.firstQuad += quads) {
            if (admit(std::span(quads_).subspan(waiting_, quads), place, overlap) && group_)
                waiting_ += quads;
            if (waiting_ == quads_.size())
                shadeWaiting(stop);
        }
    }

    bool admit(std::span<Quad> block, const BlockPlace& place, Overlap overlap) const {
        if (overlap == Overlap::Whole)
            return fragments_.admitWhole(block, place);
        // A block's first quad is at its top left, and its last at its bottom right.
        const Pixel from = quadOfTile(place.tile, place.firstQuad);
        const Pixel to = quadOfTile(place.tile, place.firstQuad + block.size() - 1);
        const PixelRect& visible = place.shape->visible;
        return !intersection(visible, {from.x, from.y, to.x + 2, to.y + 2}).empty() &&
               fragments_.admit(block, place, visible, true);
    }

    void shadeWaiting(const Progress& stop) {
        if (waiting_ == 0)
            return;
        const std::span<Quad> quads = std::span(quads_).first(std::exchange(waiting_, 0));
        Batch& batch = group_->batches().front();
        fragments_.start(batch, quads);
        LaneWatcher* const lanes = laneWatcherOf(*group_);
        if (lanes != nullptr)
            lanes->willShade(fragments_, quads);
        group_->run(maxSteps_, stop);
        fragments_.finish(batch, quads);
        if (lanes != nullptr)
            lanes->quadsWritten();
    }

    const FragmentPipeline& fragments_;
    uint64_t maxSteps_;
    std::unique_ptr<Group> group_;
    bool isInterlocked_;
    std::array<Quad, quadsPerTile> tile_;
    std::array<Quad, quadsPerTile> quads_;
    size_t waiting_ = 0;
};

Rasterizer::Rasterizer(Machine& machine, const FragmentPipeline& fragments)
    : machine_(machine), fragments_(fragments), workers_(machine.threads.size()) {}

Rasterizer::~Rasterizer() = default;

void Rasterizer::draw(std::span<const Shape> shapes) {
    while (!shapes.empty()) {
        const size_t count = shapesSortedTogether(shapes);
        const std::vector<Bin> bins = sortIntoBins(shapes.first(count));
        shapes = shapes.subspan(count);
        machine_.threads.forEach(
            bins.size(), machine_.progress, [&](uint64_t bin, uint32_t worker, const Progress& stop) {
                if (!workers_[worker])
                    workers_[worker] = std::make_unique<Worker>(fragments_, machine_.maxSteps);
                workers_[worker]->draw(bins[bin], stop);
                if (worker == 0)
                    machine_.report(bin, bins.size());
            });
    }
}

} // namespace reticle::emulated
