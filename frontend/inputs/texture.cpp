#include "frontend/inputs/texture.h"

#include "base/error.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace reticle {
namespace {

using Channels = std::array<float, 4>;

// In the order of their bytes.
template <class Visit>
void forEachTexel(const ImageShape& shape, uint32_t level, const Visit& visit) {
    const LevelLayout layout = levelLayout(shape, level);
    for (uint32_t layer = 0; layer < shape.layers; layer++)
        for (uint32_t z = 0; z < layout.depth; z++)
            for (uint32_t y = 0; y < layout.height; y++)
                for (uint32_t x = 0; x < layout.width; x++)
                    visit(layer, x, y, z);
}

uint64_t blockOffset(const LevelLayout& layout, const FormatInfo& format, uint32_t layer, uint32_t x,
                     uint32_t y, uint32_t z) {
    return layout.offset + layer * layout.layerPitch + z * layout.slicePitch +
           y / format.blockHeight * layout.rowPitch + uint64_t{x / format.blockWidth} * format.blockBytes;
}

// An integer image gets a picture's stored numbers, such as 0 to 255.
Texel convertTexel(Texel texel, const FormatInfo& from, const FormatInfo& to) {
    if (from.isInteger() == to.isInteger())
        return texel;
    const float scale = from.kind == NumericKind::Unorm ? std::exp2(static_cast<float>(from.bits[0])) - 1 : 1;
    for (uint32_t& channel : texel) {
        if (to.isInteger())
            channel = std::llrint(std::bit_cast<float>(channel) * scale);
        else
            channel = std::bit_cast<uint32_t>(from.kind == NumericKind::Sint
                                                  ? static_cast<float>(static_cast<int32_t>(channel))
                                                  : static_cast<float>(channel));
    }
    return texel;
}

void convertImage(Image& image, VkFormat format) {
    const FormatInfo& from = formatInfo(image.shape.format);
    const FormatInfo& to = formatInfo(format);
    ImageShape shape = image.shape;
    shape.format = format;
    Bytes bytes(byteSize(shape));
    std::byte* next = bytes.data();
    for (uint32_t level = 0; level < shape.levels; level++) {
        const LevelLayout layout = levelLayout(image.shape, level);
        forEachTexel(shape, level, [&](uint32_t layer, uint32_t x, uint32_t y, uint32_t z) {
            const Texel texel = decodeTexel(from, &image.bytes[blockOffset(layout, from, layer, x, y, z)],
                                            x % from.blockWidth, y % from.blockHeight);
            encodeTexel(to, convertTexel(texel, from, to), next);
            next += to.blockBytes;
        });
    }
    image.shape = shape;
    image.bytes = std::move(bytes);
}

// Devices seldom take three channels.
VkFormat withAlpha(VkFormat format) {
    const FormatInfo& info = formatInfo(format);
    if (info.channels != 3 || info.blockBytes % 3 != 0)
        return format;
    const std::string name =
        fmt::format("R{0}G{0}B{0}A{0}{1}", info.bits[0], info.name.substr(info.name.find('_')));
    return formatNamed(name).value_or(format);
}

void flipRows(Image& image) {
    const LevelLayout layout = levelLayout(image.shape, 0);
    for (uint64_t start = 0; start < image.bytes.size(); start += layout.slicePitch)
        for (uint32_t y = 0; y < layout.height / 2; y++)
            std::swap_ranges(&image.bytes[start + y * layout.rowPitch],
                             &image.bytes[start + y * layout.rowPitch] + layout.rowPitch,
                             &image.bytes[start + (layout.height - 1 - y) * layout.rowPitch]);
}

struct Tap {
    uint32_t index;
    float weight;
};

// The two texels that a linear filter mixes for texel `to` of the next level.
std::array<Tap, 2> tapsFor(uint32_t to, uint32_t fromLength, uint32_t toLength) {
    const double centre = (to + 0.5) * fromLength / toLength - 0.5;
    const auto first = static_cast<uint32_t>(centre);
    const auto fraction = static_cast<float>(centre - first);
    return {{{first, 1 - fraction}, {std::min(first + 1, fromLength - 1), fraction}}};
}

Channels channelsAt(const FormatInfo& format, const std::byte* texel) {
    // Nearly every picture has this format, and decodeTexel would be most of the time to load it.
    if (format.format != VK_FORMAT_R8G8B8A8_UNORM)
        return std::bit_cast<Channels>(decodeTexel(format, texel));
    Channels channels;
    for (size_t c = 0; c < 4; c++)
        channels[c] = static_cast<float>(texel[c]) / 255;
    return channels;
}

void addLevels(Image& image) {
    const FormatInfo& format = formatInfo(image.shape.format);
    image.shape.levels = fullLevelCount(image.shape);
    image.bytes.resize(byteSize(image.shape));
    for (uint32_t level = 1; level < image.shape.levels; level++) {
        const LevelLayout from = levelLayout(image.shape, level - 1);
        const LevelLayout to = levelLayout(image.shape, level);
        std::byte* next = &image.bytes[to.offset];
        forEachTexel(image.shape, level, [&](uint32_t layer, uint32_t x, uint32_t y, uint32_t z) {
            Channels sum{};
            const auto columns = tapsFor(x, from.width, to.width);
            const auto rows = tapsFor(y, from.height, to.height);
            for (const Tap slice : tapsFor(z, from.depth, to.depth)) {
                for (size_t corner = 0; corner < 4; corner++) {
                    const Tap column = columns[corner % 2];
                    const Tap row = rows[corner / 2];
                    const float weight = slice.weight * row.weight * column.weight;
                    if (weight == 0)
                        continue;
                    const Channels channels = channelsAt(
                        format,
                        &image.bytes[blockOffset(from, format, layer, column.index, row.index, slice.index)]);
                    for (size_t c = 0; c < 4; c++)
                        sum[c] += weight * channels[c];
                }
            }
            encodeTexel(format, std::bit_cast<Texel>(sum), next);
            next += format.blockBytes;
        });
    }
}

// Gives what the view needs, where the image cannot be taken for that.
const char* fitToView(ImageShape& shape, VkImageViewType view) {
    const bool flat = shape.depth == 1;
    const bool cubes = flat && shape.width == shape.height && shape.layers % 6 == 0;
    if (view == VK_IMAGE_VIEW_TYPE_3D && shape.levels == 1 && flat)
        std::swap(shape.depth, shape.layers);
    shape.type = shapeForView(view, shape.format, 1, 1).type;
    switch (view) {
    case VK_IMAGE_VIEW_TYPE_1D:
        return flat && shape.height == 1 && shape.layers == 1 ? nullptr : "one row of texels";
    case VK_IMAGE_VIEW_TYPE_1D_ARRAY: return flat && shape.height == 1 ? nullptr : "layers of one row each";
    case VK_IMAGE_VIEW_TYPE_2D: return flat && shape.layers == 1 ? nullptr : "one flat image";
    case VK_IMAGE_VIEW_TYPE_2D_ARRAY: return flat ? nullptr : "flat layers";
    case VK_IMAGE_VIEW_TYPE_CUBE: return cubes && shape.layers == 6 ? nullptr : "a cube of six square faces";
    case VK_IMAGE_VIEW_TYPE_CUBE_ARRAY: return cubes ? nullptr : "cubes of six square faces";
    default: return shape.layers == 1 ? nullptr : "a volume";
    }
}

} // namespace

