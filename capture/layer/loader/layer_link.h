// What the loader tells a layer when an instance or a device is created.
#pragma once

#include "capture/layer/loader/chain.h"

#include <vulkan/vk_layer.h>

namespace reticle::layer {

// It is not const, since each layer moves the link on for the next.
template <class Info>
Info* loaderInfo(const void* next, VkStructureType type, VkLayerFunction function) {
    const Info* info = findInChain<Info>(next, type);
    while (info != nullptr && info->function != function)
        info = findInChain<Info>(info->pNext, type);
    return const_cast<Info*>(info);
}

} // namespace reticle::layer
