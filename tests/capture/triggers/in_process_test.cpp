// The triggers that need no Reticle to be running: the header, a debugger and the key.
#include "tests/capture/triggers/stage.h"

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using CaptureFromInside = CaptureStage;

TEST_F(CaptureFromInside, TheHeaderCapturesWithTheLayerAndSaysWhenItIsAbsent) {
    const ShellOutcome alone = shell("example-compute --steps 1 --capture a.rtrace");
    EXPECT_EQ(alone.status, 0);
    EXPECT_THAT(alone.err, HasSubstr("runs without Reticle's layer"));
    EXPECT_FALSE(exists("a.rtrace"));

    EXPECT_EQ(shell("reticle launch -- example-compute --steps 1 --capture a.rtrace").out, alone.out);
    EXPECT_THAT(kernelsIn(trace()), ElementsAre("seed", "diffuse"));
    EXPECT_THAT(shell("reticle launch -- example-compute --capture no/a.rtrace").err,
                HasSubstr("the trace cannot be written"));
    EXPECT_THAT(shell("reticle launch -- example-graphics --headless --inspect").err,
                HasSubstr("window cannot be opened"));
}

#ifdef RETICLE_HAS_WINDOW
TEST_F(CaptureFromInside, TheHeaderOpensANewWindowOnItsTrace) {
    startDisplay();
    // The window ends with the display.
    shell("RETICLE_WINDOW_REPORT=report reticle launch -- example-graphics --headless --inspect");
    EXPECT_TRUE(exists("reticle/captures/example-graphics-frame2.rtrace"));
    await("the window", [&] { return textOf("report").find("\tScene\n") != std::string::npos; });
}
#endif

TEST_F(CaptureFromInside, TheHeaderIsPlainC99AndNeedsNoLibrary) {
    scratch.write("user.c",
                  "#include \"reticle_capture.h\"\n"
                  "int main(void) { return reticleBeginCapture(RETICLE_TO_FILE, 0) == RETICLE_ABSENT "
                  "&& reticleEndScope(\"a\") == RETICLE_ABSENT ? 42 : 1; }\n");
    const ShellOutcome outcome =
        shell(fmt::format("cc -std=c99 -pedantic -Wall -Wextra -Werror -I'{}' user.c && ./a.out",
                          std::filesystem::absolute("capture/include").string()));
    EXPECT_EQ(outcome.status, 42) << outcome.err;
}

TEST_F(CaptureFromInside, AGdbBreakpointCapturesTheFrameThatItStopsIn) {
    const ShellOutcome outcome =
        shell(R"(reticle launch -- gdb -nx -batch -ex 'break drawFrame if frame == 6' -ex run \
        -ex 'set {char[4096]} &reticleCapturePath = "a.rtrace"' -ex 'set {int} &reticleCaptureCount = 2' \
        -ex continue --args example-graphics --headless)");
    if (outcome.err.find("ptrace") != std::string::npos)
        GTEST_SKIP() << "this machine lets no debugger trace a process";
    ASSERT_TRUE(exists("a.rtrace")) << outcome.out << outcome.err;
    EXPECT_THAT(pinwheelFramesIn(trace()), ElementsAre(6, 7));
}

TEST_F(CaptureFromInside, TheKeyCapturesOnlyInTheProgramsWindowAndStillReachesIt) {
    startDisplay();
    const auto program =
        start("program", "RETICLE_CAPTURE_FOLDER=traces exec reticle launch -- example-graphics");
    awaitFrames(10);
    // With no window manager, keys go to the window under the pointer.
    shell("xdotool mousemove 900 600 key F12");
    awaitFrames(awaitFrames(0).at("frame").get<int>() + 10);
    EXPECT_FALSE(exists("traces"));

    shell("xdotool mousemove 100 100 key F11 F12");
    await("the trace", [&] { return textOf("program.log").find("reticle: saved") != std::string::npos; });
    const std::vector<std::filesystem::path> files(
        std::filesystem::directory_iterator(scratch.path("traces")), {});
    ASSERT_EQ(files.size(), 1);
    const Frame frame = loadTrace(files[0]);
    EXPECT_EQ(files[0].filename(), fmt::format("example-graphics-frame{}.rtrace", frame.capture->firstFrame));
    EXPECT_THAT(pinwheelFramesIn(frame), ElementsAre(frame.capture->firstFrame));
    // Xvfb's key codes for F11 and F12.
    await("the keys", [&] { return textOf("program.log").find("key 96") != std::string::npos; });
    EXPECT_THAT(textOf("program.log"), HasSubstr("key 95"));
}

} // namespace
} // namespace reticle
