// Lets a frame's shaders follow its device addresses, wherever this device has put its buffers.
#pragma once

#include "replay/gpu/worker/addresses/relocation.h"
#include "replay/gpu/worker/vulkan/resources.h"

namespace reticle {

class DeviceAddressSpace {
public:
    explicit DeviceAddressSpace(const VulkanDevice& device) : device_(device) {}

    // The frame to run in place of the one that `resources` has adopted. It lasts until the next call.
    const Frame& adopt(const Frame& frame, const DeviceResources& resources);

private:
    uint64_t addressOf(vk::Buffer buffer) const;
    std::vector<AddressSpan> spansOf(const Frame& frame, const DeviceResources& resources) const;
    void store(std::vector<AddressSpan> spans);

    const VulkanDevice& device_;
    DeviceBuffer buffer_;
    AddressTable table_;
    std::map<uint64_t, Blob> modules_; // By the original's identity. Kept, so that their pipelines are too.
    Frame translated_;
};

} // namespace reticle
