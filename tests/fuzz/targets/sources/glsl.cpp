// All that is done to a shader's text before glslang gets it.
#include "base/text.h"
#include "frontend/dialect/translate.h"
#include "frontend/glsl/bool_members.h"
#include "frontend/glsl/channel_kinds.h"
#include "frontend/glsl/mark.h"
#include "frontend/hlsl/entry_points.h"
#include "tests/fuzz/harness/target.h"

namespace reticle::fuzz {
namespace {

constexpr std::string_view glslSeeds[] = {
    R"(#version 120
#include "lib.glsl"
#define CAT(a, b) a ## b
#if defined(TWICE) && (__VERSION__ >> 1) % 7 != -1
#line 20 "lib.glsl"
uniform struct { sampler2D map; bool on; } material;
#elif 0
#error no
#endif
uniform float CAT(ga, in) = 2., sample[2];
varying vec2 uv;
int min(int a, int b) { return a; }
const mat2 turn = inverse(mat2(2));
void main() { gl_FragData[1] = texture2D(material.map, uv) * gl_TexCoord[0]; })",
    R"(#define mainImage(o, p) for (float i, buffer; i++ < 9.;) \
    do { o += texture(iChannel0, p.xyx); st_assert(i > 0.); } while (false)
)",
    R"(#version 450
#pragma shader_stage(compute)
layout(local_size_x = 4) in;
layout(set = 0, binding = 1) buffer B { bool b[]; };
void f(out int a[2], int) { [[unroll]] while (bool c = b[0]) if (c) break; else assert(c); }
void main() { switch (1) { case 1 > 0 ? 1 : 2: int a = 1, c; default: struct S { int n; } s; } })",
    R"(#version 330
layout(shared) uniform U { vec4 at; }; in Data { float x; } data; attribute vec4 place;
void main() { gl_Position = place + gl_VertexID; })",
    R"(struct Out { float4 p : SV_Position; }; Out vs(inout uint i : SV_VertexID) { return (Out)0; }
[shader("compute")] [numthreads(1, 1, 1)] void main() { discard; })",
};

void translateAndMark(const CompileRequest& request) {
    const SourceOptions options;
    glsl::SourceSet sources(options, request.includes);
    sources.add(request.source);
    glsl::Translation translation = glsl::translate(sources, request, options);
    glsl::inferChannelKinds(translation.code, [] { return glsl::Place{0, 1}; });
    glsl::boolMembersIn(translation.code);
    glsl::mark(translation.code);
}

// Most inputs have none, and may still be GLSL.
bool lookForHlslEntry(const CompileRequest& request) {
    try {
        return !findHlslEntry(request, {}).name.empty();
    } catch (const Error&) {
        return false;
    }
}

void runOnGlsl(Input input) {
    const std::string text = decodeText(input).text;
    const CompileRequest request{
        .source = {"a.glsl", "", text},
        .stage = std::nullopt,
        .dialect = std::nullopt,
        .inputLocations = {{"uv", 1}},
        .includes = {{{"self.glsl", "", text}, {"lib.glsl", "", "#pragma once\n#define TWICE(x) x x\n"}}}};
    try {
        lookForHlslEntry(request);
        translateAndMark(request);
    } catch (const glsl::SyntaxError& error) {
        fail("compile-error", "{}", error.message);
    }
}

const Registration glslTarget({
    .name = "glsl",
    .run = runOnGlsl,
    .seeds =
        [] {
            std::vector<Bytes> seeds;
            for (const std::string_view seed : glslSeeds)
                seeds.push_back(bytesOf(seed));
            return seeds;
        },
    .words = {"\n#define ",
              "\n#undef ",
              "\n#if ",
              "\n#else\n",
              "\n#endif\n",
              "\n#line ",
              "\n#extension ",
              "\n#include \"self.glsl\"\n",
              "\n#version 100\n",
              "##",
              "\\\n",
              "/*",
              "__LINE__",
              "__FILE__",
              "defined",
              "uniform ",
              "struct ",
              "layout(",
              "binding = ",
              "const ",
              "in ",
              "buffer ",
              "sampler2D ",
              "precision ",
              "bool ",
              "for (",
              "case ",
              "else ",
              "mainImage(",
              "gl_FragColor",
              "2147483648",
              "\xc2\xa0"},
    .quickRuns = 1000,
});

} // namespace
} // namespace reticle::fuzz
