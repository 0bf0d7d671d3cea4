// The part of an image that one region of a transfer names.
#pragma once

#include "replay/emulated/machine/surface.h"

namespace reticle::emulated {

// The level and layers, with all their texels.
ImageView viewOfLayers(const ResourceMemory& memory, ResourceId image,
                       const VkImageSubresourceLayers& layers);

// The extent in blocks of the format. Layers count as depth, as they do in a Surface.
VkExtent3D extentInBlocks(const Surface& surface, const VkExtent3D& texels, bool isLayered);

// The part that starts at a texel and spans some blocks.
Surface partOfSurface(Surface surface, const VkOffset3D& texel, const VkExtent3D& blocks);

} // namespace reticle::emulated
