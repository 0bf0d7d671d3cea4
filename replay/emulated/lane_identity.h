// Which invocation a lane runs, exactly enough to launch it again.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>

namespace reticle {

struct LaneIdentity {
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
    // As the picks count: a global id; x, y and layer in the framebuffer; a vertex's place and its instance;
    // or a primitive, an invocation and an instance.
    std::array<uint32_t, 3> id{};
    uint64_t primitive = 0; // Of a fragment: PixelFragment::fingerprint.
    uint32_t sample = 0;    // Of a fragment that is shaded per sample.

    bool operator==(const LaneIdentity&) const = default;
};

} // namespace reticle
