// What the calls that hand work to a queue share.
#pragma once

#include "capture/layer/objects/device.h"

namespace reticle::layer {

// Releases the batches that something outside Vulkan has let run. It needs Device::mutex.
void catchUp(Device& device) noexcept;

} // namespace reticle::layer
