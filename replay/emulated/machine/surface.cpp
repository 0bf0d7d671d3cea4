#include "replay/emulated/machine/surface.h"

namespace reticle::emulated {

PixelRect pixelRectOf(const VkRect2D& rect) {
    const auto cut = [](int64_t value) {
        return static_cast<int32_t>(std::clamp<int64_t>(value, 0, 1 << 30));
    };
    return {cut(rect.offset.x), cut(rect.offset.y), cut(int64_t{rect.offset.x} + rect.extent.width),
            cut(int64_t{rect.offset.y} + rect.extent.height)};
}

Surface readableSurface(ResourceMemory& memory, const ImageView& view) {
    const Texture texture = memory.texture(view);
    const LevelLayout& level = texture.levels.front();
    return {.format = texture.format,
            .bytes = texture.bytes + level.offset,
            .width = level.width,
            .height = level.height,
            .slices = level.depth * texture.layers,
            .samples = texture.samples,
            .rowPitch = level.rowPitch,
            .slicePitch = level.slicePitch};
}

Surface writableSurface(ResourceMemory& memory, const ImageView& view) {
    memory.makeWritable(view.image);
    return readableSurface(memory, view);
}

AspectBytes aspectBytes(const FormatInfo& format, VkImageAspectFlags aspects) {
    if (aspects == 0 || (!format.hasDepth && !format.hasStencil))
        return {0, format.blockBytes};
    const uint32_t depthBytes = format.hasDepth ? format.bits[0] / 8 : 0;
    const bool depth = format.hasDepth && (aspects & VK_IMAGE_ASPECT_DEPTH_BIT) != 0;
    const bool stencil = format.hasStencil && (aspects & VK_IMAGE_ASPECT_STENCIL_BIT) != 0;
    return {depth ? 0 : depthBytes, (depth ? depthBytes : 0) + (stencil ? 1 : 0)};
}

} // namespace reticle::emulated
