#include "capture/layer/objects/resources.h"

namespace reticle::layer {
namespace {

struct PlanarFormat {
    VkFormat format;
    uint32_t planes;
    uint32_t across; // How many texels of the first plane one of the others covers.
    uint32_t down;
    bool has16Bits;
};

constexpr PlanarFormat planarFormats[] = {
    {VK_FORMAT_G8_B8_R8_3PLANE_420_UNORM, 3, 2, 2, false},
    {VK_FORMAT_G8_B8R8_2PLANE_420_UNORM, 2, 2, 2, false},
    {VK_FORMAT_G8_B8_R8_3PLANE_422_UNORM, 3, 2, 1, false},
    {VK_FORMAT_G8_B8R8_2PLANE_422_UNORM, 2, 2, 1, false},
    {VK_FORMAT_G8_B8_R8_3PLANE_444_UNORM, 3, 1, 1, false},
    {VK_FORMAT_G8_B8R8_2PLANE_444_UNORM, 2, 1, 1, false},
    {VK_FORMAT_G16_B16_R16_3PLANE_420_UNORM, 3, 2, 2, true},
    {VK_FORMAT_G16_B16R16_2PLANE_420_UNORM, 2, 2, 2, true},
    {VK_FORMAT_G16_B16_R16_3PLANE_422_UNORM, 3, 2, 1, true},
    {VK_FORMAT_G16_B16R16_2PLANE_422_UNORM, 2, 2, 1, true},
    {VK_FORMAT_G16_B16_R16_3PLANE_444_UNORM, 3, 1, 1, true},
    {VK_FORMAT_G16_B16R16_2PLANE_444_UNORM, 2, 1, 1, true},
    // These lie in the high bits of 16, and are nearly always read through views of all 16.
    {VK_FORMAT_G10X6_B10X6_R10X6_3PLANE_420_UNORM_3PACK16, 3, 2, 2, true},
    {VK_FORMAT_G10X6_B10X6R10X6_2PLANE_420_UNORM_3PACK16, 2, 2, 2, true},
    {VK_FORMAT_G10X6_B10X6_R10X6_3PLANE_422_UNORM_3PACK16, 3, 2, 1, true},
    {VK_FORMAT_G10X6_B10X6R10X6_2PLANE_422_UNORM_3PACK16, 2, 2, 1, true},
    {VK_FORMAT_G10X6_B10X6_R10X6_3PLANE_444_UNORM_3PACK16, 3, 1, 1, true},
    {VK_FORMAT_G10X6_B10X6R10X6_2PLANE_444_UNORM_3PACK16, 2, 1, 1, true},
    {VK_FORMAT_G12X4_B12X4_R12X4_3PLANE_420_UNORM_3PACK16, 3, 2, 2, true},
    {VK_FORMAT_G12X4_B12X4R12X4_2PLANE_420_UNORM_3PACK16, 2, 2, 2, true},
    {VK_FORMAT_G12X4_B12X4_R12X4_3PLANE_422_UNORM_3PACK16, 3, 2, 1, true},
    {VK_FORMAT_G12X4_B12X4R12X4_2PLANE_422_UNORM_3PACK16, 2, 2, 1, true},
    {VK_FORMAT_G12X4_B12X4_R12X4_3PLANE_444_UNORM_3PACK16, 3, 1, 1, true},
    {VK_FORMAT_G12X4_B12X4R12X4_2PLANE_444_UNORM_3PACK16, 2, 1, 1, true},
};

const PlanarFormat* findPlanar(VkFormat format) {
    for (const PlanarFormat& planar : planarFormats)
        if (planar.format == format)
            return &planar;
    return nullptr;
}

} // namespace

uint32_t planeCount(VkFormat format) {
    const PlanarFormat* planar = findPlanar(format);
    return planar != nullptr ? planar->planes : 1;
}

ImageShape planeShape(const ImageShape& shape, uint32_t plane) {
    const PlanarFormat* planar = findPlanar(shape.format);
    if (planar == nullptr)
        return shape;
    ImageShape part = shape;
    if (plane == 1 && planar->planes == 2)
        part.format = planar->has16Bits ? VK_FORMAT_R16G16_UNORM : VK_FORMAT_R8G8_UNORM;
    else
        part.format = planar->has16Bits ? VK_FORMAT_R16_UNORM : VK_FORMAT_R8_UNORM;
    if (plane != 0) {
        part.width /= planar->across;
        part.height /= planar->down;
    }
    return part;
}

uint32_t planeOfAspect(VkImageAspectFlags aspect) {
    return aspect == VK_IMAGE_ASPECT_PLANE_1_BIT ? 1 : aspect == VK_IMAGE_ASPECT_PLANE_2_BIT ? 2 : 0;
}

VkImageAspectFlags aspectOfPlane(uint32_t plane) {
    return VkImageAspectFlags{VK_IMAGE_ASPECT_PLANE_0_BIT} << plane;
}

VkImageAspectFlags aspectWithinPlane(VkImageAspectFlags aspect) {
    return aspect == aspectOfPlane(planeOfAspect(aspect)) ? VkImageAspectFlags{VK_IMAGE_ASPECT_COLOR_BIT}
                                                          : aspect;
}

} // namespace reticle::layer
