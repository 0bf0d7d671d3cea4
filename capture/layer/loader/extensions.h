// Which device extensions the application sees, and the features that it enables.
#pragma once

#include <vulkan/vulkan_core.h>

#include <string>
#include <vector>

namespace reticle::layer {

// Whether the layer records what the extension does, or at least notices its use.
bool isKnownExtension(std::string_view name);

// Any other is hidden, unless RETICLE_SHOW_EXTENSIONS names it or is "all".
std::vector<std::string> hiddenExtensionsOf(VkPhysicalDevice physical);
VkResult enumerateShownExtensions(VkPhysicalDevice physical, const char* layer, uint32_t* count,
                                  VkExtensionProperties* properties);
void hideFeatures(VkPhysicalDeviceFeatures2& features);

std::vector<std::string> enabledFeatures(const VkDeviceCreateInfo& info);

} // namespace reticle::layer
