// Vulkan's comparison operators, for depth tests, stencil tests and shadow samplers.
#pragma once

#include <vulkan/vulkan_core.h>

namespace reticle {

template <class Number>
bool passesComparison(VkCompareOp operation, Number reference, Number stored) {
    switch (operation) {
    case VK_COMPARE_OP_LESS: return reference < stored;
    case VK_COMPARE_OP_EQUAL: return reference == stored;
    case VK_COMPARE_OP_LESS_OR_EQUAL: return reference <= stored;
    case VK_COMPARE_OP_GREATER: return reference > stored;
    case VK_COMPARE_OP_NOT_EQUAL: return reference != stored;
    case VK_COMPARE_OP_GREATER_OR_EQUAL: return reference >= stored;
    case VK_COMPARE_OP_ALWAYS: return true;
    default: return false;
    }
}

} // namespace reticle
