#include "capture/layer/objects/labels.h"

#include "base/text.h"
#include "capture/layer/commands/command_buffer.h"
#include "capture/layer/loader/hooks.h"
#include "capture/layer/objects/render_pass.h"
#include "capture/layer/pipelines/pipeline.h"
#include "capture/layer/queues/queue.h"

namespace reticle::layer {
namespace {

template <class Handle, class Object>
std::shared_ptr<Tracked> findByNumber(const ObjectTable<Handle, Object>& table, uint64_t handle) {
    return table.find(std::bit_cast<Handle>(handle));
}

void setLabel(Device& device, VkObjectType type, uint64_t handle, const char* text) {
    if (const std::shared_ptr<Tracked> object = findObject(device, type, handle)) {
        std::string label = labelFrom(text);
        const std::scoped_lock lock(device.mutex);
        object->label = std::move(label);
    }
}

} // namespace

std::shared_ptr<Tracked> findObject(const Device& device, VkObjectType type, uint64_t handle) {
    switch (type) {
    case VK_OBJECT_TYPE_BUFFER: return findByNumber(device.buffers, handle);
    case VK_OBJECT_TYPE_IMAGE: return findByNumber(device.images, handle);
    case VK_OBJECT_TYPE_IMAGE_VIEW: return findByNumber(device.imageViews, handle);
    case VK_OBJECT_TYPE_SAMPLER: return findByNumber(device.samplers, handle);
    case VK_OBJECT_TYPE_SHADER_MODULE: return findByNumber(device.shaderModules, handle);
    case VK_OBJECT_TYPE_PIPELINE: return findByNumber(device.pipelines, handle);
    case VK_OBJECT_TYPE_DESCRIPTOR_SET: return findByNumber(device.descriptorSets, handle);
    case VK_OBJECT_TYPE_RENDER_PASS: return findByNumber(device.renderPasses, handle);
    case VK_OBJECT_TYPE_FRAMEBUFFER: return findByNumber(device.framebuffers, handle);
    case VK_OBJECT_TYPE_COMMAND_BUFFER: return findByNumber(device.commandBuffers, handle);
    case VK_OBJECT_TYPE_QUERY_POOL: return findByNumber(device.queryPools, handle);
    case VK_OBJECT_TYPE_QUEUE: return findByNumber(device.queueTable, handle);
    case VK_OBJECT_TYPE_SEMAPHORE: return findByNumber(device.semaphores, handle);
    case VK_OBJECT_TYPE_SWAPCHAIN_KHR: return findByNumber(device.swapchains, handle);
    default: return nullptr;
    }
}

std::string labelFrom(const char* text) {
    return labelFrom(std::string_view(text != nullptr ? text : ""));
}

std::string labelFrom(std::string_view bytes) {
    if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; }))
        return std::string(bytes);
    return decodeText(std::as_bytes(std::span(bytes))).text;
}

void addLabelHooks(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkSetDebugUtilsObjectNameEXT), [](Device& device, const auto* info) {
        setLabel(device, info->objectType, info->objectHandle, info->pObjectName);
    });
    // The two enumerations agree on the objects of Vulkan 1.0.
    hooks.after(RETICLE_VK(vkDebugMarkerSetObjectNameEXT), [](Device& device, const auto* info) {
        setLabel(device, static_cast<VkObjectType>(info->objectType), info->object, info->pObjectName);
    });
}

} // namespace reticle::layer
