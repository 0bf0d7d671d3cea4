#include "base/saving/image_encoding.h"

#include "base/error.h"

#include <stb_image_write.h>
#include <tinyexr.h>

#include <cstdlib>

namespace reticle {

std::string encodePng(const Picture& picture) {
    const Bytes pixels = toRgba8(picture);
    std::string file;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };
    const int width = static_cast<int>(picture.width);
    const int height = static_cast<int>(picture.height);
    if (stbi_write_png_to_func(append, &file, width, height, 4, pixels.data(), width * 4) == 0)
        fail("cannot-write", "cannot make a PNG of {}x{} pixels", width, height);
    return file;
}

std::string encodeExr(const Picture& picture) {
    // OpenEXR keeps channels apart, in the order of their names.
    constexpr std::string_view names = "ABGR";
    std::array<std::vector<float>, 4> planes;
    for (uint32_t y = 0; y < picture.height; ++y) {
        for (uint32_t x = 0; x < picture.width; ++x) {
            const std::array<double, 4> pixel = pixelAt(picture, x, y);
            for (size_t plane = 0; plane < planes.size(); ++plane)
                planes[plane].push_back(static_cast<float>(pixel[3 - plane]));
        }
    }
    std::array<EXRChannelInfo, 4> channels{};
    std::array<unsigned char*, 4> data{};
    std::array<int, 4> types{};
    for (size_t plane = 0; plane < planes.size(); ++plane) {
        channels[plane].name[0] = names[plane];
        data[plane] = reinterpret_cast<unsigned char*>(planes[plane].data());
        types[plane] = TINYEXR_PIXELTYPE_FLOAT;
    }

    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = 4;
    header.channels = channels.data();
    header.pixel_types = header.requested_pixel_types = types.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    EXRImage image;
    InitEXRImage(&image);
    image.num_channels = 4;
    image.images = data.data();
    image.width = static_cast<int>(picture.width);
    image.height = static_cast<int>(picture.height);

    unsigned char* memory = nullptr;
    const size_t size = SaveEXRImageToMemory(&image, &header, &memory, nullptr);
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(memory, std::free);
    if (size == 0)
        fail("cannot-write", "cannot make an EXR of {}x{} pixels", picture.width, picture.height);
    return {reinterpret_cast<const char*>(memory), size};
}

} // namespace reticle
