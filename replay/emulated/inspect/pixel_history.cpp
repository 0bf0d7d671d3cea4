#include "replay/emulated/inspect/pixel_history.h"

#include "replay/emulated/inspect/pixel_replay.h"

namespace reticle::emulated {
namespace {

// No shape reaches the cut, so a pixel beyond it still has no fragments.
Pixel pixelWithinReach(uint32_t x, uint32_t y) {
    return {static_cast<int32_t>(std::min(x, 1U << 21)), static_cast<int32_t>(std::min(y, 1U << 21))};
}

// The last that passed, else the last that was shaded, else the last. One that never ends is wanted more
// than any of them, since it is why the picture cannot be drawn.
size_t fragmentThatIsSeen(Machine machine, const DrawInPass& command, const TileShapes& shapes, Pixel pixel) {
    machine.memory = std::make_shared<ResourceMemory>(*machine.memory);
    PixelReplay replay(machine, command, shapes, pixel);
    size_t number = 0;
    size_t best = 0;
    int bestRank = 0;
    for (const BlockVisit& visit : replay.visits()) {
        FragmentOutcome outcome{};
        try {
            outcome = replay.run(visit, PixelReplay::Shading::Outcomes).outcome;
        } catch (const Error& error) {
            if (error.code() != "step-limit" || visit.samples == 0)
                throw;
            return number;
        }
        if (visit.samples == 0)
            continue;
        if (const int rank = outcome == FragmentOutcome::Passed ? 2
                             : visit.rejection                  ? 0
                                                                : 1;
            rank >= bestRank) {
            bestRank = rank;
            best = number;
        }
        ++number;
    }
    return best;
}

} // namespace

std::vector<PixelFragment> fragmentsAtPixel(Machine& machine, const DrawInPass& command, uint32_t x,
                                            uint32_t y, uint32_t layer) {
    const Pixel pixel = pixelWithinReach(x, y);
    const TileShapes shapes(machine, command, pixel, layer);
    // Binding the fragment shader would load its textures.
    if (std::ranges::none_of(shapes.shapes(),
                             [&](const Shape& shape) { return shape.bounds.contains(pixel.x, pixel.y); }))
        return {};
    PixelReplay replay(machine, command, shapes, pixel);
    std::vector<PixelFragment> fragments;
    for (const BlockVisit& visit : replay.visits()) {
        PixelFragment fragment = replay.run(visit, PixelReplay::Shading::Everything);
        if (visit.samples != 0)
            fragments.push_back(std::move(fragment));
    }
    return fragments;
}

Launch launchPixel(Machine& machine, const DrawInPass& command, const PixelPick& pick) {
    const Pixel pixel = pixelWithinReach(pick.x, pick.y);
    const TileShapes shapes(machine, command, pixel, pick.layer);
    PixelReplay replay(machine, command, shapes, pixel);
    std::vector<const BlockVisit*> atPixel;
    for (const BlockVisit& visit : replay.visits())
        if (visit.samples != 0)
            atPixel.push_back(&visit);
    if (atPixel.empty())
        fail("no-such-invocation", "no primitive of the draw covers the pixel");
    if (pick.fragment >= atPixel.size())
        fail("no-such-invocation", "there is no fragment {}: the draw has fragments 0 to {} at the pixel",
             *pick.fragment, atPixel.size() - 1);

    size_t chosen = pick.fragment.value_or(0);
    if (!pick.fragment && atPixel.size() > 1)
        chosen = fragmentThatIsSeen(machine, command, shapes, pixel);
    for (const BlockVisit* earlier = replay.visits().data(); earlier != atPixel[chosen]; ++earlier)
        replay.run(*earlier, PixelReplay::Shading::Effects);
    return replay.launch(*atPixel[chosen]);
}

} // namespace reticle::emulated
