#include "tests/support/vulkan/program.h"

#include "frame/extents.h"
#include "frontend/glsl/compile.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>

namespace reticle::vulkan_test {
namespace {

uint32_t sizeOf(const auto& list) {
    return static_cast<uint32_t>(list.size());
}

VkBool32 noteComplaint(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                       const VkDebugUtilsMessengerCallbackDataEXT* message, void* complaints) {
    static_cast<std::vector<std::string>*>(complaints)->emplace_back(message->pMessage);
    return VK_FALSE;
}

VkPhysicalDevice newestLavapipe(VkInstance instance) {
    uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(instance, &count, nullptr));
    std::vector<VkPhysicalDevice> devices(count);
    check(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
    return std::ranges::max(devices, {}, [](VkPhysicalDevice device) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(device, &properties);
        return std::pair(properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU, properties.apiVersion);
    });
}

} // namespace

void check(VkResult result) {
    if (result != VK_SUCCESS)
        throw std::runtime_error("Vulkan error " + std::to_string(result));
}

void Program::makeInstance(const std::vector<const char*>& layers) {
    ::setenv("VK_ADD_LAYER_PATH", LAYER_FOLDERS, 1);
    if (!std::string_view(EXTRA_DRIVERS).empty())
        ::setenv("VK_ADD_DRIVER_FILES", EXTRA_DRIVERS, 1);
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_3};
    std::vector<const char*> extensions{"VK_EXT_debug_utils", "VK_KHR_surface", "VK_EXT_headless_surface"};
    VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              nullptr,
                              0,
                              &application,
                              sizeOf(layers),
                              layers.data(),
                              sizeOf(extensions),
                              extensions.data()};
    // RenderDoc cannot replay a program that asked for them.
    hasHeadlessSurfaces = std::getenv("ENABLE_VULKAN_RENDERDOC_CAPTURE") == nullptr &&
                          vkCreateInstance(&info, nullptr, &instance) == VK_SUCCESS;
    info.enabledExtensionCount = 1;
    if (!hasHeadlessSurfaces)
        check(vkCreateInstance(&info, nullptr, &instance));
    physical = newestLavapipe(instance);
    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        nullptr,
        0,
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        noteComplaint,
        &complaints};
    check(reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(vkGetInstanceProcAddr(
        instance, "vkCreateDebugUtilsMessengerEXT"))(instance, &messenger, nullptr, &messenger_));
}

Program::Program(const std::vector<const char*>& layers, const std::vector<const char*>& extensions,
                 void* moreFeatures) {
    makeInstance(layers);
    std::vector<const char*> shown = extensions;
    std::erase_if(shown, [&](const char* name) { return !shows(name); });
    VkPhysicalDeviceVulkan13Features features13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                shown == extensions ? moreFeatures : nullptr};
    features12.pNext = &features13;
    VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                                &features12};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    const VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  &features,
                                  0,
                                  1,
                                  &queues,
                                  0,
                                  nullptr,
                                  sizeOf(shown),
                                  shown.data()};
    check(vkCreateDevice(physical, &info, nullptr, &device));
    features12.pNext = nullptr;
    vkGetDeviceQueue(device, 0, 0, &queue);
}

Program::~Program() {
    vkDeviceWaitIdle(device);
    for (; !cleanups_.empty(); cleanups_.pop_back())
        cleanups_.back()();
    vkDestroyDevice(device, nullptr);
    reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger_, nullptr);
    vkDestroyInstance(instance, nullptr);
}

bool Program::shows(std::string_view extension) const {
    uint32_t count = 0;
    check(vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr));
    std::vector<VkExtensionProperties> all(count);
    check(vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, all.data()));
    return std::ranges::any_of(all, [&](const auto& each) { return each.extensionName == extension; });
}

void Program::label(VkObjectType type, const void* object, const std::string& text) const {
    const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr,
                                             type, reinterpret_cast<uint64_t>(object), text.c_str()};
    check(function<PFN_vkSetDebugUtilsObjectNameEXT>("vkSetDebugUtilsObjectNameEXT")(device, &info));
}

VkDeviceMemory Program::allocate(VkDeviceSize size, uint32_t types) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    uint32_t mappable = 0;
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
        if ((memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0)
            mappable |= types & 1U << type;
    const auto type = static_cast<uint32_t>(std::countr_zero(mappable != 0 ? mappable : types));
    const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                          VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    return make(vkAllocateMemory, vkFreeMemory, {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, size, type});
}

Buffer Program::buffer(const std::string& name, const std::vector<uint32_t>& words,
                       VkBufferUsageFlags moreUsage, const Buffer* alias) {
    constexpr VkBufferUsageFlags usual =
        VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    Buffer made{
        name, make(vkCreateBuffer, vkDestroyBuffer,
                   {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, words.size() * 4, usual | moreUsage})};
    label(VK_OBJECT_TYPE_BUFFER, made.handle, name);
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device, made.handle, &needs);
    // It does not start its memory, so that an offset that is forgotten shows.
    constexpr VkDeviceSize offset = 256;
    made.memory = alias != nullptr ? alias->memory : allocate(offset + needs.size, needs.memoryTypeBits);
    check(vkBindBufferMemory(device, made.handle, made.memory, offset));
    void* mapped = alias != nullptr ? alias->words.data() : nullptr;
    if (alias == nullptr)
        check(vkMapMemory(device, made.memory, offset, VK_WHOLE_SIZE, 0, &mapped));
    made.words = {static_cast<uint32_t*>(mapped), words.size()};
    std::ranges::copy(words, made.words.begin());
    return made;
}

