// Transfers that compute their texels: scaled copies, and the resolving of samples.
#pragma once

#include "replay/emulated/machine/surface.h"

namespace reticle::emulated {

void blitImage(ResourceMemory& memory, const BlitImage& blit);
void resolveImage(ResourceMemory& memory, const ResolveImage& resolve);

// The mean of a pixel's samples. Integers, depth and stencil take the first sample.
Texel resolvedTexel(const Surface& surface, const std::byte* pixel);

} // namespace reticle::emulated
