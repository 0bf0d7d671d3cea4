// A headless Vulkan 1.3 program on lavapipe, with short ways to make the usual objects. They last as long as
// it does. Every image is in the general layout unless a test changes that.
#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace reticle::vulkan_test {

constexpr const char* captureLayer = "VK_LAYER_RETICLE_capture";
constexpr const char* standInLayer = "VK_LAYER_RETICLE_stand_in";
constexpr const char* validationLayer = "VK_LAYER_KHRONOS_validation";

// Of an image, by default.
constexpr uint32_t side = 8;
constexpr VkRect2D wholeArea{{}, {side, side}};

// Throws unless the call succeeded.
void check(VkResult result);

struct Buffer {
    std::string name;
    VkBuffer handle = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    std::span<uint32_t> words; // Mapped.
};

struct Image {
    VkImage handle = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkImageAspectFlags aspects = 0;
};

struct ImageOptions {
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    uint32_t levels = 1;
    uint32_t layers = 1;
    bool isLinear = false; // It is then left preinitialized.
    VkExtent2D extent = wholeArea.extent;
};

// Change what it holds, then make the pipeline. By default it draws triangles into one RGBA8 attachment.
struct PipelineOptions {
    // Covers the viewport.
    std::string vertex = "void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 "
                         "? 3 : -1, 0.5, 1); }";
    std::string fragment;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    std::vector<VkDynamicState> dynamic;
    std::vector<VkFormat> colors{VK_FORMAT_R8G8B8A8_UNORM};
    VkFormat depthStencil = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkRenderPass renderPass = VK_NULL_HANDLE;
    uint32_t subpass = 0;
    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    bool adds = false;       // Blends by adding.
    bool testsDepth = false; // With "less", and writes it.
    std::function<void(VkGraphicsPipelineCreateInfo&)> change;
};

using Commands = std::function<void(VkCommandBuffer)>;

class Program {
public:
    // It enables every core feature, and those of `extensions` that the device shows.
    explicit Program(const std::vector<const char*>& layers, const std::vector<const char*>& extensions = {},
                     void* moreFeatures = nullptr);
    Program(const Program&) = delete;
    ~Program();

    bool shows(std::string_view extension) const;
    template <class Function>
    Function function(const char* name) const {
        return reinterpret_cast<Function>(vkGetDeviceProcAddr(device, name));
    }
    template <class Info, class Object>
    Object make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Object*),
                void (*destroy)(VkDevice, Object, const VkAllocationCallbacks*),
                const std::type_identity_t<Info>& info) {
        Object object = VK_NULL_HANDLE;
        check(create(device, &info, nullptr, &object));
        cleanups_.emplace_back([=, this] { destroy(device, object, nullptr); });
        return object;
    }
    void label(VkObjectType type, const void* object, const std::string& text) const;

    // Of a type that can be mapped, if one of those is.
    VkDeviceMemory allocate(VkDeviceSize size, uint32_t types = UINT32_MAX);
    // It has no transfer source usage, unless `moreUsage` gives it. Given `alias`, it lies in that one's
    // memory.
    Buffer buffer(const std::string& name, const std::vector<uint32_t>& words,
                  VkBufferUsageFlags moreUsage = 0, const Buffer* alias = nullptr);
    Buffer pixels(const std::string& name, uint32_t layers = 1) {
        return buffer(name, std::vector<uint32_t>(side * side * layers));
    }
    Image image(const std::string& name, const ImageOptions& options = {});
    VkSampler sampler(VkSamplerAddressMode address = VK_SAMPLER_ADDRESS_MODE_REPEAT);
    VkSemaphore timeline();

    VkDescriptorSetLayout setLayout(const std::vector<VkDescriptorSetLayoutBinding>& bindings,
                                    VkDescriptorSetLayoutCreateFlags flags = 0, const void* next = nullptr);
    // With 64 bytes of push constants for all stages.
    VkPipelineLayout layout(const std::vector<VkDescriptorSetLayout>& sets = {});
    VkDescriptorSet set(VkDescriptorSetLayout layout, const void* next = nullptr);
    void write(VkDescriptorSet set, uint32_t binding, VkDescriptorType type,
               const VkDescriptorBufferInfo& buffer, uint32_t element = 0) const;
    void write(VkDescriptorSet set, uint32_t binding, VkDescriptorType type, const Image& image,
               VkSampler sampler = VK_NULL_HANDLE) const;

    static std::vector<uint32_t> compile(VkShaderStageFlagBits stage, const std::string& text);
    VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits stage, const std::string& text);
    VkPipeline compute(const VkComputePipelineCreateInfo& info);
    VkPipeline compute(const std::string& text, VkPipelineLayout layout,
                       const VkSpecializationInfo* constants = nullptr);
    VkPipeline graphics(const PipelineOptions& options);

    // Each has a pool of its own, so any thread may then record it.
    VkCommandBuffer commandBuffer(VkCommandBufferLevel level = VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    // A primary one starts and ends with a full barrier.
    static VkCommandBuffer record(VkCommandBuffer buffer, const Commands& commands,
                                  const VkCommandBufferInheritanceInfo* inherited = nullptr);
    void submitAndWait(VkCommandBuffer buffer) const;
    void run(const Commands& commands) { submitAndWait(record(commandBuffer(), commands)); }

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    bool hasHeadlessSurfaces = false;
    std::vector<std::string> complaints; // The validation layer's warnings and errors.

private:
    void makeInstance(const std::vector<const char*>& layers);

    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> cleanups_;
};

void barrier(VkCommandBuffer commands);
void changeLayout(VkCommandBuffer commands, const Image& image, VkImageLayout from, VkImageLayout to);
// After a barrier.
void copyToBuffer(VkCommandBuffer commands, const Image& image, const Buffer& buffer, uint32_t layers = 1);
VkRenderingAttachmentInfo attachment(const Image& image, VkAttachmentLoadOp load, VkClearValue clear = {});
void beginRendering(VkCommandBuffer commands, const std::vector<VkRenderingAttachmentInfo>& colors,
                    const VkRenderingAttachmentInfo* depthStencil = nullptr, VkRenderingFlags flags = 0,
                    const VkRect2D& area = wholeArea);

template <class Values>
void push(VkCommandBuffer commands, VkPipelineLayout layout, const Values& values) {
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_ALL, 0, sizeof values, &values);
}

} // namespace reticle::vulkan_test
