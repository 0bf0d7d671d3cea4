#include "base/image_file/image_file.h"

#include "base/file_size.h"
#include "base/files.h"
#include "base/guard/library_guard.h"
#include "base/image_file/ktx.h"
#include "base/image_file/radiance.h"

#include <stb/stb_image.h>
#include <tinyexr.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>

namespace reticle {
namespace {

using Decoded = std::unique_ptr<void, void (*)(void*)>;

Image pictureFrom(const Decoded& texels, const ImageShape& shape) {
    const auto* bytes = static_cast<const std::byte*>(texels.get());
    return {shape, Bytes(bytes, bytes + byteSize(shape))};
}

ImageShape pictureShape(VkFormat format, int64_t width, int64_t height, const std::string& path) {
    const auto side = [](int64_t length) {
        return static_cast<uint32_t>(std::clamp<int64_t>(length, 0, UINT32_MAX));
    };
    const ImageShape shape{.format = format, .width = side(width), .height = side(height)};
    checkImageSize(shape, path);
    return shape;
}

// A header can claim more than its format could pack into the file. The decoders would believe it.
void checkDensity(uint64_t samples, uint64_t mostPerByte, size_t fileSize, const std::string& path) {
    if (samples > mostPerByte * fileSize + 65536)
        failAt("cannot-open", path, 0, "cannot read this image: it is far too short for the size it claims");
}

void decodeGuarded(std::string_view library, const std::string& path, const std::function<void()>& work) {
    const LibraryLimits limits{.processorTime = std::chrono::seconds(120), .memoryMiB = 8192};
    if (const std::optional<LibraryFailure> failure = runGuarded(library, work, limits))
        failAt("cannot-open", path, 0, fmt::format("cannot read this image: {}", failure->message));
}

[[noreturn]] void failInExr(const char* reason, const std::string& path) {
    const std::string message =
        fmt::format("cannot read this EXR image: {}", reason != nullptr ? reason : "it is damaged");
    FreeEXRErrorMessage(reason);
    failAt("cannot-open", path, 0, message);
}

Image decodeExr(const EXRVersion& version, std::span<const unsigned char> file, const std::string& path) {
    const char* reason = nullptr;
    EXRHeader header;
    InitEXRHeader(&header);
    int status = TINYEXR_SUCCESS;
    decodeGuarded("tinyexr", path, [&] {
        status = ParseEXRHeaderFromMemory(&header, &version, file.data(), file.size(), &reason);
    });
    const uint64_t channels = std::max(header.num_channels, 1);
    const EXRBox2i window = header.data_window;
    FreeEXRHeader(&header);
    if (status != TINYEXR_SUCCESS)
        failInExr(reason, path);
    const ImageShape shape =
        pictureShape(VK_FORMAT_R32G32B32A32_SFLOAT, int64_t{window.max_x} - window.min_x + 1,
                     int64_t{window.max_y} - window.min_y + 1, path);
    checkDensity(channels * shape.width * shape.height, 2048, file.size(), path);
    float* texels = nullptr;
    int width = 0;
    int height = 0;
    decodeGuarded("tinyexr", path, [&] {
        status = LoadEXRFromMemory(&texels, &width, &height, file.data(), file.size(), &reason);
    });
    if (status != TINYEXR_SUCCESS)
        failInExr(reason, path);
    const Decoded decoded(texels, std::free);
    return pictureFrom(decoded, pictureShape(shape.format, width, height, path));
}

// Shadertoy's volumes: "BIN\n", three sizes, and a word with the channel count and a format.
Image decodeVolume(std::span<const unsigned char> file, const std::string& path) {
    std::array<uint32_t, 5> header{};
    std::memcpy(header.data(), file.data(), std::min(file.size(), sizeof header));
    if (header[4] != 1 && header[4] != 4)
        failAt("unsupported", path, 0, "a volume must have one or four channels of 8 bits");
    const ImageShape shape{VK_IMAGE_TYPE_3D, header[4] == 1 ? VK_FORMAT_R8_UNORM : VK_FORMAT_R8G8B8A8_UNORM,
                           header[1], header[2], header[3]};
    checkImageSize(shape, path);
    if (file.size() < sizeof header + byteSize(shape))
        failAt("cannot-open", path, 0, "this volume is cut short");
    const auto texels = std::as_bytes(file.subspan(sizeof header, byteSize(shape)));
    return {.shape = shape, .bytes = {texels.begin(), texels.end()}, .prepared = true};
}

Image decodeWithStb(std::span<const unsigned char> file, const std::string& path) {
    const int size = static_cast<int>(std::min<size_t>(file.size(), INT_MAX));
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(file.data(), size, &width, &height, &channels) == 0)
        failAt("cannot-open", path, 0, "this is no PNG, JPEG, HDR, EXR or KTX image, or it is damaged");
    const auto decode = [&](auto load, VkFormat format) {
        const ImageShape shape = pictureShape(format, width, std::abs(int64_t{height}), path);
        // Deflate packs 1032 bytes into one, and a PNG may have eight pixels a byte.
        checkDensity(uint64_t{shape.width} * shape.height, 1032 * 8, file.size(), path);
        Decoded texels(nullptr, stbi_image_free);
        if (format != VK_FORMAT_R32G32B32A32_SFLOAT || hasAllRadianceRows(file, shape.width, shape.height))
            decodeGuarded("stb_image", path,
                          [&] { texels.reset(load(file.data(), size, &width, &height, &channels, 4)); });
        if (!texels)
            failAt("cannot-open", path, 0, "cannot read this image: it is damaged or cut short");
        return pictureFrom(texels, pictureShape(format, width, height, path));
    };
    if (stbi_is_hdr_from_memory(file.data(), size) != 0)
        return decode(stbi_loadf_from_memory, VK_FORMAT_R32G32B32A32_SFLOAT);
    if (stbi_is_16_bit_from_memory(file.data(), size) != 0)
        return decode(stbi_load_16_from_memory, VK_FORMAT_R16G16B16A16_UNORM);
    return decode(stbi_load_from_memory, VK_FORMAT_R8G8B8A8_UNORM);
}

} // namespace

