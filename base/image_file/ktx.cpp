#include "base/image_file/ktx.h"

#include "base/error.h"

#include <zstd.h>

#include <algorithm>
#include <bit>

namespace reticle {
namespace {

constexpr std::string_view ktxSignature = "\xabKTX ";
constexpr size_t identifierBytes = 12;

// KTX 1 names formats by OpenGL's sized internal formats.
constexpr std::pair<uint32_t, VkFormat> openGlFormats[] = {
    {0x8229, VK_FORMAT_R8_UNORM},
    {0x822b, VK_FORMAT_R8G8_UNORM},
    {0x8051, VK_FORMAT_R8G8B8_UNORM},
    {0x8058, VK_FORMAT_R8G8B8A8_UNORM},
    {0x8c41, VK_FORMAT_R8G8B8_SRGB},
    {0x8c43, VK_FORMAT_R8G8B8A8_SRGB},
    {0x8f94, VK_FORMAT_R8_SNORM},
    {0x8f95, VK_FORMAT_R8G8_SNORM},
    {0x8f97, VK_FORMAT_R8G8B8A8_SNORM},
    {0x822a, VK_FORMAT_R16_UNORM},
    {0x822c, VK_FORMAT_R16G16_UNORM},
    {0x8054, VK_FORMAT_R16G16B16_UNORM},
    {0x805b, VK_FORMAT_R16G16B16A16_UNORM},
    {0x822d, VK_FORMAT_R16_SFLOAT},
    {0x822f, VK_FORMAT_R16G16_SFLOAT},
    {0x881b, VK_FORMAT_R16G16B16_SFLOAT},
    {0x881a, VK_FORMAT_R16G16B16A16_SFLOAT},
    {0x822e, VK_FORMAT_R32_SFLOAT},
    {0x8230, VK_FORMAT_R32G32_SFLOAT},
    {0x8815, VK_FORMAT_R32G32B32_SFLOAT},
    {0x8814, VK_FORMAT_R32G32B32A32_SFLOAT},
    {0x8231, VK_FORMAT_R8_SINT},
    {0x8232, VK_FORMAT_R8_UINT},
    {0x8233, VK_FORMAT_R16_SINT},
    {0x8234, VK_FORMAT_R16_UINT},
    {0x8235, VK_FORMAT_R32_SINT},
    {0x8236, VK_FORMAT_R32_UINT},
    {0x8d7c, VK_FORMAT_R8G8B8A8_UINT},
    {0x8d8e, VK_FORMAT_R8G8B8A8_SINT},
    {0x8d76, VK_FORMAT_R16G16B16A16_UINT},
    {0x8d88, VK_FORMAT_R16G16B16A16_SINT},
    {0x8d70, VK_FORMAT_R32G32B32A32_UINT},
    {0x8d82, VK_FORMAT_R32G32B32A32_SINT},
    {0x8d62, VK_FORMAT_R5G6B5_UNORM_PACK16},
    {0x8059, VK_FORMAT_A2B10G10R10_UNORM_PACK32},
    {0x8c3a, VK_FORMAT_B10G11R11_UFLOAT_PACK32},
    {0x8c3d, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32},
    {0x83f0, VK_FORMAT_BC1_RGB_UNORM_BLOCK},
    {0x83f1, VK_FORMAT_BC1_RGBA_UNORM_BLOCK},
    {0x83f2, VK_FORMAT_BC2_UNORM_BLOCK},
    {0x83f3, VK_FORMAT_BC3_UNORM_BLOCK},
    {0x8c4c, VK_FORMAT_BC1_RGB_SRGB_BLOCK},
    {0x8c4d, VK_FORMAT_BC1_RGBA_SRGB_BLOCK},
    {0x8c4e, VK_FORMAT_BC2_SRGB_BLOCK},
    {0x8c4f, VK_FORMAT_BC3_SRGB_BLOCK},
    {0x8dbb, VK_FORMAT_BC4_UNORM_BLOCK},
    {0x8dbc, VK_FORMAT_BC4_SNORM_BLOCK},
    {0x8dbd, VK_FORMAT_BC5_UNORM_BLOCK},
    {0x8dbe, VK_FORMAT_BC5_SNORM_BLOCK},
    {0x8e8c, VK_FORMAT_BC7_UNORM_BLOCK},
    {0x8e8d, VK_FORMAT_BC7_SRGB_BLOCK},
    {0x8e8e, VK_FORMAT_BC6H_SFLOAT_BLOCK},
    {0x8e8f, VK_FORMAT_BC6H_UFLOAT_BLOCK},
};

class KtxReader {
public:
    KtxReader(std::span<const std::byte> file, const std::string& path) : file_(file), path_(path) {}

    Image read() {
        return slice(0, identifierBytes)[ktxSignature.size()] == std::byte{'2'} ? version2() : version1();
    }

private:
    std::span<const std::byte> slice(uint64_t offset, uint64_t size) const {
        if (offset > file_.size() || size > file_.size() - offset)
            failAt("cannot-open", path_, 0, "this KTX file is cut short");
        return file_.subspan(offset, size);
    }

    template <class T = uint32_t>
    T next() {
        std::array<std::byte, sizeof(T)> bytes;
        std::ranges::copy(slice(position_, sizeof(T)), bytes.begin());
        position_ += sizeof(T);
        if (swapped_)
            std::ranges::reverse(bytes);
        return std::bit_cast<T>(bytes);
    }

