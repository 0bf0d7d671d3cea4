#include "tests/capture/triggers/stage.h"

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using CaptureCommand = CaptureStage;

TEST_F(CaptureCommand, AHeadlessFrameReplaysToWhatTheProgramReadBack) {
    const ShellOutcome outcome = shell("reticle capture -o a.rtrace --frame 3 --count 2 --json -- "
                                       "example-graphics --headless --frames 5 --out a.ppm");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.lines().at(0).at("submissions"), 4);
    EXPECT_THAT(pinwheelFramesIn(trace()), ElementsAre(3, 4));

    ASSERT_EQ(shell("reticle render a.rtrace -o a.raw").status, 0);
    const std::string replayed = textOf("a.raw");
    const std::string drawn = textOf("a.ppm").substr(std::string("P6 320 240 255\n").size());
    ASSERT_EQ(replayed.size() / 4, drawn.size() / 3);
    size_t different = 0;
    for (size_t at = 0; at < drawn.size(); ++at)
        different += std::abs(uint8_t(drawn[at]) - uint8_t(replayed[at / 3 * 4 + at % 3])) > 1 ? 1 : 0;
    // The replay may run on another driver, which settles a few pixels on the edges otherwise.
    EXPECT_LT(different, 100);
}

TEST_F(CaptureCommand, AKernelStepsAndGivesItsBufferWhileTheProgramPrintsTheSame) {
    const std::string alone = shell("example-compute").out;
    EXPECT_THAT(shell("reticle capture -o a.rtrace --frame 2 -- example-compute").out, HasSubstr(alone));
    EXPECT_THAT(kernelsIn(trace()), ElementsAre("diffuse"));

    // Two steps spread 1024 as the binomial coefficients 1 4 6 4 1.
    ASSERT_EQ(shell("reticle render a.rtrace -o a.raw").status, 0);
    const Blob heat(readFile(scratch.path("a.raw")));
    const std::span<const float> middle = heat.as<float>().subspan(29, 7);
    EXPECT_THAT(std::vector(middle.begin(), middle.end()), ElementsAre(0, 64, 256, 384, 256, 64, 0));
    const ShellOutcome stepped =
        shell("reticle debug a.rtrace --thread 32 -c 'break 15' -c continue -c 'print gained' --json");
    EXPECT_EQ(stepped.lines().back()["result"]["value"], 128) << stepped.out;
}

TEST_F(CaptureCommand, AScopeOfTheHeaderOrARegionIsChosenByItsLabel) {
    ASSERT_EQ(shell("reticle capture -o a.rtrace --scope simulation -- example-compute --steps 2").status, 0);
    EXPECT_THAT(kernelsIn(trace()), ElementsAre("diffuse", "diffuse"));
    ASSERT_EQ(
        shell("reticle capture -o a.rtrace --scope Scene --frame 4 -- example-graphics --headless").status,
        0);
    EXPECT_THAT(pinwheelFramesIn(trace()), ElementsAre(4));

    const ShellOutcome missing = shell("reticle capture -o b.rtrace --scope nope -- example-compute");
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, HasSubstr("opened no scope 'nope'; it has 'Diffuse', 'Seed', 'simulation'"));
}

TEST_F(CaptureCommand, PicturesAreSavedWhenTheProgramEndsBeforeTheCount) {
    const ShellOutcome outcome =
        shell("reticle capture -o a.rtrace --count 100 -- example-graphics --headless --frames 2");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(pinwheelFramesIn(trace()), ElementsAre(0, 1));
}

TEST_F(CaptureCommand, ADryRunListsSubmissionsWithTheirPipelines) {
    const auto lines = shell("reticle capture --dry-run --json -- example-compute --steps 2").lines();
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(lines[0].at("pipelines"), nlohmann::json({"seed"}));
    EXPECT_EQ(lines[2].at("frame"), 2);
    EXPECT_EQ(lines[2].at("scopes"), nlohmann::json({"simulation", "Diffuse"}));
}

