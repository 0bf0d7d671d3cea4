// The names that an application gives to its objects.
#pragma once

#include "capture/layer/objects/device.h"

namespace reticle::layer {

// Null for a kind of object that the layer does not follow.
std::shared_ptr<Tracked> findObject(const Device& device, VkObjectType type, uint64_t handle);

// As UTF-8, which is all that a trace holds. Null gives an empty label.
std::string labelFrom(const char* text);
std::string labelFrom(std::string_view bytes);

} // namespace reticle::layer
