// Arguments as the list of API calls shows them.
#pragma once

#include "capture/layer/objects/labels.h"

namespace reticle::layer {

template <class Value>
constexpr VkObjectType objectTypeOf = VK_OBJECT_TYPE_UNKNOWN;

#define RETICLE_OBJECT_TYPE(Handle, name)                                                                    \
    template <>                                                                                              \
    inline constexpr VkObjectType objectTypeOf<Handle> = VK_OBJECT_TYPE_##name;
RETICLE_OBJECT_TYPE(VkBuffer, BUFFER)
RETICLE_OBJECT_TYPE(VkImage, IMAGE)
RETICLE_OBJECT_TYPE(VkPipeline, PIPELINE)
RETICLE_OBJECT_TYPE(VkDescriptorSet, DESCRIPTOR_SET)
RETICLE_OBJECT_TYPE(VkRenderPass, RENDER_PASS)
RETICLE_OBJECT_TYPE(VkFramebuffer, FRAMEBUFFER)
RETICLE_OBJECT_TYPE(VkCommandBuffer, COMMAND_BUFFER)
RETICLE_OBJECT_TYPE(VkQueryPool, QUERY_POOL)
#undef RETICLE_OBJECT_TYPE

std::string objectText(const Device& device, VkObjectType type, uint64_t handle);
std::string valueText(float number);
std::string valueText(std::string_view label);
std::string valueText(const VkRect2D& rect);
std::string valueText(const VkViewport& viewport);
std::string valueText(const VkBufferCopy& region);
std::string valueText(const VkColorBlendEquationEXT& equation);

template <class Value>
std::string argumentText(const Device& device, const Value& value) {
    if constexpr (objectTypeOf<Value> != VK_OBJECT_TYPE_UNKNOWN)
        return objectText(device, objectTypeOf<Value>, reinterpret_cast<uintptr_t>(value));
    else if constexpr (std::is_pointer_v<Value>)
        return {};
    else if constexpr (std::is_same_v<Value, uint64_t>)
        return value == VK_WHOLE_SIZE ? "VK_WHOLE_SIZE" : std::to_string(value);
    else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>)
        return std::to_string(static_cast<int64_t>(value));
    else
        return valueText(value);
}

template <class Item>
std::string argumentText(const Device& device, std::span<Item> items) {
    constexpr size_t mostListed = 16;
    std::string text = "[";
    for (size_t i = 0; i < std::min(items.size(), mostListed); ++i)
        text += (i == 0 ? "" : ", ") + argumentText(device, items[i]);
    return text + (items.size() > mostListed ? ", ...]" : "]");
}

// "a: 1, b: 2", for as many values as `names` ("a, b") has names.
std::string argumentList(std::string_view names, std::initializer_list<std::string> values);

} // namespace reticle::layer
