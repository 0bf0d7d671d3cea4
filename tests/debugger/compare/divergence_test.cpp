#include "debugger/comparison.h"
#include "debugger/divergence/instrument.h"
#include "frontend/module/validation.h"
#include "tests/debugger/stepping/stepped_shader.h"

#include <cmath>

namespace reticle {
namespace {

class FirstDivergence : public SteppedShader {
protected:
    void openKernel(const std::string& body, const std::string& before = {}) {
        debugThread(
            before +
            "layout(local_size_x = 8) in;\nlayout(binding = 0) buffer B { float v[]; };\nvoid main() {\n"
            "uint id = gl_GlobalInvocationID.x;\n" +
            body + "\n}\n");
    }
    // It also checks that its step is on its line.
    Divergence find() {
        const Comparison comparison = session->compare({});
        if (!comparison.divergence)
            fail("no-divergence", "{} differ: {}", comparison.different, comparison.whyNoDivergence);
        EXPECT_EQ(session->goTo(comparison.divergence->moment).place.line, comparison.divergence->line);
        return *comparison.divergence;
    }
};

TEST_F(FirstDivergence, NamesTheLineThePassAndTheVariable) {
    debugPixel("noise.glsl", R"(float noise(float x) {
    float wave = sin(x);
    return wave * 0.5 + 0.5;
}
void mainImage(out vec4 color, vec2 at) {
    float sum = 0.0;
    for (int i = 0; i < 5; i++)
        sum += noise(i == 3 ? at.x * 1e12 : at.y / 8.0);
    color = vec4(sum);
})",
               0, 0);
    const Divergence divergence = find();
    EXPECT_EQ(divergence.text, "float wave = sin(x);");
    EXPECT_EQ(divergence.hit, 4);
    EXPECT_EQ(divergence.gpu.name, "wave");
    const double exact = std::sin(double{std::get<float>(session->evaluate("x").scalar)});
    EXPECT_NEAR(std::get<float>(divergence.emulator.scalar), exact, 1e-6);
    EXPECT_GT(std::abs(std::get<float>(divergence.gpu.scalar) - exact), 1e-3);
}

TEST_F(FirstDivergence, FindsABranchThatGoesTheOtherWay) {
    openKernel("v[id] = 1;\nif (sin((id + 1) * 1e12) > 0.1)\nv[id] = 2;");
    const Divergence divergence = find();
    EXPECT_TRUE(divergence.isBranch);
    EXPECT_EQ(divergence.line, lineOf("if (sin"));
    EXPECT_EQ(toString(divergence.emulator), print("sin((id + 1) * 1e12) > 0.1"));
    EXPECT_NE(divergence.gpu.scalar, divergence.emulator.scalar);
}

TEST_F(FirstDivergence, IsFoundWhereOnlyTheGpuWrites) {
    // Each thread and pixel has the same argument, whose sine the emulator gives to the last digits.
    const std::string isRight = "abs(sin(big) - " + std::to_string(std::sin(0x1p40)) + ") < 1e-4";
    openKernel("float big = exp2(40.0) + v[id];\nif (" + isRight + ")\nreturn;\nv[id] = 1;");
    EXPECT_EQ(find().line, lineOf("if (abs"));
    debugPixel("cut.glsl",
               "void mainImage(out vec4 c, vec2 p) {\nfloat big = exp2(40.0) + p.x;\nif (" + isRight +
                   ")\ndiscard;\nc = vec4(1);\n}",
               0, 0);
    EXPECT_EQ(find().line, lineOf("if (abs"));
}

TEST_F(FirstDivergence, ClosesInOnALateOneInALongRun) {
    openKernel("float sum = 0;\nuint a = id;\nfor (int i = 0; i < 50000; i++) {\na += i;\na ^= 5;\na *= "
               "3;\na -= 7;\n"
               "sum += sin(i == 45000 ? (id + 1) * 1e12 : 0.0);\n}\nv[id] = sum + (a & 1);");
    const Divergence divergence = find();
    EXPECT_EQ(divergence.line, lineOf("sum += sin"));
    EXPECT_EQ(divergence.hit, 45001);
    EXPECT_TRUE(divergence.isSampled);
}

TEST_F(FirstDivergence, IsInTheFragmentThatIsSeen) {
    scratch.write("layers.vert", R"(#version 450
layout(location = 0) flat out int instance;
void main() {
    instance = gl_InstanceIndex;
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, instance == 1 ? 0.25 : 0.5, 1);
})");
    scratch.write(
        "layers.frag",
        "#version 450\nlayout(location = 0) flat in int instance;\nlayout(location = 0) out vec4 color;\n"
        "void main() {\ncolor = vec4(sin((gl_FragCoord.x + instance) * 1e12) * 0.5 + 0.5);\n}\n");
    open(scratch.write("layers.toml",
                       "version = 1\nsize = [8, 8]\n[[pass]]\nvertex = \"layers.vert\"\n"
                       "fragment = \"layers.frag\"\ninstances = 3\ndepth = true\ndepth_test = \"less\"\n"));
    const Divergence divergence = find();
    EXPECT_EQ(divergence.gpu.name, "color");
    EXPECT_EQ(print("instance"), "1");
}

TEST_F(FirstDivergence, SaysSoWhenNoValueOfTheInvocationDiffers) {
    // Each term is within the tolerance, and the target adds them up.
    scratch.write("sum.frag", "#version 450\nlayout(location = 0) out vec4 color;\n"
                              "void main() {\ncolor = vec4(sin(gl_FragCoord.x * 1e12) * 0.0004);\n}\n");
    open(scratch.write("sum.toml",
                       "version = 1\nsize = [8, 8]\n[targets.sum]\nformat = \"rgba32f\"\n[[pass]]\n"
                       "fragment = \"sum.frag\"\ncolor = \"sum\"\nblend = \"add\"\ninstances = 30\n"));
    const Comparison comparison = session->compare({});
    EXPECT_NE(comparison.different, 0);
    EXPECT_THAT(comparison.whyNoDivergence, testing::HasSubstr("in blending"));
}

TEST_F(FirstDivergence, AnInstrumentedModuleIsValidForValuesOfEveryType) {
    openKernel(
        "double d = v[id];\ndvec3 e = dvec3(d) * 2;\nmat2x3 m = mat2x3(v[0]) * 2;\nf16vec2 h = "
        "f16vec2(v[1]);\n"
        "int8_t b = int8_t(id) + int8_t(1);\nuint16_t s = uint16_t(id);\nint64_t w = int64_t(id) << 40;\n"
        "bvec2 t = lessThan(h, f16vec2(1));\nswitch (id) { case 1: d += 1; }\ndo { d *= 2; } while (d < 0 && "
        "t.x);\n"
        "v[id] = float(d + e.x + m[1].y + b + s + w);",
        "#extension GL_EXT_shader_explicit_arithmetic_types : require\n");
    const InstrumentedModule module = instrument(session->source().frame.shaders.at(0).spirv.as<uint32_t>(),
                                                 spv::ExecutionModelGLCompute, "main", 1);
    EXPECT_EQ(validateModule("instrumented", Blob::copyOf(module.words)), std::nullopt);
    Lines names;
    for (const LogSite& site : module.sites)
        names.push_back(toString(*site.type) + " " + site.value.name);
    EXPECT_THAT(names, testing::IsSupersetOf({"double e[2]", "vec3 m[1]", "vec2 h", "int b", "uint s",
                                              "int64_t w", "bvec2 t", "float v[]"}));
}

} // namespace
} // namespace reticle
