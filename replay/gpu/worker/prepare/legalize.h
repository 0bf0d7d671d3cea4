// Unoptimized HLSL keeps textures and samplers in local variables, which steps well but is not valid Vulkan.
#pragma once

#include <cstdint>
#include <vector>

namespace reticle {

// SPIRV-Tools' legalization of a module with no debug info. Empty if that fails.
std::vector<uint32_t> legalized(const std::vector<uint32_t>& module);

} // namespace reticle
