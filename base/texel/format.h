// Vulkan's texel formats: their sizes, and conversion between their bytes and a shader's view of them.
//
// Depth and stencil are interleaved: D16_UNORM_S8_UINT takes 4 bytes (depth, stencil, padding),
// D24_UNORM_S8_UINT 4 (depth in the low 24 bits) and D32_SFLOAT_S8_UINT 8 (depth, stencil, padding).
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace reticle {

// R, G, B and A as a shader sees them: the bits of floats, or integers for an integer format. Missing
// channels read 0, 0, 0, 1. Depth is a float in R; stencil is an integer in G, or in R when it is alone.
// A 64-bit channel takes two words, low word first, so only the first two such channels fit.
using Texel = std::array<uint32_t, 4>;

enum class NumericKind : uint8_t { Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Ufloat, Sfloat, Srgb };

struct FormatInfo {
    VkFormat format = VK_FORMAT_UNDEFINED;
    std::string_view name; // "R8G8B8A8_UNORM"
    NumericKind kind = NumericKind::Unorm;
    uint32_t blockBytes = 0;
    uint32_t blockWidth = 1; // Above 1 when compressed.
    uint32_t blockHeight = 1;
    uint32_t channels = 0;
    std::array<uint8_t, 4> bits{}; // Of R, G, B and A.
    bool hasDepth = false;
    bool hasStencil = false;
    std::array<uint8_t, 4> firstBit{}; // Where each channel starts in the block.

    bool isCompressed() const { return blockWidth > 1; }
    bool isInteger() const { return kind == NumericKind::Uint || kind == NumericKind::Sint; }
};

// Fails with "unsupported", and the format's name, for one that Reticle cannot read.
const FormatInfo& formatInfo(VkFormat format);
// Takes the name in any letter case, with or without "VK_FORMAT_".
std::optional<VkFormat> formatNamed(std::string_view name);

// For a compressed format, x and y choose the texel within the block. sRGB is decoded to linear.
Texel decodeTexel(const FormatInfo& format, const std::byte* block, uint32_t x = 0, uint32_t y = 0);
// Clamps and rounds as Vulkan specifies; short floats round towards zero. Compressed formats cannot be
// written.
void encodeTexel(const FormatInfo& format, const Texel& texel, std::byte* block);

} // namespace reticle
