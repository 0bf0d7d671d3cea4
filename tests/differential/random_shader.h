// Writes a compute shader from a seed. It needs no inputs, and always ends.
//
// Each invocation mixes the values of its variables into `results[lane].digest`, which is exact.
// `results[lane].near` is an elementary function's value, which Vulkan bounds well within 0.001.
#pragma once

#include <cstdint>
#include <string>

namespace reticle {

struct RandomShader {
    std::string text;
    uint32_t invocations = 0;
};

RandomShader randomShader(uint32_t seed);

} // namespace reticle
