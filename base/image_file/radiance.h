// The check that a Radiance HDR file is whole. stb_image never returns from one that is cut short.
#pragma once

#include <cstdint>
#include <span>

namespace reticle {

bool hasAllRadianceRows(std::span<const unsigned char> file, uint32_t width, uint32_t height);

} // namespace reticle
