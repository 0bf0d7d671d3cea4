// Reading the pNext chains of Vulkan's structures.
#pragma once

#include <vulkan/vulkan_core.h>

namespace reticle::layer {

// The first structure of that type from `next` on, or null.
template <class Structure = VkBaseInStructure>
const Structure* findInChain(const void* next, uint32_t type) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(next); link != nullptr; link = link->pNext)
        if (static_cast<uint32_t>(link->sType) == type)
            return reinterpret_cast<const Structure*>(link);
    return nullptr;
}

} // namespace reticle::layer
