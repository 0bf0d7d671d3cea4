// Reads a texture for eight lanes at once, with the bits of sampling.h and texture.h. Each function gives
// back the lanes that it leaves to those: all of them without AVX2 or for a rare kind of texture, and
// otherwise those at a cube's edge or far outside. Rows hold a whole number of vectors.
#pragma once

#include "interpreter/texture/sampling.h"

namespace reticle {

LaneMask sampleVectors(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                       LaneMask lanes, const TexelRows& result);

// The rows are x, y, z, layer, level and sample.
LaneMask fetchVectors(const Texture& texture, const std::array<SampleOperands::Row, 6>& place, LaneMask lanes,
                      const TexelRows& result);

} // namespace reticle