Resource textureOf(Image image, const TextureStyle& style, std::string label) {
    if (style.srgb && image.shape.format == VK_FORMAT_R8G8B8A8_UNORM)
        image.shape.format = VK_FORMAT_R8G8B8A8_SRGB;
    const VkFormat wanted =
        style.format != VK_FORMAT_UNDEFINED ? style.format : withAlpha(image.shape.format);
    ImageShape converted = image.shape;
    converted.format = wanted;
    checkImageSize(converted, label);
    if (wanted != image.shape.format)
        convertImage(image, wanted);
    const bool flipped = style.bottomUp && !image.prepared;
    if (flipped)
        flipRows(image);
    const FormatInfo& format = formatInfo(wanted);
    if (style.mipmaps && image.wantsLevels && !format.isInteger() && format.blockWidth == 1)
        addLevels(image);
    return {std::move(label), image.bytes.size(), image.shape, Blob(std::move(image.bytes)), 0, flipped};
}

Resource loadTexture(std::span<const std::string> paths, const TextureStyle& style) {
    Image image = readImage(paths[0]);
    const ImageShape first = image.shape;
    for (const std::string& path : paths.subspan(1)) {
        const Image layer = readImage(path);
        if (layer.shape != first || first.levels > 1)
            failAt("bad-input", path, 0,
                   fmt::format("to be a layer beside {}, it needs the same size and format and no mip levels",
                               paths[0]));
        image.bytes.insert(image.bytes.end(), layer.bytes.begin(), layer.bytes.end());
        image.shape.layers += first.layers;
        checkImageSize(image.shape, path);
    }
    if (const char* needed = fitToView(image.shape, style.view))
        failAt("bad-input", paths[0], 0,
               fmt::format("the shader needs {}, but this image is {}x{}x{} with {} layer{}", needed,
                           image.shape.width, image.shape.height, image.shape.depth, image.shape.layers,
                           image.shape.layers == 1 ? "" : "s"));
    return textureOf(std::move(image), style, paths[0]);
}

