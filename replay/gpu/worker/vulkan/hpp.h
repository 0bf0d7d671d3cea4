// Vulkan-Hpp, cut down to what the worker uses. Include it only within this folder: it is slow to compile.
#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan_raii.hpp>

#include <span>

namespace reticle {

// A Frame holds the C structures, whose layout Vulkan-Hpp's share.
template <class Hpp>
const Hpp& asHpp(const typename Hpp::NativeType& native) {
    return reinterpret_cast<const Hpp&>(native);
}

template <class Hpp>
vk::ArrayProxy<const Hpp> asHpp(const std::vector<typename Hpp::NativeType>& natives) {
    return {static_cast<uint32_t>(natives.size()), reinterpret_cast<const Hpp*>(natives.data())};
}

uint32_t countOf(const auto& list) {
    return static_cast<uint32_t>(list.size());
}

// Every image stays in this layout, which suits every use. The frame's own transitions are not recorded.
constexpr vk::ImageLayout onlyLayout = vk::ImageLayout::eGeneral;

} // namespace reticle
