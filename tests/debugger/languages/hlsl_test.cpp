#include "debugger/comparison.h"
#include "tests/debugger/languages/foreign_module.h"

#include "base/text.h"

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// PATH leads only to the scratch folder while a source opens, so an installed DXC or Slang has no say.
class Hlsl : public ForeignModule {
protected:
    ~Hlsl() override { ::setenv("PATH", path_.c_str(), 1); }

    Session& openSource(const std::string& name, const std::string& text) {
        ::setenv("PATH", scratch.path("bin").c_str(), 1);
        return open(scratch.write(name, text));
    }
    std::string failureOfSource(const std::string& name, const std::string& text) {
        return failureOf([&] { openSource(name, text); });
    }

    // A program that notes its arguments, one a line, and then runs the script with its last output in $out.
    void install(const std::string& program, const std::string& script) {
        const std::string file =
            scratch.write("bin/" + program, fmt::format(R"(#!/bin/sh
            PATH='{}'
            printf '%s\n' "$@" > '{}'
            for word; do case $last in -Fo|-o) out=$word;; esac; case $word in *.hlsl|*.slang) in=$word;; esac; last=$word; done
            {}
            )",
                                                        path_, scratch.path("arguments"), script));
        std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    }
    std::string arguments() const { return readText(scratch.path("arguments")).text; }

private:
    std::string path_ = std::getenv("PATH");
};

const std::string hlslKernel = R"(cbuffer Settings : register(b0) { float2x3 turn; float gain; };
StructuredBuffer<float> given : register(t0);
RWStructuredBuffer<float> results : register(u0);
float twice(float x) {
    return x * 2;
}
[numthreads(2, 1, 1)]
void Scale(uint3 id : SV_DispatchThreadID) {
    float3 v = float3(1, 2, 3);
    float2 turned = mul(turn, v);
    results[id.x] = twice(given[id.x]) * gain + turned[id.x];
}
)";

const std::string hlslDraw = R"(struct Varyings { float4 place : SV_Position; float2 uv : TEXCOORD0; };
cbuffer Corner : register(b0) { float scale; };
Texture2D<float4> wood : register(t0);
SamplerState smooth : register(s0);
Varyings corner(uint id) {
    Varyings v;
    v.uv = float2(id & 2, (id & 1) * 2);
    v.place = float4(v.uv * scale - 1, 0, 1);
    return v;
}
Varyings VS(uint id : SV_VertexID) { return corner(id); }
float4 look(Texture2D<float4> t, float2 uv) { return t.Sample(smooth, uv); }
float4 PS(Varyings v) : SV_Target {
    float4 seen = look(wood, v.uv);
    return float4(v.uv, seen.a, 1);
}
)";

class HlslKernel : public Hlsl {
protected:
    void SetUp() override {
        options.source.values = {{"turn", "1,2,3, 4,5,6"}, {"gain", "10"}};
        options.source.buffers = {{"given", scratch.write("given.csv", "0.5\n1.5\n")}};
        openSource("kernel.hlsl", hlslKernel).pickThread({1, 0, 0});
    }
};

TEST_F(Hlsl, ByteAddressAtomicsTakeSignedLiterals) {
    options.source.buffers = {{"words", "12"}};
    openSource("atomics.hlsl", R"(RWByteAddressBuffer words : register(u0);
        [numthreads(2, 1, 1)] void main() {
            uint before;
            words.InterlockedAdd(0, 5, before);
            words.InterlockedCompareExchange(4, 0, 7, before);
            words.InterlockedCompareStore(8, 0, 9);
        })");
    EXPECT_THAT(buffer<uint32_t>("0"), ElementsAre(10, 7, 9));
}

TEST_F(Hlsl, ArithmeticHasHlslsMeaning) {
    options.source.buffers = {{"results", "20"}};
    openSource("signs.hlsl", R"(RWStructuredBuffer<float> results : register(u0);
        [numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
            float x = id.x - 1.5;
            int i = int(id.x) - 7;
            results[0] = fmod(x, 1);
            results[1] = x % 1;
            results[2] = i % 3;
            results[3] = ldexp(x, 2);
            results[4] = mad(i, 2, 1);
        })");
    EXPECT_THAT(buffer<float>("0"), ElementsAre(-0.5, -0.5, -1, -6, -13));
}

TEST_F(HlslKernel, RegistersOfEachKindGetBindingsOfTheirOwn) {
    // The rows times (1, 2, 3) are 14 and 32.
    EXPECT_THAT(buffer<float>("0"), ElementsAre(24, 62));
    EXPECT_THAT(notices(), HasSubstr("'given' has binding 100, since 0 is taken"));
}

TEST_F(HlslKernel, OnlyTheUsersFunctionsShow) {
    EXPECT_EQ(where(), "float3 v = float3(1, 2, 3);");
    continueTo("return x * 2");
    EXPECT_THAT(backtrace(), ElementsAre("twice: return x * 2;", testing::StartsWith("Scale: results")));
}

