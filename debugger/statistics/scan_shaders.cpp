#include "debugger/statistics/scan_shaders.h"

#include "frontend/glsl/compile.h"

namespace reticle {
namespace {

// Bits are tested, since a driver may take isnan for false.
constexpr const char* scanPreamble = R"(#version 450
layout(binding = 1) buffer Held { uint held[]; };
layout(binding = 2) buffer Tallies { uint tallies[]; };
const uint finite = 0u, nan = 1u, infinite = 2u;

uint classify(uint magnitude, uint infinity) {
    return magnitude > infinity ? nan : magnitude == infinity ? infinite : finite;
}

void count(uint tally, uint kind, uint place) {
    atomicAdd(tallies[4u * tally + kind - 1u], 1u);
    atomicMax(tallies[4u * tally + kind + 1u], ~place);
}
)";

constexpr const char* imageScanText = R"(
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform SAMPLER image;
layout(push_constant) uniform Arguments { uint tally, width, height, samples, isBottomUp; };

void main() {
    uvec3 at = gl_GlobalInvocationID;
    if (at.x >= width || at.y >= height)
        return;
    uint row = isBottomUp != 0u ? height - 1u - at.y : at.y;
    for (uint s = 0u; s < samples; s++) {
        uvec4 bits = floatBitsToUint(texelFetch(image, COORDINATE, int(s)));
        uint place = ((at.z * height + row) * width + at.x) * samples + s;
        uint before = held[place], now = 0u, born = 0u;
        for (int channel = 0; channel < 4; channel++) {
            uint kind = classify(bits[channel] & 0x7fffffffu, 0x7f800000u);
            now |= kind << 2 * channel;
            born |= kind & ~(before >> 2 * channel);
        }
        if (now != before)
            held[place] = now;
        if ((born & nan) != 0u)
            count(tally, nan, place);
        if ((born & infinite) != 0u)
            count(tally, infinite, place);
    }
}
)";

constexpr const char* bufferScanText = R"(
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Words { uint now[]; };
layout(binding = 3) readonly buffer Series { uint series[]; };
layout(push_constant) uniform Arguments { uint tally, words, firstByte, list, widths; };

bool holdsFloat(uint place, uint bytes) {
    uint at = list + 1u;
    for (uint left = series[list]; left > 0u; left--) {
        uint rest = firstByte + place - series[at], axes = series[at + 2u];
        bool fits = series[at + 1u] == bytes && firstByte + place >= series[at];
        for (at += 3u; axes > 0u; axes--, at += 2u)
            rest -= min(rest / series[at], series[at + 1u] - 1u) * series[at];
        if (fits && rest == 0u)
            return true;
    }
    return false;
}

void consider(uint kind, bool changed, uint place, uint bytes) {
    if (kind != finite && changed && (widths & bytes) != 0u && holdsFloat(place, bytes))
        count(tally, kind, place);
}

void main() {
    uint first = gl_WorkGroupID.x * 1024u;
    for (uint i = first + gl_LocalInvocationIndex; i < min(first + 1024u, words); i += 128u) {
        uint word = now[i], changes = word ^ held[i];
        consider(classify(word & 0x7fffffffu, 0x7f800000u), changes != 0u, 4u * i, 4u);
        if ((widths & 2u) != 0u) {
            consider(classify(word & 0x7fffu, 0x7c00u), (changes & 0xffffu) != 0u, 4u * i, 2u);
            consider(classify(word >> 16 & 0x7fffu, 0x7c00u), changes >> 16 != 0u, 4u * i + 2u, 2u);
        }
        if ((widths & 8u) != 0u && i % 2u == 1u)
            consider(classify(word & 0x7fffffffu | min(now[i - 1u], 1u), 0x7ff00000u),
                     changes != 0u || now[i - 1u] != held[i - 1u], 4u * i - 4u, 8u);
    }
}
)";

Shader compileScanShader(const char* text, const SourceOptions& options) {
    return compileGlsl({.source = {.name = "scan.comp", .text = std::string(scanPreamble) + text},
                        .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                        .generated = true},
                       options)
        .shader;
}

} // namespace

Shader imageScanShader(const std::string& samplerType) {
    SourceOptions options;
    options.defines = {{"SAMPLER", samplerType},
                       {"COORDINATE", samplerType == "sampler1DArray" ? "ivec2(at.xz)" : "ivec3(at)"}};
    return compileScanShader(imageScanText, options);
}

Shader bufferScanShader() {
    return compileScanShader(bufferScanText, {});
}

} // namespace reticle
