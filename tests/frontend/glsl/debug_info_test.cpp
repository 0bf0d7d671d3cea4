#include "tests/frontend/glsl/compiled.h"

#include <gmock/gmock.h>
#include <spirv-tools/libspirv.hpp>

namespace reticle {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

TEST(Stops, OneForEachStatementWhereItStarts) {
    EXPECT_THAT(debugListing(R"(#version 450
        void main() {
            float a;
            a = 1.0 +
                2.0; a++;
            { ; }
            float b, c = a;
        })")
                    .lines,
                ElementsAre(4, 5, 7));
}

TEST(Stops, LoopHeadersStopOnEntryAndAfterEachPass) {
    EXPECT_THAT(debugListing(R"(#version 450
        void main() {
            for (int i = 0;
                 i < 3;
                 i++)
                continue;
            while (gl_FragCoord.x < 0) {}
            do {
            } while (gl_FragCoord.x < 0);
        })")
                    .lines,
                ElementsAre(3, 6, 3, 7, 9));
}

TEST(Stops, ElseBelongsToTheNearestIf) {
    EXPECT_THAT(debugListing(R"(#version 450
        void main() {
            if (gl_FragCoord.x > 1)
                if (gl_FragCoord.y > 1) discard;
                else float inner = 1;
            return;
        })")
                    .visible,
                ElementsAre("3:", "4:", "4:", "5:", "6:"));
}

TEST(Scopes, ANameIsVisibleFromItsDeclarationToTheEndOfItsBlock) {
    EXPECT_THAT(debugListing(R"(#version 450
        void main() {
            const int n = 2;
            for (int i = 0; i < n; i++) { float x = i; x++; }
            for (int j = 0; j < n; j++)
                { int n = j; n++; }
            while (bool more = gl_FragCoord.x < 0) more = false;
            return;
        })")
                    .visible,
                ElementsAre("3:", "4: n", "4: n i", "4: n i x", "4: n i", "5: n", "6: n j", "6: n j n",
                            "5: n j", "7: n", "7: n more", "8: n"));
}

TEST(Scopes, ACaseSeesWhatEarlierCasesDeclareAndNothingLater) {
    EXPECT_THAT(debugListing(R"(#version 450
        void main() {
            switch (int(gl_FragCoord.x)) {
            case true ? 1 : 2: int early = 1; break;
            default: int late = 1; break;
            }
        })")
                    .visible,
                UnorderedElementsAre("3:", "4:", "4: early", "5: early", "5: early late"));
}

const std::string manyForms = R"(#version 450
    #extension GL_EXT_control_flow_attributes : require
    layout(binding = 0) uniform sampler2D image;
    layout(constant_id = 0) const int size = 2;
    struct Ray { vec3 from; float far[2]; };
    const Ray axis = Ray(vec3(0), float[](1, 2));
    float pick(float);
    float first = gl_FragCoord.x > 1 ? pick(1) : pick(2);
    float pick(const in Ray ray, out mat2 turn, inout int count, sampler2D from, bool) { return ray.far[0]; }
    void main() {
        struct Local { int n; } local = Local(1);
        struct { bool flag; } unnamed, other;
        precise float a = 1, b = pick(a), list[size];
        mat2 turn;
        [[unroll]] for (int i = 0, j = 1; i < size; i++) a += pick(axis, turn, local.n, image, true);
    }
    const float late = 2;
    float pick(float x) { return x * late; })";

TEST(DebugInfo, NamesParametersOverloadsAndConstants) {
    const DebugListing listing = debugListing(manyForms);
    EXPECT_EQ(listing.entry, "main");
    EXPECT_THAT(listing.functions, UnorderedElementsAre("main", "pick", "pick"));
    EXPECT_THAT(listing.constants, ElementsAre("size", "axis", "late"));
    EXPECT_THAT(listing.visible, Contains("9: ray turn count from"));
    EXPECT_THAT(listing.visible, Contains("15: local unnamed other a b list turn i j"));
    EXPECT_THAT(listing.visible, Contains("18: x"));
}