TEST_F(HlslKernel, VariablesHaveTheSourcesNamesAndTypes) {
    continueTo("results[id.x] =");
    EXPECT_EQ(typed("id"), "uint3 (1, 0, 0)");
    EXPECT_EQ(typed("turned"), "float2 (14, 32)");
    EXPECT_EQ(typed("gain"), "float 10");
    EXPECT_EQ(typed("given[id.x]"), "float 1.5");
    EXPECT_EQ(session->evaluate("turn").type, "float2x3");
    EXPECT_EQ(session->trace(std::to_string(lineOf("results[id.x] ="))).rows.at(0).values.at(0).name,
              "results[1]");
    EXPECT_EQ(errorOf("v.w"), "type-error: float3 has no components 'w'");
}

TEST_F(HlslKernel, ExpressionsFollowHlsl) {
    continueTo("results[id.x] =");
    const std::pair<const char*, const char*> cases[] = {
        {"turn[1]", "float3 (4, 5, 6)"},
        {"turn._m01_m12", "float2 (2, 6)"},
        {"turn._21", "float 4"},
        {"(turn * turn)[1]", "float3 (16, 25, 36)"},
        {"mul(turn, v)", "float2 (14, 32)"},
        {"mul(float2(1, 10), turn)", "float3 (41, 52, 63)"},
        {"mul(float2x2(0, 1, 2, 0), turn)[1]", "float3 (2, 4, 6)"},
        {"mul(v, v)", "float 14"},
        {"((float2x2)turn)[1]", "float2 (4, 5)"},
        {"((float2x2)3)[0]", "float2 (3, 3)"},
        {"(int)-2.5", "int -2"},
        {"(gain) - 1", "float 9"},
        {"(uint2)v", "uint2 (1, 2)"},
        {"lerp(0, v, 0.5)", "float3 (0.5, 1, 1.5)"},
        {"frac(-0.25)", "float 0.75"},
        {"saturate(v - 1.5)", "float3 (0, 0.5, 1)"},
        {"rsqrt(4)", "float 0.5"},
        {"rcp(v.xy)", "float2 (1, 0.5)"},
        {"fmod(-7, 4)", "float -3"},
        {"-7 % 4", "int -3"},
        {"asuint(1.0f)", "uint 1065353216"},
        {"asfloat(0x40000000)", "float 2"},
        {"f16tof32(0x3c00)", "float 1"},
        {"countbits(7u)", "uint 3"},
        {"sign(-gain)", "int -1"},
        {"v > 1", "bool3 (false, true, true)"},
        {"v > 1 ? v : 0", "float3 (0, 2, 3)"},
        {"any(v - 1) && !0", "bool true"},
        {"half2(1, 2.5h)", "float2 (1, 2.5)"},
    };
    for (const auto& [expression, expected] : cases)
        EXPECT_EQ(
            failureOf([&, text = expression, wanted = expected] { EXPECT_EQ(typed(text), wanted) << text; }),
            "no failure")
            << expression;
    EXPECT_EQ(failureOf([&] { session->require("v == float3(1, 2, 3)"); }), "no failure");
    EXPECT_THAT(failureOf([&] { session->require("v == float3(1, 2, 4)"); }), HasSubstr("assertion-failed"));
}

TEST_F(HlslKernel, ATraceKeepsTheSpelling) {
    saveTrace(session->source().frame, scratch.path("frame.rtrace"));
    options.source = {};
    open(scratch.path("frame.rtrace")).pickThread({1, 0, 0});
    EXPECT_EQ(typed("given[1].xx"), "float2 (1.5, 1.5)");
}

TEST_F(Hlsl, EntryPointsAreToldBySemantics) {
    EXPECT_THAT(failureOfSource("draw.hlsl", hlslDraw),
                HasSubstr("several entry points: VS (vertex), PS (fragment);"));
    options.source.stage = "pixel";
    session.reset();
    EXPECT_EQ(openSource("draw.hlsl", hlslDraw).pickPixel(1, 2).place.function, "PS");
    continueTo("return float4(v.uv");
    EXPECT_EQ(print("wood.Sample(smooth, v.uv)"), print("seen"));
    EXPECT_EQ(session->evaluate("wood").type, "Texture2D");
    EXPECT_EQ(session->move(Continue).outputs.at(0).name, "SV_Target");
}

TEST_F(Hlsl, OneFileServesBothStagesOfAProjectOnBothBackEnds) {
    scratch.write("draw.hlsl", hlslDraw);
    openSource("project.toml",
               "version = 1\n[[pass]]\nvertex = 'draw.hlsl'\nfragment = 'draw.hlsl'\nvertices = 3\n"
               "uniforms = { scale = 2 }\n")
        .pickPixel(1, 2);
    EXPECT_EQ(outputAtEnd(), "(0.375, 0.625, 1, 1)");
    EXPECT_EQ(session->compare({}).different, 0);
}

