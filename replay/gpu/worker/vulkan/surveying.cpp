#include "replay/gpu/worker/vulkan/surveying.h"

#include "base/error.h"
#include "replay/gpu/worker/vulkan/instance.h"

#include <link.h>

namespace reticle {
namespace {

std::string textOfVersion(uint32_t version) {
    return fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                       VK_API_VERSION_PATCH(version));
}

const char* textOfDeviceType(vk::PhysicalDeviceType type) {
    switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu: return "discrete GPU";
    case vk::PhysicalDeviceType::eIntegratedGpu: return "integrated GPU";
    case vk::PhysicalDeviceType::eVirtualGpu: return "virtual GPU";
    case vk::PhysicalDeviceType::eCpu: return "CPU";
    default: return "other";
    }
}

std::vector<std::string> loadedLibraries() {
    std::vector<std::string> paths;
    ::dl_iterate_phdr(
        [](dl_phdr_info* library, size_t /*size*/, void* list) {
            static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
            return 0;
        },
        &paths);
    return paths;
}

} // namespace

VulkanSurvey surveyThisProcess() {
    VulkanSurvey survey;
    try {
        const vk::raii::Context loader = loadVulkan();
        const bool tellsVersion = loader.getDispatcher()->vkEnumerateInstanceVersion != nullptr;
        survey.loaderVersion =
            textOfVersion(tellsVersion ? loader.enumerateInstanceVersion() : VK_API_VERSION_1_0);
        const VulkanInstance instance;
        survey.libraries = loadedLibraries();
        const std::vector<vk::raii::PhysicalDevice> devices = instance.devices();
        for (const vk::raii::PhysicalDevice& device : devices) {
            const vk::PhysicalDeviceProperties properties = device.getProperties();
            survey.devices.push_back({properties.deviceName.data(), textOfDeviceType(properties.deviceType),
                                      driverOf(device), textOfVersion(properties.apiVersion),
                                      canRunFrames(device)});
        }
        const vk::raii::PhysicalDevice chosen = instance.chooseDevice("");
        for (size_t index = 0; index < devices.size(); ++index)
            survey.devices[index].isDefault = *devices[index] == *chosen;
    } catch (const Error& error) {
        survey.failure = error.what();
    }
    return survey;
}

} // namespace reticle
