#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

using Failures = RealProgram;

TEST_F(Failures, ASyntaxErrorNamesItsFileAndLine) {
    scratch.write("bad.glsl", "void mainImage(out vec4 color, in vec2 at) {\n    color = vec4(1.0;\n}\n");
    const Finished text = reticle({"render", "bad.glsl", "-o", "out.png"});
    EXPECT_EQ(text.status, 2);
    EXPECT_THAT(text.err, StartsWith("bad.glsl:2: error: "));
    EXPECT_EQ(text.out, "");

    const nlohmann::json error = debug({"bad.glsl", "--json"}, {"step"}).lines().at(0)["error"];
    EXPECT_EQ(error["code"], "compile-error");
    EXPECT_EQ(error["diagnostics"][0]["line"], 2);
}

TEST_F(Failures, AMissingFileIsNamed) {
    for (const char* program : {"debug", "compare", "test"}) {
        const Finished run = reticle({program, "gone.frag", "--json"});
        EXPECT_EQ(run.status, 2) << program;
        EXPECT_THAT(run.lines().at(0).dump(), HasSubstr("gone.frag: error: cannot open: No such file"));
    }
}

TEST_F(Failures, APixelOutsideThePictureSaysItsSize) {
    for (const char* pixel : {"160,0", "-1,0", "0,4294967296"}) {
        const Finished run = debug({"ramp.glsl", "--size", "160x90", "--pixel", pixel}, {"step"});
        EXPECT_EQ(run.status, 1) << pixel;
        EXPECT_THAT(run.err, HasSubstr("160x90"));
        EXPECT_EQ(run.out, "");
    }
}

TEST_F(Failures, AnEndlessLoopStopsAtTheLimitAndCanBeLookedAt) {
    const Finished run =
        debug({"endless.comp", "--thread", "0", "--max-steps", "1000", "--json"}, {"c", "p odd % 2u"});
    EXPECT_EQ(run.status, 1);
    const nlohmann::json stop = run.lines().at(1)["result"];
    EXPECT_EQ(stop["reason"], "limit");
    EXPECT_EQ(stop["line"], 6);
    EXPECT_TRUE(stop.contains("note"));
    EXPECT_EQ(run.result()["value"], 1);
}

TEST_F(Failures, AnEndlessLoopIsNamedByEitherBackEndAndTheOldFileStays) {
    scratch.write("out.raw", "old");
    for (const char* backend : {"gpu", "emulator"}) {
        const Finished run =
            reticle({"render", "endless.comp", "-o", "out.raw", "--on", backend, "--max-steps", "100000"});
        EXPECT_EQ(run.status, 1) << backend;
        EXPECT_THAT(run.err, HasSubstr("endless.comp:6"));
        EXPECT_EQ(textOf("out.raw"), "old");
    }
}

TEST_F(Failures, AWrongCallExitsWithTwoAndSaysWhy) {
    const std::vector<std::pair<Arguments, std::string>> calls{
        {{"debug"}, "SOURCE is required"},
        {{"render", "ramp.glsl"}, "--output is required"},
        {{"renders", "ramp.glsl"}, "'renders' is not a program"},
        {{"debug", "ramp.glsl", "--colour"}, "--colour"},
        {{"debug", "ramp.glsl", "--size", "640"}, "--size takes WxH, not '640'"},
        {{"debug", "ramp.glsl", "--size", "0x9"}, "from 1 up, not '0'"},
        {{"debug", "ramp.glsl", "--time", "nan"}, "--time must be a number"},
        {{"debug", "ramp.glsl", "--limit", "-1"}, "--limit must be a whole number"},
        {{"debug", "ramp.glsl", "--set", "tint"}, "--set takes NAME=VALUE"},
        {{"debug", "ramp.glsl", "--pixel", "1,1", "--thread", "0"}, "only one of"},
        {{"test", "ramp.glsl", "--on", "cpu"}, "--on takes gpu|emulator"},
        // The source would fail too, had it been run.
        {{"render", "endless.comp", "-o", "out.gif"}, "must end in .png"},
        {{"render", "endless.comp", "-o", "out.png"}, "a buffer can be saved only as"},
        {{"render", "endless.comp", "-o", "gone/out.raw"}, "cannot write: No such file"},
    };
    for (auto [arguments, reason] : calls) {
        arguments.emplace_back("--json");
        const Finished run = reticle(arguments);
        EXPECT_EQ(run.status, 2) << reason;
        EXPECT_THAT(run.err, HasSubstr(reason));
        EXPECT_EQ(run.lines().at(0)["ok"], false);
    }
}

TEST_F(Failures, WithNoDisplayTheTerminalIsOffered) {
    const Finished run = reticle({"ramp.glsl"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("display"));
    EXPECT_THAT(run.err, HasSubstr("reticle debug ramp.glsl"));
}

} // namespace
} // namespace reticle