Image Program::image(const std::string& name, const ImageOptions& options) {
    Image made{.aspects = aspectsOf(options.format)};
    made.handle = make(
        vkCreateImage, vkDestroyImage,
        {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
         .imageType = VK_IMAGE_TYPE_2D,
         .format = options.format,
         .extent = {options.extent.width, options.extent.height, 1},
         .mipLevels = options.levels,
         .arrayLayers = options.layers,
         .samples = options.samples,
         .tiling = options.isLinear ? VK_IMAGE_TILING_LINEAR : VK_IMAGE_TILING_OPTIMAL,
         .usage = options.usage,
         .initialLayout = options.isLinear ? VK_IMAGE_LAYOUT_PREINITIALIZED : VK_IMAGE_LAYOUT_UNDEFINED});
    label(VK_OBJECT_TYPE_IMAGE, made.handle, name);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, made.handle, &needs);
    made.memory = allocate(needs.size, needs.memoryTypeBits);
    check(vkBindImageMemory(device, made.handle, made.memory, 0));
    if ((options.usage & ~(VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)) != 0)
        made.view = make(vkCreateImageView, vkDestroyImageView,
                         {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          nullptr,
                          0,
                          made.handle,
                          options.layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                          options.format,
                          {},
                          {made.aspects, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}});
    if (!options.isLinear)
        run([&](VkCommandBuffer commands) {
            changeLayout(commands, made, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
        });
    return made;
}

VkSampler Program::sampler(VkSamplerAddressMode address) {
    return make(vkCreateSampler, vkDestroySampler,
                {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                 .addressModeU = address,
                 .addressModeV = address,
                 .maxLod = VK_LOD_CLAMP_NONE});
}

VkSemaphore Program::timeline() {
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE};
    return make(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type});
}

VkDescriptorSetLayout Program::setLayout(const std::vector<VkDescriptorSetLayoutBinding>& bindings,
                                         VkDescriptorSetLayoutCreateFlags flags, const void* next) {
    return make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, next, flags, sizeOf(bindings),
                 bindings.data()});
}

VkPipelineLayout Program::layout(const std::vector<VkDescriptorSetLayout>& sets) {
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, 64};
    return make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, sizeOf(sets), sets.data(), 1,
                 &constants});
}

VkDescriptorSet Program::set(VkDescriptorSetLayout layout, const void* next) {
    constexpr uint32_t room = 8192;
    std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK, room}};
    for (int type = 0; type <= VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT; ++type)
        sizes.push_back({static_cast<VkDescriptorType>(type), room});
    const VkDescriptorPoolInlineUniformBlockCreateInfo blocks{
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_INLINE_UNIFORM_BLOCK_CREATE_INFO, nullptr, 1};
    const VkDescriptorPoolCreateFlags flags =
        next != nullptr ? VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT : 0;
    VkDescriptorPool pool =
        make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
             {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, &blocks, flags, 1, sizeOf(sizes), sizes.data()});
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, next, pool, 1,
                                           &layout};
    VkDescriptorSet made = VK_NULL_HANDLE;
    check(vkAllocateDescriptorSets(device, &info, &made));
    return made;
}

void Program::write(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
                    const VkDescriptorBufferInfo& buffer, uint32_t element) const {
    const VkWriteDescriptorSet update{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding, element, 1, type, nullptr, &buffer};
    vkUpdateDescriptorSets(device, 1, &update, 0, nullptr);
}

void Program::write(VkDescriptorSet set, uint32_t binding, VkDescriptorType type, const Image& image,
                    VkSampler sampler) const {
    const VkDescriptorImageInfo info{sampler, image.view, VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet update{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, binding, 0, 1, type, &info};
    vkUpdateDescriptorSets(device, 1, &update, 0, nullptr);
}

std::vector<uint32_t> Program::compile(VkShaderStageFlagBits stage, const std::string& text) {
    const CompileRequest request{
        .source = {.name = "test.glsl", .text = "#version 460\n" + text}, .stage = stage, .generated = true};
    const Blob spirv = compileGlsl(request, {}).shader.spirv;
    return {spirv.as<uint32_t>().begin(), spirv.as<uint32_t>().end()};
}

VkPipelineShaderStageCreateInfo Program::stage(VkShaderStageFlagBits stage, const std::string& text) {
    const std::vector<uint32_t> code = compile(stage, text);
    VkShaderModule module =
        make(vkCreateShaderModule, vkDestroyShaderModule,
             {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size() * 4, code.data()});
    return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, module, "main"};
}

VkPipeline Program::compute(const VkComputePipelineCreateInfo& info) {
    VkPipeline made = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &made));
    cleanups_.emplace_back([=, this] { vkDestroyPipeline(device, made, nullptr); });
    return made;
}

