#include "debugger/resources/rendering.h"

#include "base/memory/room.h"

#include <cstring>

namespace reticle {
namespace {

void requirePart(const Resource& resource, const char* what, uint32_t wanted, uint32_t count) {
    if (wanted >= count)
        fail("out-of-bounds", "'{}' has no {} {}; the last is {}", resource.label, what, wanted, count - 1);
}

VkFormat commonWordFormat(const BufferLayout& layout) {
    std::optional<const Type*> common;
    // One element of a runtime array tells as much as all.
    const std::function<void(const Type&)> visit = [&](const Type& type) {
        for (uint32_t index = 0; type.hasParts() && index < std::max<size_t>(type.members.size(), 1); ++index)
            visit(type.part(index));
        if (!type.hasParts())
            common = !common || *common == &type ? &type : nullptr;
    };
    visit(*layout.location.type);
    return common == &floatType() ? VK_FORMAT_R32_SFLOAT
           : common == &intType() ? VK_FORMAT_R32_SINT
                                  : VK_FORMAT_R32_UINT;
}

} // namespace

Picture pictureOf(const Resource& resource, const Blob& contents, const ImagePart& part) {
    const ImageShape& shape = *resource.image;
    requirePart(resource, "mip level", part.level, shape.levels);
    const LevelLayout level = levelLayout(shape, part.level);
    requirePart(resource, "layer", part.layer, shape.layers * level.depth);
    requirePart(resource, "sample", part.sample, shape.samples);

    const FormatInfo& format = formatInfo(shape.format);
    const bool isCompressed = format.blockWidth > 1;
    Picture picture{level.width, level.height, isCompressed ? VK_FORMAT_R32G32B32A32_SFLOAT : shape.format,
                    contents, resource.opaque};
    if (isCompressed && format.kind == NumericKind::Srgb)
        picture.format = VK_FORMAT_R8G8B8A8_SRGB;
    const FormatInfo& shown = formatInfo(picture.format);
    const size_t rowBytes = size_t{level.width} * shown.blockBytes;
    if (!isCompressed && !resource.bottomUp && contents.size() == rowBytes * level.height)
        return picture;

    requireRoom(rowBytes * level.height, "the picture of '" + resource.label + "'");
    Bytes bytes(rowBytes * level.height);
    const std::byte* const slice = contents.bytes().data() + level.offset + part.layer * level.slicePitch;
    for (uint32_t y = 0; y < level.height; ++y) {
        const std::byte* const from = slice + y / format.blockHeight * level.rowPitch;
        std::byte* const to = bytes.data() + flippedRow(resource, level.height, y) * rowBytes;
        if (!isCompressed && shape.samples == 1) {
            std::memcpy(to, from, rowBytes);
            continue;
        }
        for (size_t x = 0; x < level.width; ++x) {
            const std::byte* const block =
                from + (x / format.blockWidth * shape.samples + part.sample) * format.blockBytes;
            if (isCompressed)
                encodeTexel(shown, decodeTexel(format, block, x % format.blockWidth, y % format.blockHeight),
                            to + x * shown.blockBytes);
            else
                std::memcpy(to + x * shown.blockBytes, block, shown.blockBytes);
        }
    }
    picture.bytes = Blob(std::move(bytes));
    return picture;
}

Rendering renderingOf(const Resource& resource, const Blob& contents,
                      const std::optional<BufferLayout>& layout, const ImagePart& part) {
    if (resource.image)
        return {.resource = resource.label, .picture = pictureOf(resource, contents, part)};
    return {.resource = resource.label,
            .bytes = contents,
            .wordFormat = layout ? commonWordFormat(*layout) : VK_FORMAT_R32_UINT};
}

} // namespace reticle