Resource testPattern(const TextureStyle& style, uint32_t width, uint32_t height) {
    constexpr uint32_t squares = 8;
    Image image{shapeForView(style.view, VK_FORMAT_R8G8B8A8_UNORM, width, height)};
    const ImageShape& shape = image.shape;
    forEachTexel(shape, 0, [&](uint32_t layer, uint32_t x, uint32_t y, uint32_t z) {
        const bool light =
            (x * squares / shape.width + y * squares / shape.height + z * squares / shape.depth + layer) %
                2 ==
            0;
        const uint32_t base = light ? 128 : 0;
        for (const uint32_t channel :
             {base + x * 128 / shape.width, base + y * 128 / shape.height, base + 64, 255U})
            image.bytes.push_back(static_cast<std::byte>(channel));
    });
    image.prepared = true;
    Resource pattern = textureOf(std::move(image), style, "test pattern");
    pattern.bottomUp = style.bottomUp;
    return pattern;
}

Resource blankImage(std::string label, const ImageShape& shape) {
    return {std::move(label), byteSize(shape), shape};
}

ImageShape shapeForView(VkImageViewType view, VkFormat format, uint32_t width, uint32_t height) {
    const uint32_t side = std::min(width, height);
    switch (view) {
    case VK_IMAGE_VIEW_TYPE_1D:
    case VK_IMAGE_VIEW_TYPE_1D_ARRAY: return {VK_IMAGE_TYPE_1D, format, width};
    case VK_IMAGE_VIEW_TYPE_3D:
        return {VK_IMAGE_TYPE_3D, format, std::min(width, 64U), std::min(height, 64U), std::min(side, 64U)};
    case VK_IMAGE_VIEW_TYPE_CUBE:
    case VK_IMAGE_VIEW_TYPE_CUBE_ARRAY: return {.format = format, .width = side, .height = side, .layers = 6};
    default: return {VK_IMAGE_TYPE_2D, format, width, height};
    }
}

uint32_t fullLevelCount(const ImageShape& shape) {
    return std::bit_width(std::max({shape.width, shape.height, shape.depth}));
}

Sampler samplerWith(VkFilter filter, VkSamplerAddressMode address, bool mipmaps) {
    return {.magFilter = filter,
            .minFilter = filter,
            .mipmapMode = mipmaps && filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .address = {address, address, address},
            .maxLod = mipmaps ? VK_LOD_CLAMP_NONE : 0};
}

} // namespace reticle
