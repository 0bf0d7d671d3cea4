#include "base/texel/format.h"

#include "base/error.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <unordered_map>

namespace reticle {
namespace {

struct NamedFormat {
    VkFormat format;
    std::string_view name;
};

// clang-format off
#define ONE(name) {VK_FORMAT_##name, #name}
#define SIX(channels, pack) \
    ONE(channels##_UNORM##pack), ONE(channels##_SNORM##pack), ONE(channels##_USCALED##pack), \
    ONE(channels##_SSCALED##pack), ONE(channels##_UINT##pack), ONE(channels##_SINT##pack)
#define BYTES(channels) SIX(channels, ), ONE(channels##_SRGB)
#define SHORTS(channels) SIX(channels, ), ONE(channels##_SFLOAT)
#define WORDS(channels) ONE(channels##_UINT), ONE(channels##_SINT), ONE(channels##_SFLOAT)
#define BLOCKS(family, first, second) ONE(family##_##first##_BLOCK), ONE(family##_##second##_BLOCK)

constexpr NamedFormat namedFormats[] = {
    ONE(R4G4_UNORM_PACK8), ONE(R4G4B4A4_UNORM_PACK16), ONE(B4G4R4A4_UNORM_PACK16),
    ONE(A4R4G4B4_UNORM_PACK16), ONE(A4B4G4R4_UNORM_PACK16), ONE(R5G6B5_UNORM_PACK16),
    ONE(B5G6R5_UNORM_PACK16), ONE(R5G5B5A1_UNORM_PACK16), ONE(B5G5R5A1_UNORM_PACK16),
    ONE(A1R5G5B5_UNORM_PACK16),
    BYTES(R8), BYTES(R8G8), BYTES(R8G8B8), BYTES(B8G8R8), BYTES(R8G8B8A8), BYTES(B8G8R8A8),
    SIX(A8B8G8R8, _PACK32), ONE(A8B8G8R8_SRGB_PACK32), SIX(A2R10G10B10, _PACK32), SIX(A2B10G10R10, _PACK32),
    SHORTS(R16), SHORTS(R16G16), SHORTS(R16G16B16), SHORTS(R16G16B16A16),
    WORDS(R32), WORDS(R32G32), WORDS(R32G32B32), WORDS(R32G32B32A32),
    WORDS(R64), WORDS(R64G64), WORDS(R64G64B64), WORDS(R64G64B64A64),
    ONE(B10G11R11_UFLOAT_PACK32), ONE(E5B9G9R9_UFLOAT_PACK32),
    ONE(D16_UNORM), ONE(X8_D24_UNORM_PACK32), ONE(D32_SFLOAT), ONE(S8_UINT),
    ONE(D16_UNORM_S8_UINT), ONE(D24_UNORM_S8_UINT), ONE(D32_SFLOAT_S8_UINT),
    BLOCKS(BC1_RGB, UNORM, SRGB), BLOCKS(BC1_RGBA, UNORM, SRGB), BLOCKS(BC2, UNORM, SRGB),
    BLOCKS(BC3, UNORM, SRGB), BLOCKS(BC4, UNORM, SNORM), BLOCKS(BC5, UNORM, SNORM),
    BLOCKS(BC6H, UFLOAT, SFLOAT), BLOCKS(BC7, UNORM, SRGB),
    // Newer than the oldest Vulkan headers that Reticle builds with.
    {static_cast<VkFormat>(1000470000), "A1B5G5R5_UNORM_PACK16"},
    {static_cast<VkFormat>(1000470001), "A8_UNORM"},
};

#undef ONE
#undef SIX
#undef BYTES
#undef SHORTS
#undef WORDS
#undef BLOCKS
// clang-format on

bool mentions(std::string_view name, std::string_view part) {
    return name.find(part) != std::string_view::npos;
}

// Of a combined format this gives the kind of its depth, since the integer kinds come last.
NumericKind kindInName(std::string_view name) {
    using enum NumericKind;
    constexpr std::pair<std::string_view, NumericKind> kinds[] = {
        {"UNORM", Unorm},   {"SNORM", Snorm},   {"USCALED", Uscaled}, {"SSCALED", Sscaled},
        {"UFLOAT", Ufloat}, {"SFLOAT", Sfloat}, {"SRGB", Srgb},       {"SINT", Sint}};
    for (const auto& [word, kind] : kinds)
        if (mentions(name, word))
            return kind;
    return Uint;
}

void describeBlocks(FormatInfo& info) {
    const char family = info.name[2];
    info.blockWidth = info.blockHeight = 4;
    info.blockBytes = family == '1' || family == '4' ? 8 : 16;
    info.channels = family == '4' ? 1 : family == '5' ? 2 : 4;
    if (family == '6' || mentions(info.name, "_RGB_"))
        info.channels = 3;
    std::fill_n(info.bits.begin(), info.channels, family == '6' ? 16 : 8);
}

// A name lists its channels from the lowest address, or from the highest bit when they are packed.
void describeChannels(FormatInfo& info) {
    const std::string_view name = info.name;
    uint32_t totalBits = 0;
    for (size_t at = 0; at + 1 < name.size(); ++at) {
        const char letter = name[at];
        if (!mentions("RGBADSXE", {&letter, 1}) || std::isdigit(name[at + 1]) == 0)
            continue;
        uint32_t bits = 0;
        while (at + 1 < name.size() && std::isdigit(name[at + 1]) != 0)
            bits = bits * 10 + (name[++at] - '0');
        info.hasDepth |= letter == 'D';
        info.hasStencil |= letter == 'S';
        const char seenAs = letter == 'D' ? 'R' : letter == 'S' ? "RG"[info.hasDepth] : letter;
        if (const size_t channel = std::string_view("RGBA").find(seenAs); channel < 4) {
            info.bits[channel] = bits;
            info.firstBit[channel] = totalBits;
            info.channels = std::max<uint32_t>(info.channels, channel + 1);
        }
        totalBits += bits;
    }
    if (mentions(name, "_PACK"))
        for (uint32_t channel = 0; channel < info.channels; ++channel)
            info.firstBit[channel] = totalBits - info.firstBit[channel] - info.bits[channel];
    info.blockBytes = (info.hasDepth ? std::bit_ceil(totalBits) : totalBits) / 8;
}

const std::unordered_map<VkFormat, FormatInfo>& allFormats() {
    // Never destroyed: the capture layer may save a trace while its process exits.
    static const auto* const formats = [] {
        std::unordered_map<VkFormat, FormatInfo> table;
        for (const auto& [format, name] : namedFormats) {
            FormatInfo& info = table[format] = {.format = format, .name = name, .kind = kindInName(name)};
            if (name.starts_with("BC"))
                describeBlocks(info);
            else
                describeChannels(info);
        }
        return new auto(std::move(table));
    }();
    return *formats;
}

std::string_view familyOfUnreadable(VkFormat format) {
    const auto within = [&](VkFormat first, VkFormat last) { return format >= first && format <= last; };
    if (within(VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, VK_FORMAT_EAC_R11G11_SNORM_BLOCK))
        return "ETC2 or EAC";
    if (within(VK_FORMAT_ASTC_4x4_UNORM_BLOCK, VK_FORMAT_ASTC_12x12_SRGB_BLOCK) ||
        within(VK_FORMAT_ASTC_4x4_SFLOAT_BLOCK, VK_FORMAT_ASTC_12x12_SFLOAT_BLOCK))
        return "ASTC";
    if (within(VK_FORMAT_G8B8G8R8_422_UNORM, VK_FORMAT_G16_B16_R16_3PLANE_444_UNORM))
        return "YCbCr";
    return format == VK_FORMAT_UNDEFINED ? "undefined" : "unknown";
}

} // namespace

const FormatInfo& formatInfo(VkFormat format) {
    const auto found = allFormats().find(format);
    if (found == allFormats().end())
        fail("unsupported", "texel format {} ({}) is not supported", static_cast<int>(format),
             familyOfUnreadable(format));
    return found->second;
}

std::optional<VkFormat> formatNamed(std::string_view name) {
    std::string upper(name);
    for (char& letter : upper)
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    constexpr std::string_view prefix = "VK_FORMAT_";
    if (upper.starts_with(prefix))
        upper.erase(0, prefix.size());
    for (const NamedFormat& known : namedFormats)
        if (known.name == upper)
            return known.format;
    return std::nullopt;
}

} // namespace reticle
