// What a device can do, by name, so that a frame that asks for more is refused before the driver sees it.
#pragma once

#include "frame/frame.h"

#include <set>
#include <string_view>

namespace reticle {

std::vector<std::string> wordsOf(std::string_view text);

struct Abilities {
    std::string device;
    // Features and properties by their member's name, extensions, and versions such as "VK_VERSION_1_3".
    std::set<std::string> names;
    VkPhysicalDeviceLimits limits{};
    VkPhysicalDeviceVulkan11Properties properties11{};
    VkPhysicalDeviceVulkan13Properties properties13{};

    bool has(const std::string& name) const { return names.contains(name); }

    // These fail with "unsupported". `anyOf` is names between spaces.
    void require(std::string_view anyOf, std::string_view user) const;
    void requireAtMost(uint64_t wanted, uint64_t limit, std::string_view limitName,
                       std::string_view user) const;
    [[noreturn]] void refuse(std::string_view what, std::string_view user) const;
};

void requireDeviceNeeds(const Abilities& abilities, const DeviceNeeds& needs);
void requireFixedFunctions(const Abilities& abilities, const Pipeline& pipeline);

// "pipeline 'shadow'", or "a pipeline" when it has no label.
std::string nameForMessage(std::string_view kind, const std::string& label);

} // namespace reticle
