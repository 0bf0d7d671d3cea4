#include "capture/layer/flatten/call_text.h"

namespace reticle::layer {

std::string objectText(const Device& device, VkObjectType type, uint64_t handle) {
    const std::shared_ptr<Tracked> object = findObject(device, type, handle);
    return object ? object->name() : handle == 0 ? "null" : "destroyed";
}

std::string valueText(float number) {
    return fmt::format("{}", number);
}

std::string valueText(std::string_view label) {
    return '"' + labelFrom(label) + '"';
}

std::string valueText(const VkRect2D& rect) {
    return fmt::format("{}x{} at ({}, {})", rect.extent.width, rect.extent.height, rect.offset.x,
                       rect.offset.y);
}

std::string valueText(const VkViewport& viewport) {
    return fmt::format("{}x{} at ({}, {}) with depth {} to {}", viewport.width, viewport.height, viewport.x,
                       viewport.y, viewport.minDepth, viewport.maxDepth);
}

std::string valueText(const VkBufferCopy& region) {
    return fmt::format("{} bytes from {} to {}", region.size, region.srcOffset, region.dstOffset);
}

std::string valueText(const VkColorBlendEquationEXT& equation) {
    const auto numbers = std::bit_cast<std::array<uint32_t, 6>>(equation);
    return fmt::format("colour ({}, {}, {}) alpha ({}, {}, {})", numbers[0], numbers[1], numbers[2],
                       numbers[3], numbers[4], numbers[5]);
}

std::string argumentList(std::string_view names, std::initializer_list<std::string> values) {
    std::string text;
    for (const std::string& value : values) {
        if (names.empty())
            break;
        const size_t end = std::min(names.find(", "), names.size());
        text.append(text.empty() ? "" : ", ").append(names.substr(0, end)).append(": ").append(value);
        names.remove_prefix(std::min(end + 2, names.size()));
    }
    return text;
}

} // namespace reticle::layer
