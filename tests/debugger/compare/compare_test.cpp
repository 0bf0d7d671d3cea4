#include "base/saving/save.h"
#include "debugger/comparison.h"
#include "frame/trace/trace_file.h"
#include "tests/debugger/stepping/stepped_shader.h"

#include <fmt/core.h>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;

// No driver reduces so large an argument exactly, and the emulator does.
const std::string wildSine = "float wild(float x) {\nreturn sin(x * 1e12 + 1e12);\n}\n";

class Comparing : public SteppedShader {
protected:
    void writeKernel(const std::string& name, const std::string& statement) {
        scratch.write(name, "#version 450\nlayout(local_size_x = 16) in;\nlayout(binding = 0) buffer numbers "
                            "{ float v[]; };\n" +
                                wildSine + "void main() {\nuint i = gl_GlobalInvocationID.x;\n" + statement +
                                "\n}\n");
    }
    void openPasses(const std::vector<std::string>& kernels) {
        std::string project = "version = 1\n[buffers.numbers]\nsize = 64\n";
        for (const std::string& kernel : kernels)
            project += fmt::format("[[pass]]\ncompute = \"{}\"\n", kernel);
        open(scratch.write("passes.toml", project));
    }
    void openRamp() {
        options.source.size = {8, 4};
        open(scratch.write("ramp.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(p / 8.0, 0, 1); }"));
    }
    Comparison expect(const std::string& name, const std::string& file) {
        return session->compare({.expected = {{name, file}}});
    }
};

TEST_F(Comparing, EachCommandStartsFromTheGpusResults) {
    writeKernel("count.comp", "v[i] = i;");
    writeKernel("hash.comp", "if (i < 12) v[i] = wild(v[i]);");
    writeKernel("spread.comp", "if (i >= 12) v[i] = v[i - 12];");
    openPasses({"count.comp", "hash.comp", "spread.comp"});
    const Comparison comparison = session->compare({.findsDivergence = false});
    EXPECT_EQ(comparison.compared, 16);
    EXPECT_THAT(comparison.different, testing::AllOf(testing::Gt(8), testing::Le(12)));
    ASSERT_THAT(comparison.commands, ElementsAre(Field(&CommandDifference::path, EndsWith("/disp1"))));
    EXPECT_EQ(session->compare({.path = "commands/cb0/ce0/disp2"}).different, 0);
    EXPECT_EQ(session->compare({.path = comparison.commands[0].path, .findsDivergence = false}).different,
              comparison.different);
}