TEST(DebugInfo, TheModuleIsValidAndKeepsNoMarker) {
    const CompiledShader compiled = compileText(manyForms);
    EXPECT_THAT(compiled.warnings, IsEmpty());
    glsl::Module module(compiled.shader.spirv.as<uint32_t>());
    // SPIRV-Tools 2023.1 takes only a plain scalar as a global's constant.
    if (std::string_view(spvSoftwareVersionString()) < "v2024")
        std::erase_if(module.globals, [](const glsl::Instruction& global) {
            return global.op == spv::OpExtInst &&
                   static_cast<glsl::Debug>(global[3]) == glsl::Debug::GlobalVariable;
        });
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_0);
    tools.SetMessageConsumer([](auto, auto, const auto&, const char* message) { ADD_FAILURE() << message; });
    EXPECT_TRUE(tools.Validate(module.words()));
    const auto characters = compiled.shader.spirv.as<char>();
    const std::string_view bytes(characters.data(), characters.size());
    EXPECT_EQ(bytes.find("rintf"), bytes.npos);
    // Only the note that a block's member was a bool is meant to stay.
    for (size_t at = bytes.find("reticle_"); at != bytes.npos; at = bytes.find("reticle_", at + 1))
        EXPECT_THAT(std::string(bytes.substr(at, 40)), testing::StartsWith("reticle_bool "));
}

TEST(DebugInfo, TheUsersOwnPrintfStays) {
    const CompiledShader compiled =
        compileText("#version 450\n#extension GL_EXT_debug_printf : enable\n"
                    "void main() { debugPrintfEXT(\"x is %f\", gl_FragCoord.x); }");
    const auto characters = compiled.shader.spirv.as<char>();
    const std::string_view bytes(characters.data(), characters.size());
    EXPECT_NE(bytes.find("NonSemantic.DebugPrintf"), bytes.npos);
    EXPECT_NE(bytes.find("x is %f"), bytes.npos);
}

TEST(DebugInfo, GeneratedCodeHasNoStops) {
    const DebugListing listing = debugListing("void mainImage(out vec4 o, vec2 p) {\n o = vec4(iTime);\n}");
    EXPECT_EQ(listing.entry, "mainImage");
    EXPECT_THAT(listing.functions, ElementsAre("mainImage"));
    EXPECT_THAT(listing.visible, ElementsAre("2: o p"));
}

TEST(DebugInfo, DisguisedNamesKeepTheUsersSpelling) {
    const DebugListing listing = debugListing(R"(float round(float sample) { return sample; }
        void main() { float buffer = round(1.); gl_FragColor = vec4(buffer); })");
    EXPECT_THAT(listing.functions, UnorderedElementsAre("main", "round"));
    EXPECT_THAT(listing.visible, UnorderedElementsAre("1: sample", "2:", "2: buffer"));
}

TEST(DebugInfo, EmbeddedTextKeepsItsLinesInTheFile) {
    const CompiledShader compiled =
        compileGlsl({{"a.amber", "", "#version 430\nvoid main() { return; }"}, 10}, {});
    EXPECT_THAT(DebugReader(compiled).listing.places, ElementsAre("a.amber:11"));
}

TEST(DebugInfo, AShaderThatCannotBeMarkedFallsBackToLines) {
    // The declaration cannot be split, since its first name hides its type.
    const CompiledShader compiled =
        compileText("#version 450\nstruct S { int n; };\nvoid main() {\nS S = S(1), t;\n}");
    ASSERT_EQ(compiled.warnings.size(), 1U);
    const glsl::Module module(compiled.shader.spirv.as<uint32_t>());
    const auto isLine4 = [](const glsl::Instruction& line) { return line.op == spv::OpLine && line[1] == 4; };
    EXPECT_TRUE(std::ranges::any_of(module.functions[0], isLine4));
}

TEST(Compile, TakesTheLowestSpirvVersionThatServes) {
    const auto versionOf = [](const std::string& text) {
        return compileText(text).shader.spirv.as<uint32_t>()[1];
    };
    EXPECT_EQ(versionOf("#version 450\nvoid main() {}"), 0x10000U);
    EXPECT_EQ(versionOf("#version 450\n#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { "
                        "subgroupElect(); }"),
              0x10300U);
}

} // namespace
} // namespace reticle
