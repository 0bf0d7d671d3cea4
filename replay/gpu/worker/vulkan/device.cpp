#include "replay/gpu/worker/vulkan/device.h"

#include "replay/gpu/worker/prepare/features.h"

namespace reticle {
namespace {

void addShaderProperties(Abilities& abilities, const VkPhysicalDeviceVulkan12Properties& properties) {
    // Both lists follow the order of Vulkan's bits and members.
    const auto operations = wordsOf("BASIC VOTE ARITHMETIC BALLOT SHUFFLE SHUFFLE_RELATIVE CLUSTERED QUAD");
    for (size_t bit = 0; bit < operations.size(); ++bit)
        if ((abilities.properties11.subgroupSupportedOperations >> bit & 1) != 0)
            abilities.names.insert(fmt::format("VK_SUBGROUP_FEATURE_{}_BIT", operations[bit]));
    const auto* flags = reinterpret_cast<const VkBool32*>(&properties) +
                        offsetof(VkPhysicalDeviceVulkan12Properties, shaderSignedZeroInfNanPreserveFloat16) /
                            sizeof(VkBool32);
    for (const std::string& control :
         wordsOf("SignedZeroInfNanPreserve DenormPreserve DenormFlushToZero RoundingModeRTE RoundingModeRTZ"))
        for (const int bits : {16, 32, 64})
            if (*flags++ != VK_FALSE)
                abilities.names.insert(fmt::format("shader{}Float{}", control, bits));
}

// All but the features.
Abilities abilitiesOf(const VulkanInstance& instance, const vk::raii::PhysicalDevice& physical) {
    const vk::PhysicalDeviceProperties basic = physical.getProperties();
    Abilities abilities{.device = basic.deviceName.data(), .limits = basic.limits};
    for (uint32_t minor = 0; minor <= std::min(VK_API_VERSION_MINOR(basic.apiVersion), 3U); ++minor)
        abilities.names.insert(fmt::format("VK_VERSION_1_{}", minor));
    for (const vk::ExtensionProperties& extension : physical.enumerateDeviceExtensionProperties())
        abilities.names.insert(extension.extensionName.data());
    for (const std::string& extension : instance.extensions())
        abilities.names.insert(extension);

    vk::PhysicalDeviceVulkan13Properties properties13;
    vk::PhysicalDeviceVulkan12Properties properties12{.pNext = abilities.has("VK_VERSION_1_3") ? &properties13
                                                                                               : nullptr};
    vk::PhysicalDeviceVulkan11Properties properties11{.pNext = &properties12};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &properties11};
    physical.getDispatcher()->vkGetPhysicalDeviceProperties2(*physical, &properties);
    abilities.properties11 = properties11;
    abilities.properties13 = properties13;
    addShaderProperties(abilities, properties12);
    return abilities;
}

vk::raii::DeviceMemory allocateOn(const VulkanDevice& device, const vk::MemoryRequirements& needs,
                                  MemoryPlace place, bool isAddressed) {
    const Abilities& abilities = device.abilities;
    const vk::MemoryAllocateFlagsInfo addressed{.flags = vk::MemoryAllocateFlagBits::eDeviceAddress};
    using enum vk::MemoryPropertyFlagBits;
    abilities.requireAtMost(needs.size, abilities.properties11.maxMemoryAllocationSize,
                            "maxMemoryAllocationSize", "a resource");
    const vk::PhysicalDeviceMemoryProperties memory = device.physical.getMemoryProperties();
    const vk::MemoryPropertyFlags least =
        place == MemoryPlace::Host ? eHostVisible | eHostCoherent : vk::MemoryPropertyFlags();
    // The host reads uncached memory a hundred times as slowly.
    for (const vk::MemoryPropertyFlags wanted :
         {least | (place == MemoryPlace::Host ? eHostCached : eDeviceLocal), least})
        for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
            if ((needs.memoryTypeBits >> type & 1) != 0 &&
                (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
                return device.logical.allocateMemory({.pNext = isAddressed ? &addressed : nullptr,
                                                      .allocationSize = needs.size,
                                                      .memoryTypeIndex = type});
    abilities.refuse("a kind of memory", "a resource");
}

} // namespace

VulkanDevice::VulkanDevice(const std::string& name)
    : physical(instance.chooseDevice(name)), abilities(abilitiesOf(instance, physical)) {
    description = {.name = abilities.device,
                   .driver = driverOf(physical),
                   .subgroupSize = abilities.properties11.subgroupSize};
    description.isLavapipe = description.driver.starts_with("lavapipe");

    // Layers that are older than the driver complain about the newer feature structures.
    const std::vector<std::string> notices = instance.takeNotices();
    FeatureChain features(abilities);
    physical.getDispatcher()->vkGetPhysicalDeviceFeatures2(*physical, features.head());
    features.choose(abilities);
    std::vector<const char*> extensions;
    for (const std::string& extension : features.extensions())
        extensions.push_back(extension.c_str());
    const uint32_t family = universalQueueFamily(physical).value();
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queueInfo{
        .queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
    logical = physical.createDevice({.pNext = features.head(),
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queueInfo,
                                     .enabledExtensionCount = countOf(extensions),
                                     .ppEnabledExtensionNames = extensions.data()});
    for (const std::string& notice : instance.takeNotices())
        if (notice.find("based on the Valid Usage documentation for version") == std::string::npos &&
            notice.find("is not supported by this layer") == std::string::npos)
            instance.addNotice(notice);
    for (const std::string& notice : notices)
        instance.addNotice(notice);

    queue = logical.getQueue(family, 0);
    commandPool = logical.createCommandPool(
        {.flags = vk::CommandPoolCreateFlagBits::eTransient, .queueFamilyIndex = family});
    timestampBits = physical.getQueueFamilyProperties()[family].timestampValidBits;
}

vk::raii::DeviceMemory VulkanDevice::allocate(const vk::MemoryRequirements& needs, MemoryPlace place) const {
    return allocateOn(*this, needs, place, false);
}

DeviceBuffer VulkanDevice::makeBuffer(uint64_t size, MemoryPlace place, VkBufferUsageFlags texelUsage) const {
    using enum vk::BufferUsageFlagBits;
    vk::BufferUsageFlags usage = eTransferSrc | eTransferDst | vk::BufferUsageFlags(texelUsage);
    if (place == MemoryPlace::Device)
        usage |= eUniformBuffer | eStorageBuffer | eIndexBuffer | eVertexBuffer | eIndirectBuffer;
    abilities.requireAtMost(size, abilities.properties11.maxMemoryAllocationSize, "maxMemoryAllocationSize",
                            "a resource");
    DeviceBuffer made;
    // In whole words, so that it can be filled.
    made.buffer = logical.createBuffer({.size = std::max<uint64_t>((size + 3) / 4 * 4, 4), .usage = usage});
    made.memory = allocateOn(*this, made.buffer.getMemoryRequirements(), place,
                             static_cast<bool>(usage & eShaderDeviceAddress));
    made.buffer.bindMemory(*made.memory, 0);
    if (place == MemoryPlace::Host)
        made.mapped = {static_cast<std::byte*>(made.memory.mapMemory(0, VK_WHOLE_SIZE)), size};
    return made;
}

vk::raii::CommandBuffer VulkanDevice::beginCommands() const {
    vk::raii::CommandBuffer commands =
        std::move(logical.allocateCommandBuffers({.commandPool = *commandPool, .commandBufferCount = 1})[0]);
    commands.begin({});
    return commands;
}

void VulkanDevice::submit(std::span<const vk::raii::CommandBuffer> commands) const {
    for (const vk::raii::CommandBuffer& buffer : commands)
        queue.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*buffer});
    queue.waitIdle();
}

void VulkanDevice::runNow(const std::function<void(const vk::raii::CommandBuffer&)>& record) const {
    const vk::raii::CommandBuffer commands = beginCommands();
    record(commands);
    const vk::MemoryBarrier toHost{.srcAccessMask = vk::AccessFlagBits::eMemoryWrite,
                                   .dstAccessMask = vk::AccessFlagBits::eHostRead};
    commands.pipelineBarrier(vk::PipelineStageFlagBits::eAllCommands, vk::PipelineStageFlagBits::eHost, {},
                             toHost, {}, {});
    recordFullBarrier(commands);
    commands.end();
    submit({&commands, 1});
}

vk::FormatFeatureFlags VulkanDevice::featuresOf(VkFormat format, FormatUse use) const {
    const vk::FormatProperties properties = physical.getFormatProperties(vk::Format(format));
    return use == FormatUse::Buffer ? properties.bufferFeatures : properties.optimalTilingFeatures;
}

void VulkanDevice::requireFormat(VkFormat format, FormatUse use, vk::FormatFeatureFlags features,
                                 std::string_view user) const {
    const vk::FormatFeatureFlags lacking = features & ~featuresOf(format, use);
    if (lacking)
        abilities.refuse(fmt::format("the format {} for {}", formatInfo(format).name, vk::to_string(lacking)),
                         user);
}

void recordFullBarrier(const vk::raii::CommandBuffer& commands) {
    using enum vk::AccessFlagBits;
    const vk::MemoryBarrier barrier{.srcAccessMask = eMemoryWrite,
                                    .dstAccessMask = eMemoryRead | eMemoryWrite};
    commands.pipelineBarrier(vk::PipelineStageFlagBits::eAllCommands, vk::PipelineStageFlagBits::eAllCommands,
                             {}, barrier, {}, {});
}

} // namespace reticle