TEST_F(CaptureCommand, FollowsAScriptToTheFirstProcessThatReachesTheFrame) {
    scratch.write("run.sh", "mkdir -p sub; cd sub; example-compute --steps 1; example-graphics --headless; "
                            "example-compute --steps 9\n");
    ASSERT_EQ(shell("reticle capture -o a.rtrace --frame 5 -- sh run.sh").status, 0);
    EXPECT_THAT(pinwheelFramesIn(trace()), ElementsAre(5));
    ASSERT_EQ(shell("reticle capture -o a.rtrace --frame 5 --process example-compute -- sh run.sh").status,
              0);
    EXPECT_THAT(kernelsIn(trace()), ElementsAre("diffuse"));
}

TEST_F(CaptureCommand, FollowsAProgramThatItsLauncherLeavesBehind) {
    EXPECT_EQ(shell("reticle capture -o a.rtrace -- sh -c 'example-compute &'").status, 0);
    EXPECT_THAT(kernelsIn(trace()), ElementsAre("seed"));
}

TEST_F(CaptureCommand, SaysWhyNothingWasSaved) {
    const auto expect = [&](const std::string& arguments, int status, const std::string& reason) {
        const ShellOutcome outcome = shell("reticle capture " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(reason));
        EXPECT_FALSE(exists("a.rtrace"));
    };
    expect("-o a.rtrace --frame 5 -- example-compute", 1, "after 5 frames, so frame 5 never came");
    expect("-o a.rtrace -- false", 1, "exited with status 1, and no process made a Vulkan device");
    expect("-o a.rtrace --deadline 0.1 -- sleep 1000", 1, "within the deadline");
    expect("-o a.rtrace -- ./missing", 2, "cannot run ./missing");
    expect("-o a.png -- example-compute", 2, "must end in .rtrace");
    expect("-o no/a.rtrace -- example-compute", 2, "cannot write");
    expect("-o a.rtrace", 2, "give one of");
    expect("-o a.rtrace --pid $$", 1, "reticle launch -- PROGRAM");
}

TEST_F(CaptureCommand, APresentedFrameHasLabelsCallsAndAMatchingReplay) {
    startDisplay();
    ASSERT_EQ(shell("reticle capture -o a.rtrace --frame 2 --count 2 --exit -- example-graphics").status, 0);
    EXPECT_THAT(pinwheelFramesIn(trace()), ElementsAre(2, 3));

    const auto lines =
        shell("reticle debug a.rtrace --json -c status -c 'find sails' -c graph -c 'find vkCmdDraw' "
              "-c 'pixel 200 130' -c 'print sail'")
            .lines();
    ASSERT_EQ(lines.size(), 6);
    const nlohmann::json& presents = lines[0]["result"]["capture"]["presents"];
    ASSERT_EQ(presents.size(), 2);
    EXPECT_LT(presents[0]["different"], 30);
    EXPECT_EQ(lines[1]["result"]["matches"][0]["path"], "commands/cb0/grp0/re0/draw1");
    EXPECT_EQ(lines[2]["result"]["passes"][0]["label"], "Scene");
    EXPECT_EQ(lines[3]["result"]["matches"][1]["command"], "commands/cb0/grp0/re0/draw1");
    EXPECT_EQ(lines[5]["result"]["value"], 0);
}

TEST_F(CaptureCommand, ARunningProgramIsListedAndCapturedByItsProcessId) {
    startDisplay();
    const auto program = start("program", "exec reticle launch -- example-graphics");
    // It need not be ready yet.
    const ShellOutcome outcome =
        shell(fmt::format("reticle capture -o a.rtrace --json --pid {}", program->id()));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const int frame = outcome.lines().back().at("frame");
    EXPECT_THAT(pinwheelFramesIn(trace()), ElementsAre(frame));
    EXPECT_EQ(awaitFrames(frame + 2).at("pid"), program->id());
}

TEST_F(CaptureCommand, TheLayerMayBeEnabledByHand) {
    startDisplay();
    const auto program = start(
        "program", fmt::format("VK_ADD_LAYER_PATH='{}/layer' VK_INSTANCE_LAYERS=VK_LAYER_RETICLE_capture "
                               "exec example-graphics",
                               programFolder()));
    EXPECT_EQ(awaitFrames(1).at("program"), "example-graphics");
    EXPECT_EQ(shell(fmt::format("reticle capture -o a.rtrace --count 3 --pid {}", program->id())).status, 0);
    EXPECT_EQ(pinwheelFramesIn(trace()).size(), 3);
}

} // namespace
} // namespace reticle
