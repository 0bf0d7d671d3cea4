#include "base/saving/image_encoding.h"
#include "tests/replay/sources/opened_source.h"
#include "tests/support/failure.h"

namespace reticle {
namespace {

using Dialects = OpenedSource;
INSTANTIATE_TEST_SUITE_P(On, Dialects, testing::Values("gpu", "emulator"));

TEST_P(Dialects, VulkanCountsFromTheTop) {
    run("a.frag", R"(#version 450
        layout(location = 1) in vec2 uv; layout(location = 0) out vec4 color;
        void main() { color = vec4(uv, gl_FragCoord.y, gl_FrontFacing); })",
        {.size = {{4, 2}}});
    EXPECT_THAT(seenAt(3, 0), isNear({0.875, 0.25, 0.5, 1}));
}

TEST_P(Dialects, OpenGlCountsFromTheBottom) {
    run("a.frag", "varying vec2 uv; void main() { gl_FragColor = vec4(uv, gl_FragCoord.y, dFdy(uv.y)); }",
        {.size = {{4, 2}}});
    EXPECT_THAT(seenAt(3, 0), isNear({0.875, 0.75, 1.5, 0.5}));
}

TEST_P(Dialects, OpenGlBlocksMatchByNameThroughAGeometryShader) {
    scratch.write("a.vert", R"(#version 330 core
        out gl_PerVertex { vec4 gl_Position; };
        out float single;
        out Shared { float first; float second; } given;
        void main() {
            single = 0.25; given.first = 0.5; given.second = 0.75;
            gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);
        })");
    scratch.write("a.geom", R"(#version 330 core
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        in gl_PerVertex { vec4 gl_Position; } gl_in[];
        in Shared { float first; float second; } taken[];
        in float single[];
        out float other;
        out Onward { vec3 all; } onward;
        void main() {
            for (int i = 0; i < 3; i++) {
                other = 1; onward.all = vec3(single[i], taken[i].first, taken[i].second);
                gl_Position = gl_in[i].gl_Position;
                EmitVertex();
            }
        })");
    scratch.write("a.frag", R"(#version 330 core
        in Onward { vec3 all; }; in float other; out vec4 color;
        void main() { color = vec4(all, other); })");
    run("a.toml", "version = 1\n[[pass]]\nvertex = 'a.vert'\ngeometry = 'a.geom'\nfragment = 'a.frag'\n",
        {.size = {{2, 2}}});
    EXPECT_THAT(seenAt(0, 0), isNear({0.25, 0.5, 0.75, 1}, 0.01));
}

TEST(UnsupportedShaders, AreRefusedByTheirKind) {
    const Scratch scratch;
    const auto failure = [&](const char* name, const std::string& text) {
        return failureOf(
            [&] { SourceLoader().load(scratch.write(name, "#version 460\n#extension " + text), {}); });
    };
    EXPECT_THAT(failure("a.mesh", "GL_EXT_mesh_shader : require\nlayout(local_size_x = 1) "
                                  "in;\nlayout(points, max_primitives = 1) out; void main() {}"),
                testing::ContainsRegex("^unsupported: .*mesh and task"));
    EXPECT_THAT(failure("a.rgen", "GL_EXT_ray_tracing : require\nvoid main() {}"),
                testing::ContainsRegex("^unsupported: .*ray-tracing"));
    EXPECT_THAT(failure("a.comp",
                        "GL_KHR_cooperative_matrix : require\nvoid main() { coopmat<float, 3, 8, 8, 2> m; }"),
                testing::ContainsRegex("^unsupported: .*cooperative matrices"));
    EXPECT_EQ(failure("b.comp", "GL_NV_cooperative_matrix : enable\nvoid main() {}"), "no failure");
}

TEST_P(Dialects, WhatWasNeverSetIsZeroOnEveryPass) {
    run("a.glsl", R"(float total;
        void add(out float sum) { sum += 2.; }
        void mainImage(out vec4 o, vec2 p) {
            for (int i; i < 3; i++) { float fresh, given = 9.; add(given); o.x += ++fresh; o.y += given; total++; }
            o.z = total;
        })",
        {.size = {{2, 2}}});
    EXPECT_THAT(seenAt(0, 0), isNear({3, 6, 3, 0}));
}

