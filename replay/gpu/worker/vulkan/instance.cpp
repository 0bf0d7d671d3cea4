#include "replay/gpu/worker/vulkan/instance.h"

#include "base/error.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace reticle {
namespace {

constexpr const char* validationLayer = "VK_LAYER_KHRONOS_validation";
constexpr size_t mostNotices = 100;

VkBool32 onValidationMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                             const VkDebugUtilsMessengerCallbackDataEXT* message, void* instance) {
    static_cast<VulkanInstance*>(instance)->addNotice(message->pMessage);
    return VK_FALSE;
}

// Lavapipe's driverVersion was 1 in older releases, so its text tells more.
std::pair<int, int> mesaVersion(const std::string& driver) {
    std::pair<int, int> version;
    if (const size_t start = driver.find("Mesa "); start != std::string::npos)
        std::sscanf(&driver[start], "Mesa %d.%d", &version.first, &version.second);
    return version;
}

auto preferenceFor(const vk::raii::PhysicalDevice& device) {
    const vk::PhysicalDeviceType type = device.getProperties().deviceType;
    const bool isCpu = type == vk::PhysicalDeviceType::eCpu;
    return std::tuple(type == vk::PhysicalDeviceType::eDiscreteGpu, !isCpu,
                      isCpu ? mesaVersion(driverOf(device)) : std::pair(0, 0));
}

} // namespace

VulkanInstance::VulkanInstance() : context_(loadVulkan()) {
    const char* setting = std::getenv("RETICLE_VALIDATE");
    const bool isAsked = setting != nullptr && setting == std::string_view("1");
    const bool validates =
        isAsked && std::ranges::any_of(context_.enumerateInstanceLayerProperties(), [](const auto& layer) {
            return layer.layerName.data() == std::string_view(validationLayer);
        });
    if (isAsked && !validates)
        addNotice("RETICLE_VALIDATE is set, but the Vulkan validation layers are not installed");

    const vk::ApplicationInfo application{.pApplicationName = "Reticle", .apiVersion = VK_API_VERSION_1_3};
    const char* debugExtension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const auto synchronization = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
    try {
        instance_ = context_.createInstance({.pNext = validates ? &checks : nullptr,
                                             .pApplicationInfo = &application,
                                             .enabledLayerCount = validates ? 1U : 0U,
                                             .ppEnabledLayerNames = &validationLayer,
                                             .enabledExtensionCount = validates ? 1U : 0U,
                                             .ppEnabledExtensionNames = &debugExtension});
    } catch (const vk::SystemError& error) {
        fail("no-gpu", "there is no working Vulkan driver ({})", error.what());
    }
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    if (validates)
        messenger_ = instance_.createDebugUtilsMessengerEXT(
            {.messageSeverity = Severity::eWarning | Severity::eError,
             .messageType = vk::DebugUtilsMessageTypeFlagBitsEXT::eValidation,
             .pfnUserCallback = onValidationMessage,
             .pUserData = this});
}

std::vector<vk::raii::PhysicalDevice> VulkanInstance::devices() const {
    try {
        return instance_.enumeratePhysicalDevices();
    } catch (const vk::SystemError& error) {
        fail("no-gpu", "no Vulkan driver found a device ({})", error.what());
    }
}

vk::raii::PhysicalDevice VulkanInstance::chooseDevice(const std::string& name) const {
    const std::vector<vk::raii::PhysicalDevice> all = devices();
    const vk::raii::PhysicalDevice* best = nullptr;
    std::string names;
    for (const vk::raii::PhysicalDevice& device : all) {
        if (!canRunFrames(device))
            continue;
        const vk::PhysicalDeviceProperties properties = device.getProperties();
        const std::string fullName = fmt::format("{} [{}]", properties.deviceName.data(), driverOf(device));
        names += (names.empty() ? "" : "; ") + fullName;
        if (::strcasestr(fullName.c_str(), name.c_str()) != nullptr &&
            (best == nullptr || preferenceFor(device) > preferenceFor(*best)))
            best = &device;
    }
    if (names.empty())
        fail("no-gpu", "there is no device with Vulkan 1.2 or later");
    if (best == nullptr)
        fail("no-such-device", "no device has '{}' in its name; there is {}", name, names);
    return {instance_, **best};
}

std::vector<std::string> VulkanInstance::extensions() const {
    std::vector<std::string> names;
    for (const vk::ExtensionProperties& extension : context_.enumerateInstanceExtensionProperties())
        names.emplace_back(extension.extensionName.data());
    return names;
}

void VulkanInstance::addNotice(const std::string& notice) {
    const std::scoped_lock lock(noticesLock_);
    if (notices_.size() < mostNotices && std::ranges::find(notices_, notice) == notices_.end())
        notices_.push_back(notice);
}

std::vector<std::string> VulkanInstance::takeNotices() {
    const std::scoped_lock lock(noticesLock_);
    return std::exchange(notices_, {});
}

vk::raii::Context loadVulkan() {
    try {
        return {};
    } catch (const std::runtime_error&) {
        fail("no-gpu", "the Vulkan loader (libvulkan.so.1) is not installed");
    }
}

bool canRunFrames(const vk::raii::PhysicalDevice& device) {
    return device.getProperties().apiVersion >= VK_API_VERSION_1_2 && universalQueueFamily(device);
}

std::string driverOf(const vk::raii::PhysicalDevice& device) {
    const auto driver =
        device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceDriverProperties>()
            .get<vk::PhysicalDeviceDriverProperties>();
    // It calls itself llvmpipe, after its OpenGL sibling.
    const bool isLavapipe = driver.driverID == vk::DriverId::eMesaLlvmpipe;
    return fmt::format("{} {}", isLavapipe ? "lavapipe" : driver.driverName.data(), driver.driverInfo.data());
}

std::optional<uint32_t> universalQueueFamily(const vk::raii::PhysicalDevice& device) {
    const vk::QueueFlags wanted = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
    const std::vector<vk::QueueFamilyProperties> families = device.getQueueFamilyProperties();
    for (uint32_t i = 0; i < families.size(); ++i)
        if ((families[i].queueFlags & wanted) == wanted)
            return i;
    return std::nullopt;
}

} // namespace reticle