void checkImageSize(const ImageShape& shape, const std::string& path) {
    constexpr uint32_t longestSide = 16384;
    constexpr uint32_t mostLayers = 2048;
    constexpr uint64_t mostBytes = uint64_t{2} << 30;
    const uint32_t longest = std::max({shape.width, shape.height, shape.depth});
    if (std::min({shape.width, shape.height, shape.depth, shape.layers, shape.levels}) == 0)
        failAt("cannot-open", path, 0, "this image is empty");
    if (shape.levels > static_cast<uint32_t>(std::bit_width(longest)))
        failAt("cannot-open", path, 0, "this image has more mip levels than its size allows");
    if (longest > longestSide || std::max(shape.layers, shape.depth) > mostLayers ||
        byteSize(shape) > mostBytes)
        failAt("cannot-open", path, 0,
               fmt::format("this image is too large: the limits are {} texels a side, {} layers and 2 GiB",
                           longestSide, mostLayers));
}

Image readImage(const std::string& path) {
    checkFileSize(path, 2048, "an image");
    return decodeImage(readFile(path), path);
}

Image decodeImage(std::span<const std::byte> bytes, const std::string& path) {
    if (isKtx(bytes))
        return decodeKtx(bytes, path);
    const std::span file(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    if (file.size() >= 4 && std::memcmp(file.data(), "BIN\n", 4) == 0)
        return decodeVolume(file, path);
    EXRVersion version;
    if (ParseEXRVersionFromMemory(&version, file.data(), file.size()) == TINYEXR_SUCCESS)
        return decodeExr(version, file, path);
    return decodeWithStb(file, path);
}

} // namespace reticle