TEST_P(Dialects, AShadersOwnFunctionsReplaceOnlyTheOverloadsThatTheyDefine) {
    run("a.glsl", R"(highp float round(const in float x) { return x + 10.; }
        mat2 inverse(mat2 m) { return m * 3.; }
        float start = iTime * iResolution.x;
        void mainImage(out vec4 o, vec2 p) {
            float sample = round(1.), buffer = round(vec2(1.25)).x, shared = inverse(mat2(2))[0].x;
            o = vec4(sample, buffer, shared, start);
        })",
        {.size = {{2, 2}}, .time = 4});
    EXPECT_THAT(seenAt(0, 0), isNear({11, 1, 6, 8}));
}

TEST_P(Dialects, LooseUniformsMayBeBoolsAndStructsWithSamplers) {
    const std::vector<uint8_t> texel{51, 0, 0, 255};
    const std::string png =
        scratch.write("t.png", encodePng({1, 1, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(texel)}));
    run("a.frag", R"(#version 330 core
        struct textureSet { sampler2D diffuse; float gain; };
        uniform textureSet material; uniform bool lit = true, flags[2];
        out vec4 color;
        float max3(float a, float b, float c) { return a + b + c; }
        void main() {
            float packed = material.gain;
            color = vec4(texture(material.diffuse, vec2(0)).r, max3(packed, 1., 1.), lit, flags[1]);
        })",
        {.size = {{2, 2}},
         .values = {{"material.gain", "5"}, {"flags", "false,true"}},
         .textures = {{"material.diffuse", png}}});
    EXPECT_THAT(seenAt(0, 0), isNear({0.2, 7, 1, 1}));
    EXPECT_THAT(loaded.inputs, testing::Contains(testing::Field(&Input::value, "false,true")));
}

TEST_P(Dialects, AWebGlFunctionMayHideItsParameter) {
    run("a.frag",
        "float twice(float x) { float x = x * 2.; return x; } void main() { gl_FragColor = vec4(twice(2.)); "
        "}",
        {.size = {{2, 2}}});
    EXPECT_THAT(seenAt(0, 0), isNear({4, 4, 4, 4}));
}

TEST_P(Dialects, TheBackBufferHoldsTheFrameBefore) {
    for (const uint32_t frame : {2U, 3U}) {
        run("a.frag", R"(uniform sampler2D backbuffer; uniform vec2 resolution; uniform float time;
            void main() {
                vec4 texture = texture2D(backbuffer, gl_FragCoord.xy / resolution);
                gl_FragColor = texture + vec4(1, gl_FragCoord.y, time * 60., 0);
            })",
            {.size = {{2, 2}}, .frame = frame});
        const double count = frame + 1;
        EXPECT_THAT(seenAt(0, 0), isNear({count, count * 1.5, count * frame / 2, 0}));
    }
}

TEST_P(Dialects, AComputeShaderShowsItsStorageImage) {
    run("a.comp", R"(#version 430
        layout(local_size_x = 2, local_size_y = 2) in;
        layout(rgba32f, binding = 0) uniform image2D picture;
        layout(binding = 0) buffer Data { float data[]; };
        uniform float gain = 3.0;
        void main() { imageStore(picture, ivec2(gl_GlobalInvocationID), vec4(gl_GlobalInvocationID.xy, gain, data.length())); })",
        {.size = {{2, 2}}});
    EXPECT_THAT(seenAt(1, 0), isNear({1, 1, 3, 4}));
}

TEST_P(Dialects, AVertexShaderDrawsATriangle) {
    run("a.vert",
        "attribute vec3 at; void main() { gl_Position = vec4(at.xy, -0.5 + 0. * float(gl_VertexID), 1); }",
        {.size = {{16, 16}}});
    EXPECT_THAT(seenAt(5, 11), isNear({1, 1, 1, 1}));
    EXPECT_THAT(seenAt(5, 4), isNear({0, 0, 0, 0}));
}

} // namespace
} // namespace reticle
