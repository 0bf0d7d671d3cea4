#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/extensions.h"
#include "capture/layer/loader/newer_vulkan.h"
#include "frame/encoding/feature_names.h"

#include <algorithm>

namespace reticle::layer {
namespace {

struct NamedFeatures {
    uint32_t structureType;
    std::string_view names;
};

constexpr NamedFeatures namedFeatures[] = {
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, vulkan10FeatureNames},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, vulkan11FeatureNames},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, vulkan12FeatureNames},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, vulkan13FeatureNames},
    {newer::vulkan14FeaturesType,
     "globalPriorityQuery shaderSubgroupRotate shaderSubgroupRotateClustered shaderFloatControls2 "
     "shaderExpectAssume rectangularLines bresenhamLines smoothLines stippledRectangularLines "
     "stippledBresenhamLines stippledSmoothLines vertexAttributeInstanceRateDivisor "
     "vertexAttributeInstanceRateZeroDivisor indexTypeUint8 dynamicRenderingLocalRead maintenance5 "
     "maintenance6 pipelineProtectedAccess pipelineRobustness hostImageCopy pushDescriptor"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGELESS_FRAMEBUFFER_FEATURES, "imagelessFramebuffer"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, "dynamicRendering"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES, "synchronization2"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, "timelineSemaphore"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES, "bufferDeviceAddress"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES, "shaderFloat16 shaderInt8"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT,
     "robustBufferAccess2 robustImageAccess2 nullDescriptor"},
};

void addEnabled(std::vector<std::string>& enabled, std::string_view names, const void* structure) {
    const auto* value = static_cast<const VkBool32*>(structure);
    for (size_t start = 0; start < names.size(); ++value) {
        const size_t end = std::min(names.find(' ', start), names.size());
        if (*value != VK_FALSE)
            enabled.emplace_back(names.substr(start, end - start));
        start = end + 1;
    }
}

} // namespace

std::vector<std::string> enabledFeatures(const VkDeviceCreateInfo& info) {
    std::vector<std::string> enabled;
    if (info.pEnabledFeatures != nullptr)
        addEnabled(enabled, vulkan10FeatureNames, info.pEnabledFeatures);
    for (const NamedFeatures& features : namedFeatures)
        if (const VkBaseInStructure* header = findInChain(info.pNext, features.structureType))
            addEnabled(enabled, features.names, header + 1);
    return enabled;
}

} // namespace reticle::layer
