// Which invocation a Session steps, and what its shader's globals are.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <map>
#include <optional>
#include <string>

namespace reticle {

enum class GlobalKind { Input, Output, Uniform, Buffer, Shared, Private };

struct PickedInvocation {
    // Equal for as long as the same thing is picked, through edits and among its lanes.
    struct Identity {
        std::string path; // Of the node that it was picked in.
        size_t command = 0;
        int kind = 0;
        std::array<int64_t, 3> numbers{};
        std::optional<uint32_t> fragment;

        bool operator==(const Identity&) const = default;
    };

    Identity pick;
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_ALL;
    size_t lane = 0;          // Its place in Session::lanes().
    bool isNeighbour = false; // Session::pickLane() chose it.
    std::map<std::string, GlobalKind> globals;
};

} // namespace reticle
