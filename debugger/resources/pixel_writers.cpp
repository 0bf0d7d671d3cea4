#include "debugger/resources/pixel_writers.h"

#include "debugger/resources/rendering.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// The source coordinate of a pixel within a destination's span, which may be reversed.
std::optional<uint32_t> sourceCoordinate(uint32_t pixel, std::array<int32_t, 2> to,
                                         std::array<int32_t, 2> from) {
    const double along = (pixel + 0.5 - to[0]) / (to[1] - to[0]);
    if (!(along > 0 && along < 1))
        return std::nullopt;
    return static_cast<uint32_t>(std::floor(from[0] + along * (from[1] - from[0])));
}

VkImageBlit asBlit(const VkImageBlit& region) {
    return region;
}

template <class Region>
VkImageBlit asBlit(const Region& region) {
    const auto end = [&](VkOffset3D start) {
        return VkOffset3D{start.x + static_cast<int32_t>(region.extent.width),
                          start.y + static_cast<int32_t>(region.extent.height), 1};
    };
    return {region.srcSubresource,
            {region.srcOffset, end(region.srcOffset)},
            region.dstSubresource,
            {region.dstOffset, end(region.dstOffset)}};
}

template <class Region>
std::optional<ImagePixel> sourceOf(const Transfer<Region>& transfer, ImagePixel pixel) {
    for (const Region& region : transfer.regions) {
        const VkImageBlit blit = asBlit(region);
        const auto x = sourceCoordinate(pixel.x, {blit.dstOffsets[0].x, blit.dstOffsets[1].x},
                                        {blit.srcOffsets[0].x, blit.srcOffsets[1].x});
        const auto y = sourceCoordinate(pixel.y, {blit.dstOffsets[0].y, blit.dstOffsets[1].y},
                                        {blit.srcOffsets[0].y, blit.srcOffsets[1].y});
        const uint32_t layer = pixel.part.layer - blit.dstSubresource.baseArrayLayer;
        if (x && y && layer < std::max(blit.dstSubresource.layerCount, 1U) &&
            blit.dstSubresource.mipLevel == 0 && blit.srcSubresource.mipLevel == 0)
            return ImagePixel{transfer.from, *x, *y, {.layer = blit.srcSubresource.baseArrayLayer + layer}};
    }
    return std::nullopt;
}

// Where the command took the pixel from, if it only passed it on.
std::optional<ImagePixel> passedOnFrom(const Frame& frame, size_t command, ImagePixel pixel) {
    const Action& action = frame.commands[command].action;
    if (const auto* copy = std::get_if<CopyImage>(&action))
        return sourceOf(*copy, pixel);
    if (const auto* resolve = std::get_if<ResolveImage>(&action))
        return sourceOf(*resolve, pixel);
    if (const auto* blit = std::get_if<BlitImage>(&action))
        return sourceOf(*blit, pixel);
    if (std::holds_alternative<EndPass>(action))
        for (const Attachment& color :
             std::get<BeginPass>(frame.commands[*enclosingPass(frame, command)].action).colors)
            if (color.resolve.image == pixel.image)
                return ImagePixel{color.view.image,
                                  pixel.x,
                                  pixel.y,
                                  {color.view.baseLevel,
                                   color.view.baseLayer + pixel.part.layer - color.resolve.baseLayer}};
    return std::nullopt;
}

} // namespace

std::vector<PixelWriter> writersOf(const Frame& frame, ImagePixel pixel, size_t commandCount) {
    std::vector<PixelWriter> writers;
    for (size_t command = commandCount; command-- > 0;) {
        if (!writers.empty() && std::holds_alternative<Present>(frame.commands[command].action))
            break;
        for (const Access& access : accessesOf(frame, command)) {
            // A draw that only tests against a depth attachment still has fragments there.
            const bool isDrawnTo = access.isAttachment &&
                                   std::holds_alternative<Draw>(frame.commands[command].action) &&
                                   !access.role.starts_with("input");
            if (access.resource != pixel.image || (!access.writes && !isDrawnTo))
                continue;
            if (access.isAttachment &&
                (access.view->baseLevel != pixel.part.level || access.view->baseLayer > pixel.part.layer))
                continue;
            writers.push_back({command, pixel, access.role, isDrawnTo,
                               isDrawnTo ? pixel.part.layer - access.view->baseLayer : 0});
            pixel = passedOnFrom(frame, command, pixel).value_or(pixel);
            break;
        }
    }
    std::ranges::reverse(writers);
    return writers;
}

ImagePixel pixelOf(const Frame& frame, ResourceId image, int64_t x, int64_t y, ImagePart part) {
    const LevelLayout size = levelLayout(*frame[image].image, part.level);
    if (const uint32_t layers = frame[image].image->layers * size.depth; part.layer >= layers)
        fail("no-such-invocation", "'{}' has no layer {}; the last is {}", frame[image].label, part.layer,
             layers - 1);
    if (x < 0 || y < 0 || x >= size.width || y >= size.height)
        fail("no-such-invocation", "pixel {},{} is outside the {}x{} picture; pixels go from 0,0 to {},{}", x,
             y, size.width, size.height, size.width - 1, size.height - 1);
    return {image, static_cast<uint32_t>(x), flippedRow(frame[image], size.height, y), part};
}

} // namespace reticle
