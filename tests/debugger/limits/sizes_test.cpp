// Shaders that are small to write and vast to run.
#include "debugger/expression/syntax.h"
#include "frontend/glsl/compile.h"
#include "interpreter/lower/lower.h"
#include "replay/gpu/gpu_replay.h"
#include "tests/debugger/limits/capped_shader.h"

namespace reticle {
namespace {

using testing::ContainsRegex;

class Sizes : public CappedShader {
protected:
    // Each thread puts 5 in its own element of `a`, and reads it back through an index that is not constant.
    static std::string usingArray(const std::string& global, const std::string& local, int threads = 1,
                                  const std::string& inner = "") {
        return fmt::format(R"(layout(local_size_x = {0}) in;
            layout(binding = 0) buffer Data {{ uint values[]; }};
            {1}
            void main() {{
                {2}
                uint i = gl_LocalInvocationIndex;
                a[i + values[i]]{3} = 5.0;
                values[i] = uint(a[i + 2 * values[i]]{3});
            }})",
                           threads, global, local, inner);
    }

    static std::string doublingCalls(int levels) {
        std::string code = "layout(binding = 0) buffer Data { uint value; };\nvoid f0() { value++; }\n";
        for (int level = 1; level <= levels; ++level)
            code += fmt::format("void f{0}() {{ f{1}(); f{1}(); }}\n", level, level - 1);
        return code + fmt::format("void main() {{ f{}(); }}", levels);
    }

    std::string refusalOf(const std::string& code) {
        return failureOf([&] { debugThread(code); });
    }

    // As a trace would bring it, since no source that large can be opened.
    Frame frameWithVastCalls() {
        Frame frame = open(scratch.write("small.comp", "#version 450\n" + doublingCalls(1))).source().frame;
        const SourceFile vast{"vast.comp", "", "#version 450\n" + doublingCalls(70)};
        frame.shaders[0] = compileGlsl({.source = vast, .stage = VK_SHADER_STAGE_COMPUTE_BIT}, {}).shader;
        return frame;
    }