TEST_F(Comparing, OneDrawAmongHundredsIsFoundInFewReplays) {
    scratch.write("plain.frag",
                  "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n");
    scratch.write("wild.frag", "#version 450\nlayout(location = 0) out vec4 c;\n" + wildSine +
                                   "void main() { c = vec4(wild(gl_FragCoord.x) * 0.5 + 0.5); }\n");
    Frame frame = open(scratch.write("draws.toml", R"(version = 1
size = [8, 2]
[[pass]]
[[pass.draw]]
fragment = "plain.frag"
scissor = [0, 0, 8, 1]
[[pass.draw]]
fragment = "wild.frag"
scissor = [0, 1, 8, 1]
)"))
                      .source()
                      .frame;
    const auto isDraw = [](const Command& command) { return std::holds_alternative<Draw>(command.action); };
    const auto first = std::ranges::find_if(frame.commands, isDraw) - frame.commands.begin();
    const Command plain = frame.commands[first];
    frame.commands.insert(frame.commands.begin() + first + 2, 100, plain);
    frame.commands.insert(frame.commands.begin() + first, 399, plain);
    saveTrace(frame, scratch.path("draws.rtrace"));
    const Comparison comparison = open(scratch.path("draws.rtrace")).compare({});
    EXPECT_EQ(comparison.compared, 16);
    EXPECT_THAT(comparison.commands, ElementsAre(Field(&CommandDifference::path, EndsWith("/draw400"))));
    EXPECT_LE(comparison.replays, 1 + 2 * 9);
    ASSERT_TRUE(comparison.divergence) << comparison.whyNoDivergence;
    EXPECT_EQ(comparison.divergence->file, "wild.frag");
}

TEST_F(Comparing, APictureIsHeldAgainstAFileOfAnyKind) {
    openRamp();
    std::vector<float> numbers;
    for (int y = 0; y < 4; ++y)
        for (int x = 0; x < 8; ++x)
            numbers.insert(numbers.end(),
                           {(static_cast<float>(x) + 0.5F) / 8, (3.5F - static_cast<float>(y)) / 8, 0, 1});
    const std::string name = session->render().resource;
    for (const bool isWrong : {false, true}) {
        numbers[4 * (8 * 1 + 5) + 2] = isWrong ? 0.5F : 0;
        for (const char* file : {"a.raw", "a.npy", "a.csv", "a.exr", "a.png"}) {
            savePicture(scratch.path(file), {8, 4, VK_FORMAT_R32G32B32A32_SFLOAT, Blob::copyOf(numbers)});
            const Comparison comparison = expect(name, scratch.path(file));
            EXPECT_EQ(comparison.compared, 32) << file;
            ASSERT_EQ(comparison.different, isWrong ? 1 : 0) << file;
            if (isWrong) {
                EXPECT_THAT(comparison.worst->pixel.value(), ElementsAre(5, 1)) << file;
                EXPECT_NEAR(std::get<float>(comparison.worst->expected->parts[2].scalar), 0.5, 0.01);
                EXPECT_EQ(toString(comparison.worst->emulator), "(0.6875, 0.3125, 0, 1)");
            }
        }
    }
    EXPECT_THAT(failureOf([&] { expect(name, scratch.write("short.csv", "1\n2\n")); }),
                HasSubstr("8x4 pixels"));
    EXPECT_THAT(failureOf([&] { expect("nothing", scratch.path("a.raw")); }), HasSubstr("no resource"));
}

TEST_F(Comparing, ABufferIsHeldAgainstNumbersThroughItsTypes) {
    debugThread("layout(local_size_x = 2) in;\nstruct S { int n; float x; };\nlayout(binding = 0) buffer B { "
                "S s[]; };\n"
                "void main() { uint i = gl_LocalInvocationIndex; s[i] = S(-int(i), i + 0.5); }");
    EXPECT_EQ(expect("B", scratch.write("near.csv", "0,0.5\n-1,1.5001\n")).different, 0);
    const Comparison comparison = expect("0", scratch.write("far.csv", "0,0.5\n-1,1.6\n"));
    EXPECT_EQ(comparison.expectations.at(0).different, 1);
    EXPECT_EQ(comparison.worst->gpu.name, "s[1].x");
    EXPECT_THAT(failureOf([&] { expect("B", scratch.write("few.csv", "0\n")); }), HasSubstr("has 4"));
    EXPECT_THAT(failureOf([&] { expect("B", scratch.path("b.png")); }), HasSubstr("bad-extension"));
}

TEST_F(Comparing, AGuessAboutTheExpectedFileIsTold) {
    debugThread("layout(local_size_x = 2) in;\nlayout(binding = 0) buffer B { float v[]; };\n"
                "void main() { v[gl_LocalInvocationIndex] = gl_LocalInvocationIndex + 1; }");
    const auto aboutTheFile = testing::Contains(HasSubstr("v.csv:"));
    EXPECT_THAT(expect("B", scratch.write("v.csv", "1\n2\n")).notices, testing::Not(aboutTheFile));
    const Comparison comparison = expect("B", scratch.write("v.csv", "name,v\na,1\nb,2\n"));
    EXPECT_EQ(comparison.different, 0);
    EXPECT_THAT(comparison.notices, aboutTheFile);
}

TEST_F(Comparing, FloatsStoredThroughAPointerHaveTheTolerance) {
    debugThread(R"(#extension GL_EXT_buffer_reference : require
        #extension GL_EXT_buffer_reference_uvec2 : require
        layout(local_size_x = 64) in;
        layout(buffer_reference) buffer Floats { float v[]; };
        layout(binding = 0) uniform U { uint address; };
        void main() {
            Floats(uvec2(address + 0x10000, 0)).v[gl_LocalInvocationIndex] = exp(gl_LocalInvocationIndex / 7.0);
        })");
    Frame frame = session->source().frame;
    frame.add(Resource{.label = "pointed", .size = 256, .deviceAddress = 0x10000});
    saveTrace(frame, scratch.path("pointer.rtrace"));
    open(scratch.path("pointer.rtrace"));
    try {
        // No driver's exp has the emulator's last bit everywhere.
        EXPECT_NE(session->compare({.tolerance = 0, .findsDivergence = false}).different, 0);
    } catch (const Error& error) {
        ASSERT_EQ(error.code(), "unsupported");
        GTEST_SKIP() << error.what();
    }
    EXPECT_EQ(session->compare({}).different, 0);
}

} // namespace
} // namespace reticle
