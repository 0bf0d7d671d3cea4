// Asks for every feature that a device has and a frame could use.
#pragma once

#include "replay/gpu/worker/prepare/abilities.h"

namespace reticle {

// A chain of Vulkan's feature structures, which all have one shape: a type, a link and a row of booleans.
class FeatureChain {
public:
    // `abilities` names the device's versions and extensions so far.
    explicit FeatureChain(const Abilities& abilities);
    FeatureChain(const FeatureChain&) = delete;
    FeatureChain& operator=(const FeatureChain&) = delete;

    // For the driver to fill in, and then for VkDeviceCreateInfo.
    VkPhysicalDeviceFeatures2* head() { return reinterpret_cast<VkPhysicalDeviceFeatures2*>(links_.data()); }
    // Once it is filled in: settles what to enable, and adds that to `abilities`.
    void choose(Abilities& abilities);

    const std::vector<std::string>& extensions() const { return extensions_; }

private:
    struct Link {
        uint32_t type = 0;
        void* next = nullptr;
        std::array<VkBool32, 56> values{};
        std::string_view members;
    };

    std::vector<Link> links_;
    std::vector<std::string> extensions_;
};

} // namespace reticle