    Rendering rendered(const std::string& code, Backend backend) {
        return open(scratch.write("shader.comp", "#version 450\n" + code)).render({backend});
    }
};

TEST_F(Sizes, AHugeArrayIsRefusedWhereverItLies) {
    const std::string array = "float a[1000000000];";
    EXPECT_THAT(refusalOf(usingArray("", array)),
                ContainsRegex("^too-large.*float.1000000000. takes over 4 MiB"));
    EXPECT_THAT(refusalOf(usingArray(array, "")),
                ContainsRegex("^too-large.*float.1000000000. takes over 4 MiB"));
    EXPECT_THAT(refusalOf(usingArray("shared " + array, "")), ContainsRegex("^too-large.*16 MiB of shared"));
}

TEST_F(Sizes, ASpecializedLengthCounts) {
    const std::string code =
        usingArray("layout(constant_id = 0) const int side = 2;", "float a[side * side];");
    EXPECT_EQ(refusalOf(code), "no failure");
    options.source.values = {{"side", "30000"}};
    EXPECT_THAT(refusalOf(code), ContainsRegex("^too-large.*float.900000000."));
}

TEST_F(Sizes, ASizeThatWrapsToZeroIsStillHuge) {
    for (const std::string place : {"", "shared "})
        EXPECT_THAT(refusalOf(usingArray(place + "float a[65536][65536][65536][65536];", "", 1, "[0][0][0]")),
                    testing::StartsWith("too-large"));
}

TEST_F(Sizes, AnArrayThatFitsOneThreadMayNotFitItsWorkgroup) {
    EXPECT_THAT(refusalOf(usingArray("", "float a[270000];", 1024)),
                ContainsRegex("^too-large.*1024 invocations.*1 GiB"));
}

TEST_F(Sizes, AHugeWorkgroupIsRefused) {
    options.source.values = {{"width", "4000000000"}};
    EXPECT_THAT(refusalOf("layout(constant_id = 0) const uint width = 1;\n"
                          "layout(local_size_x_id = 0, local_size_y = 1024) in;\n"
                          "layout(binding = 0) buffer Data { uint value; };\nvoid main() { value = width; }"),
                ContainsRegex("^bad-input.*4000000000x1024x1, but must have"));
}

TEST_F(Sizes, CallsThatDoubleAtEachLevelAreRefusedBeforeTheyAreInlined) {
    EXPECT_THAT(refusalOf(doublingCalls(70)),
                ContainsRegex("^too-large.*inlined it has over 10000000 instructions"));
    EXPECT_THAT(failureOf([&] { lower(frameWithVastCalls().shaders[0].spirv.as<uint32_t>(), {}); }),
                ContainsRegex("^too-large.*over 10000000 instructions"));
    EXPECT_EQ(rendered(doublingCalls(8), Backend::Emulator).bytes.as<uint32_t>()[0], 256U);
}

TEST_F(Sizes, AnOrdinaryBigArrayRuns) {
    EXPECT_EQ(rendered(usingArray("", "float a[65536];", 64), Backend::Emulator).bytes.as<uint32_t>()[63],
              5U);
}

TEST_F(Sizes, ADriverIsNotAskedToTry) {
    if (failureOf([] { GpuReplay({}).device(); }) != "no failure")
        GTEST_SKIP() << "there is no Vulkan driver";
    for (const Backend backend : {Backend::Gpu, Backend::Emulator}) {
        const auto refusal = [&](const std::string& code) {
            return failureOf([&] { rendered(code, backend); });
        };
        const std::string side = "layout(constant_id = 0) const int side = 30000;";
        EXPECT_THAT(refusal(usingArray("float a[1000000000];", "")),
                    ContainsRegex("has a variable of over [0-9]+ KiB"));
        EXPECT_THAT(refusal(usingArray(side, "float a[side * side];")),
                    ContainsRegex("has a variable of over [0-9]+ KiB"));
    }
    Progress progress;
    EXPECT_THAT(failureOf([&] { GpuReplay({}).run(frameWithVastCalls(), {}, progress); }),
                ContainsRegex("over 2000000 instructions"));
}

TEST_F(Sizes, TheEmulatorRunsAnArrayThatIsTooBigForADriver) {
    const Rendering result = rendered(usingArray("", "float a[140000];"), Backend::Gpu);
    EXPECT_EQ(result.bytes.as<uint32_t>()[0], 5U);
    EXPECT_THAT(result.notices, testing::Contains(testing::HasSubstr("the emulator ran the frame instead")));
}

TEST_F(Sizes, MacrosThatDoubleAndExpandToNothingAreCounted) {
    std::map<std::string, std::string> macros{{"M0", ""}};
    for (int level = 1; level <= 40; ++level)
        macros[fmt::format("M{}", level)] = fmt::format("M{0} M{0}", level - 1);
    const auto lookup = [&](const std::string& name) { return &macros.at(name); };
    EXPECT_EQ(parseExpression("M3 1", lookup).text, "1");
    EXPECT_THAT(failureOf([&] { parseExpression("M40 1", lookup); }),
                ContainsRegex("^syntax-error.*20000 macros"));
}

TEST_F(Sizes, AnExpressionIsRefusedPastItsLimits) {
    debugThread("layout(binding = 0) buffer Data { float vast[2000000]; float rest[]; };\n"
                "layout(binding = 1) buffer More { float first; float rest[]; } more;\n"
                "void main() { vast[0] = more.first; }");
    EXPECT_THAT(errorOf("vast == vast"), ContainsRegex("^too-large.*over 4 MiB"));
    EXPECT_THAT(errorOf("float[1000000000](1.0)"), ContainsRegex("^syntax-error.*cannot be made of 1"));
    EXPECT_THAT(errorOf(std::string(500, '(') + "1"), ContainsRegex("^syntax-error.*200 deep"));
    EXPECT_THAT(errorOf("(true ? more : more).rest.length()"), ContainsRegex("^type-error.*no fixed size"));
}

} // namespace
} // namespace reticle