TEST_F(Hlsl, IncludesAndDefinesWorkAndErrorsNameTheirFile) {
    scratch.write("parts/value.hlsli", "#pragma once\nfloat value() {\n    return VALUE;\n}\n");
    const std::string text = "#include \"value.hlsli\"\n#include \"value.hlsli\"\n"
                             "float4 main() : SV_Target { return value(); }\n";
    options.source.includeDirectories = {scratch.path("parts")};
    EXPECT_THAT(failureOfSource("a.hlsl", text), HasSubstr("value.hlsli:3: error: 'VALUE'"));
    options.source.defines = {{"VALUE", "0.5"}};
    openSource("a.hlsl", text).pickPixel(0, 0);
    EXPECT_EQ(go(Step), "return VALUE;");
    EXPECT_EQ(outputAtEnd(), "(0.5, 0.5, 0.5, 0.5)");
}

TEST_F(Hlsl, WhatGlslangMistranslatesIsRefused) {
    EXPECT_THAT(failureOfSource(
                    "a.hlsl", "float4 main() : SV_Target { int2x2 m = int2x2(1, 2, 3, 4); return m[1][1]; }"),
                HasSubstr("glslang cannot translate this HLSL"));
}

TEST_F(Hlsl, AnAmberScriptCanHoldIt) {
    openSource("script.amber", R"(#!amber
SHADER compute fill HLSL
RWStructuredBuffer<uint> results : register(u0);
[numthreads(1, 1, 1)] void main() {
    results[0] = 42;
}
END
BUFFER results DATA_TYPE uint32 SIZE 1 FILL 0
PIPELINE compute filling
ATTACH fill
BIND BUFFER results AS storage DESCRIPTOR_SET 0 BINDING 0
END
RUN filling 1 1 1
EXPECT results IDX 0 EQ 42
)")
        .pickThread({0, 0, 0});
    EXPECT_EQ(where(), "results[0] = 42;");
    EXPECT_EQ(session->test(Backend::Emulator).status, TestOutcome::Status::Pass);
}

const std::string constantPixel = "[shader(\"pixel\")]\nfloat4 shade() : SV_Target {\n    return 0.25;\n}\n";
const std::string glslangAsCompiler =
    R"(sed 's/^\[shader.*//' "$in" > "$out.hlsl" && glslangValidator -V -D -S frag -e shade "$out.hlsl" -o "$out")";

TEST_F(Hlsl, DxcIsPreferredAndGetsItsArgumentsWithNoShell) {
    install("dxc", glslangAsCompiler);
    options.source.defines = {{"NAME", "$(a b)"}};
    openSource("my shader.hlsl", constantPixel).pickPixel(0, 0);
    EXPECT_EQ(outputAtEnd(), "(0.25, 0.25, 0.25, 0.25)");
    EXPECT_THAT(arguments(),
                testing::StartsWith("-spirv\n-T\nps_6_6\n-E\nshade\n-Od\n-fspv-debug=vulkan-with-source\n"));
    EXPECT_THAT(arguments(), HasSubstr("\n" + scratch.path("my shader.hlsl") + "\n"));
    EXPECT_THAT(arguments(), HasSubstr("\n-D\nNAME=$(a b)\n"));
}

TEST_F(Hlsl, DxcsErrorsKeepTheirLines) {
    install(
        "dxc",
        R"(echo "$in:3:12: error: use of undeclared identifier 'x'" >&2; echo '    return x;' >&2; exit 5)");
    EXPECT_EQ(failureOfSource("a.hlsl", constantPixel),
              "compile-error: " + scratch.path("a.hlsl") + ":3: error: use of undeclared identifier 'x'");
    install("dxc", "kill -SEGV $$");
    EXPECT_THAT(failureOfSource("a.hlsl", constantPixel), HasSubstr("dxc was ended by signal 11"));
}

TEST_F(Hlsl, SlangNeedsSlangc) {
    EXPECT_THAT(failureOfSource("a.slang", constantPixel), HasSubstr("slangc, which is not on PATH"));
    install("slangc", glslangAsCompiler);
    openSource("a.slang", constantPixel);
    EXPECT_THAT(
        arguments(),
        HasSubstr("-target\nspirv\n-g2\n-O0\n-fvk-use-entrypoint-name\n-entry\nshade\n-stage\nfragment\n"));
}

TEST_F(Hlsl, BothFormsOfSlangsErrorsKeepTheirLines) {
    install("slangc", R"-(echo "$in(3): error 30015: undefined identifier 'x'."; exit 255)-");
    EXPECT_THAT(failureOfSource("a.slang", constantPixel),
                HasSubstr("a.slang:3: error: undefined identifier 'x'."));
    install("slangc", R"(printf "error[E30015]: undefined identifier\n --> $in:3:12\n  |\n3 | return x;\n"
                         printf "  |        ^ undefined identifier 'x'.\n"; exit 255)");
    EXPECT_THAT(failureOfSource("a.slang", constantPixel),
                HasSubstr("a.slang:3: error: undefined identifier 'x'."));
}

} // namespace
} // namespace reticle
