#include "replay/emulated/transfer/blit.h"

#include "interpreter/texture/filter.h"
#include "replay/emulated/transfer/region.h"

namespace reticle::emulated {
namespace {

// How one axis of a blit's target maps to its source.
struct BlitAxis {
    int32_t sourceStart, sourceEnd, targetStart, targetEnd;

    int32_t first() const { return std::min(targetStart, targetEnd); }
    uint32_t count() const { return std::abs(int64_t{targetEnd} - targetStart); }
    // For the centre of a target texel, counted from first().
    float inSource(uint32_t texel) const {
        const double scale =
            (static_cast<double>(sourceEnd) - sourceStart) / (static_cast<double>(targetEnd) - targetStart);
        return static_cast<float>((0.5 + texel + first() - targetStart) * scale + sourceStart);
    }
};

void blitRegion(ResourceMemory& memory, const BlitImage& blit, const VkImageBlit& region) {
    const auto& [from0, from1] = region.srcOffsets;
    const auto& [to0, to1] = region.dstOffsets;
    const BlitAxis across{from0.x, from1.x, to0.x, to1.x};
    const BlitAxis down{from0.y, from1.y, to0.y, to1.y};
    const BlitAxis deep{from0.z, from1.z, to0.z, to1.z};

    if (deep.count() == 0)
        return;

    const ImageView targetView = viewOfLayers(memory, blit.to, region.dstSubresource);
    const bool isLayered = targetView.type != VK_IMAGE_VIEW_TYPE_3D;
    const Surface whole = writableSurface(memory, targetView);
    const Surface target =
        partOfSurface(whole, {across.first(), down.first(), deep.first()},
                      {across.count(), down.count(), isLayered ? whole.slices : deep.count()});
    const Texture source = memory.texture(viewOfLayers(memory, blit.from, region.srcSubresource));
    const LevelLayout& level = source.levels.front();

    constexpr auto edge = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const Sampler sampler{.address = {edge, edge, edge}, .unnormalizedCoordinates = true};
    const TextureFilter filter(source, sampler, false);
    const bool isLinear =
        blit.filter != VK_FILTER_NEAREST && !source.format->isInteger() && !source.readsStencil;
    const AspectBytes part = aspectBytes(*target.format, targetView.aspect);
    Bytes encoded(target.format->blockBytes);
    for (uint32_t slice = 0; slice < target.slices; ++slice) {
        FilterPoint point{.layer = isLayered ? slice : 0};
        point.at[2] = deep.inSource(isLayered ? 0 : slice);
        for (uint32_t y = 0; y < target.height; ++y) {
            point.at[1] = down.inSource(y);
            for (uint32_t x = 0; x < target.width; ++x) {
                point.at[0] = across.inSource(x);
                auto texel = std::bit_cast<Texel>(isLinear ? filter.linear(level, point)
                                                           : filter.nearest(level, point));
                if (source.readsStencil)
                    texel[1] = texel[0];
                encodeTexel(*target.format, texel, encoded.data());
                std::memcpy(target.at(x, y, slice) + part.offset, encoded.data() + part.offset, part.size);
            }
        }
    }
}

} // namespace

void blitImage(ResourceMemory& memory, const BlitImage& blit) {

    for (VkImageBlit region : blit.regions) {
        // A texture shows one aspect at a time.
        for (VkImageAspectFlags aspects = region.srcSubresource.aspectMask; aspects != 0;
             aspects &= aspects - 1) {
            region.srcSubresource.aspectMask = region.dstSubresource.aspectMask = aspects & -aspects;
            blitRegion(memory, blit, region);
        }
    }
}

Texel resolvedTexel(const Surface& surface, const std::byte* pixel) {
    const FormatInfo& format = *surface.format;
    const Texel first = decodeTexel(format, pixel);
    if (format.isInteger() || format.hasDepth)
        return first;
    auto sum = std::bit_cast<Float4>(first);
    for (uint32_t sample = 1; sample < surface.samples; ++sample)
        sum += std::bit_cast<Float4>(decodeTexel(format, pixel + size_t{sample} * format.blockBytes));
    return std::bit_cast<Texel>(sum / static_cast<float>(surface.samples));
}

void resolveImage(ResourceMemory& memory, const ResolveImage& resolve) {
    for (const VkImageResolve& region : resolve.regions) {
        const Surface target =
            writableSurface(memory, viewOfLayers(memory, resolve.to, region.dstSubresource));
        const Surface source =
            readableSurface(memory, viewOfLayers(memory, resolve.from, region.srcSubresource));
        const VkExtent3D extent = extentInBlocks(source, region.extent, true);
        const Surface from = partOfSurface(source, region.srcOffset, extent);
        const Surface to = partOfSurface(target, region.dstOffset, extent);
        for (uint32_t slice = 0; slice < to.slices; ++slice)
            for (uint32_t y = 0; y < to.height; ++y)
                for (uint32_t x = 0; x < to.width; ++x)
                    encodeTexel(*to.format, resolvedTexel(from, from.at(x, y, slice)), to.at(x, y, slice));
    }
}

} // namespace reticle::emulated