    // Both versions have the same six counts in a row.
    Image readShape(VkFormat format) {
        const uint32_t width = next();
        const uint32_t height = next();
        const uint32_t depth = next();
        const uint32_t layers = std::clamp(next(), 1U, 1U << 20);
        const uint32_t faces = next();
        const uint32_t levels = next();
        if ((faces != 1 && (faces != 6 || width != height)) || (depth > 0 && layers * faces > 1))
            failAt("cannot-open", path_, 0, "this KTX file's faces and layers do not fit its size");
        const VkImageType type = depth > 0    ? VK_IMAGE_TYPE_3D
                                 : height > 0 ? VK_IMAGE_TYPE_2D
                                              : VK_IMAGE_TYPE_1D;
        const ImageShape shape{
            type,          format, width, std::max(height, 1U), std::max(depth, 1U), std::max(levels, 1U),
            layers * faces};
        try {
            formatInfo(format);
        } catch (const Error& error) {
            failAt("unsupported", path_, 0, error.what());
        }
        checkImageSize(shape, path_);
        return {.shape = shape, .prepared = true, .wantsLevels = levels == 0};
    }

    VkFormat openGlFormat(uint32_t type, uint32_t channels, uint32_t internal) const {
        constexpr uint32_t unsignedByte = 0x1401;
        constexpr uint32_t rgb = 0x1907;
        constexpr uint32_t rgba = 0x1908;
        constexpr uint32_t bgra = 0x80e1;
        if (type == unsignedByte && channels == bgra)
            return internal == 0x8c43 ? VK_FORMAT_B8G8R8A8_SRGB : VK_FORMAT_B8G8R8A8_UNORM;
        if (type == unsignedByte && (internal == rgb || internal == rgba))
            return channels == rgb ? VK_FORMAT_R8G8B8_UNORM : VK_FORMAT_R8G8B8A8_UNORM;
        for (const auto& [name, format] : openGlFormats)
            if (name == internal)
                return format;
        failAt("unsupported", path_, 0,
               fmt::format("the OpenGL texture format {:#06x} is not supported", internal));
    }

    Image version1() {
        swapped_ = next() != 0x04030201;
        const uint32_t type = next();
        const uint32_t typeSize = next();
        const uint32_t channels = next();
        const VkFormat format = openGlFormat(type, channels, next());
        next(); // The base format.
        Image image = readShape(format);
        const uint32_t metadataBytes = next();
        position_ += metadataBytes;
        for (uint32_t level = 0; level < image.shape.levels; level++) {
            next(); // The level's size, which follows from the shape.
            const LevelLayout layout = levelLayout(image.shape, level);
            for (uint64_t row = 0; row < layout.layerPitch / layout.rowPitch * image.shape.layers; row++) {
                const auto bytes = slice(position_, layout.rowPitch);
                image.bytes.insert(image.bytes.end(), bytes.begin(), bytes.end());
                position_ += (layout.rowPitch + 3) / 4 * 4;
            }
        }
        if (swapped_ && typeSize > 1)
            for (size_t at = 0; at + typeSize <= image.bytes.size(); at += typeSize)
                std::ranges::reverse(std::span(image.bytes).subspan(at, typeSize));
        return image;
    }

    Image version2() {
        const auto format = static_cast<VkFormat>(std::min<uint32_t>(next(), VK_FORMAT_MAX_ENUM));
        if (format == VK_FORMAT_UNDEFINED)
            failAt("unsupported", path_, 0,
                   "Basis Universal textures are not supported; transcode it to BC7");
        next(); // The type's size.
        Image image = readShape(format);
        constexpr uint32_t zstandard = 2;
        const uint32_t scheme = next();
        if (scheme != 0 && scheme != zstandard)
            failAt("unsupported", path_, 0, "of KTX's supercompression schemes only Zstandard is supported");
        position_ += 32; // Where the descriptors and the metadata are.
        for (uint32_t level = 0; level < image.shape.levels; level++) {
            const auto offset = next<uint64_t>();
            const auto stored = slice(offset, next<uint64_t>());
            next<uint64_t>(); // The level's size, which follows from the shape.
            const LevelLayout layout = levelLayout(image.shape, level);
            const uint64_t size = layout.layerPitch * image.shape.layers;
            if (scheme == 0 && stored.size() == size) {
                image.bytes.insert(image.bytes.end(), stored.begin(), stored.end());
                continue;
            }
            // Zstandard's densest block has four bytes, and stands for 128 KiB.
            const bool mayFit = scheme == zstandard && size <= stored.size() * 32768;
            if (mayFit)
                image.bytes.resize(layout.offset + size);
            if (!mayFit ||
                ZSTD_decompress(&image.bytes[layout.offset], size, stored.data(), stored.size()) != size)
                failAt("cannot-open", path_, 0, fmt::format("level {} of this KTX file is damaged", level));
        }
        return image;
    }

    std::span<const std::byte> file_;
    const std::string& path_;
    uint64_t position_ = identifierBytes;
    bool swapped_ = false;
};

} // namespace

bool isKtx(std::span<const std::byte> file) {
    return std::string_view(reinterpret_cast<const char*>(file.data()), file.size())
        .starts_with(ktxSignature);
}

Image decodeKtx(std::span<const std::byte> file, const std::string& path) {
    return KtxReader(file, path).read();
}

} // namespace reticle