VkPipeline Program::compute(const std::string& text, VkPipelineLayout layout,
                            const VkSpecializationInfo* constants) {
    VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0,
                                     stage(VK_SHADER_STAGE_COMPUTE_BIT, text), layout};
    info.stage.pSpecializationInfo = constants;
    return compute(info);
}

VkPipeline Program::graphics(const PipelineOptions& options) {
    const VkPipelineShaderStageCreateInfo stages[] = {stage(VK_SHADER_STAGE_VERTEX_BIT, options.vertex),
                                                      stage(VK_SHADER_STAGE_FRAGMENT_BIT, options.fragment)};
    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        nullptr,
        0,
        sizeOf(options.bindings),
        options.bindings.data(),
        sizeOf(options.attributes),
        options.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0,
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, side, side, 0, 1};
    const VkPipelineViewportStateCreateInfo viewports{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &wholeArea};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0, options.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        nullptr,
        0,
        options.testsDepth,
        options.testsDepth,
        VK_COMPARE_OP_LESS};
    constexpr VkBlendFactor one = VK_BLEND_FACTOR_ONE;
    const std::vector blends(options.colors.size(),
                             VkPipelineColorBlendAttachmentState{options.adds, one, one, VK_BLEND_OP_ADD, one,
                                                                 one, VK_BLEND_OP_ADD, 0xF});
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = sizeOf(blends),
        .pAttachments = blends.data()};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   nullptr, 0, sizeOf(options.dynamic),
                                                   options.dynamic.data()};
    const VkPipelineRenderingCreateInfo formats{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                nullptr,
                                                0,
                                                sizeOf(options.colors),
                                                options.colors.data(),
                                                options.depthStencil,
                                                options.depthStencil};
    VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                      options.renderPass == VK_NULL_HANDLE ? &formats : nullptr,
                                      0,
                                      2,
                                      stages,
                                      &input,
                                      &assembly,
                                      nullptr,
                                      &viewports,
                                      &raster,
                                      &samples,
                                      &depth,
                                      &blend,
                                      &dynamic,
                                      options.layout,
                                      options.renderPass,
                                      options.subpass};
    if (options.change)
        options.change(info);
    VkPipeline made = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &made));
    cleanups_.emplace_back([=, this] { vkDestroyPipeline(device, made, nullptr); });
    return made;
}

VkCommandBuffer Program::commandBuffer(VkCommandBufferLevel level) {
    VkCommandPool pool = make(vkCreateCommandPool, vkDestroyCommandPool,
                              {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                               VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT});
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                           level, 1};
    VkCommandBuffer made = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(device, &info, &made));
    return made;
}

VkCommandBuffer Program::record(VkCommandBuffer buffer, const Commands& commands,
                                const VkCommandBufferInheritanceInfo* inherited) {
    const VkCommandBufferUsageFlags flags =
        inherited != nullptr ? VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT : 0;
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr, flags,
                                        inherited};
    check(vkBeginCommandBuffer(buffer, &info));
    if (inherited == nullptr)
        barrier(buffer);
    commands(buffer);
    if (inherited == nullptr)
        barrier(buffer);
    check(vkEndCommandBuffer(buffer));
    return buffer;
}

void Program::submitAndWait(VkCommandBuffer buffer) const {
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer};
    check(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));
}

void barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                              VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         1, &all, 0, nullptr, 0, nullptr);
}

void changeLayout(VkCommandBuffer commands, const Image& image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier2 change{
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        nullptr,
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        VK_ACCESS_2_MEMORY_WRITE_BIT,
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
        from,
        to,
        VK_QUEUE_FAMILY_IGNORED,
        VK_QUEUE_FAMILY_IGNORED,
        image.handle,
        {image.aspects, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                .imageMemoryBarrierCount = 1,
                                .pImageMemoryBarriers = &change};
    vkCmdPipelineBarrier2(commands, &info);
}

void copyToBuffer(VkCommandBuffer commands, const Image& image, const Buffer& buffer, uint32_t layers) {
    barrier(commands);
    const VkBufferImageCopy region{.imageSubresource = {image.aspects, 0, 0, layers},
                                   .imageExtent = {side, side, 1}};
    vkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, buffer.handle, 1, &region);
}

VkRenderingAttachmentInfo attachment(const Image& image, VkAttachmentLoadOp load, VkClearValue clear) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.view,
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
            .loadOp = load,
            .clearValue = clear};
}

void beginRendering(VkCommandBuffer commands, const std::vector<VkRenderingAttachmentInfo>& colors,
                    const VkRenderingAttachmentInfo* depthStencil, VkRenderingFlags flags,
                    const VkRect2D& area) {
    const VkRenderingInfo info{VK_STRUCTURE_TYPE_RENDERING_INFO,
                               nullptr,
                               flags,
                               area,
                               1,
                               0,
                               sizeOf(colors),
                               colors.data(),
                               depthStencil,
                               depthStencil};
    vkCmdBeginRendering(commands, &info);
}

} // namespace reticle::vulkan_test
