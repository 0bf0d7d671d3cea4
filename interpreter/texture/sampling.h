// Filtered reads of a texture for many lanes, by the equations of Vulkan's chapter "Image Operations".
// A lane's result depends on that lane's operands alone.
#pragma once

#include "base/texel/sampler.h"
#include "interpreter/run/lanes.h"
#include "interpreter/texture/texture.h"

namespace reticle {

// Each pointer is a row with one word for each lane, or null when the operand is absent. Rows hold the
// bits of floats, except `offset` and `gatherComponent`. Projection has been applied.
struct SampleOperands {
    using Row = const uint32_t*;
    std::array<Row, 3> coordinate{}; // As many as the view has dimensions; a direction for a cube.
    Row layer = nullptr;             // Of a cube array, which cube.
    Row reference = nullptr;         // For a depth comparison.
    Row lod = nullptr;               // Without it, the level comes from dx and dy; without those it is 0.
    std::array<Row, 3> dx{};
    std::array<Row, 3> dy{};
    Row bias = nullptr;
    Row minLod = nullptr;
    std::array<Row, 3> offset{};
    Row gatherComponent = nullptr;
};

// Rows for R, G, B and A, of which only the given lanes are written. They overlap no operand.
using TexelRows = std::array<uint32_t*, 4>;

// A depth comparison gives its result in R.
void sampleTexture(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                   LaneMask lanes, const TexelRows& result);
void gatherTexture(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                   LaneMask lanes, const TexelRows& result);
// As OpImageQueryLod, in R and G.
void queryTextureLod(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                     LaneMask lanes, const TexelRows& result);

} // namespace reticle
