#include "tests/ui/window/eventually.h"
#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

#include <csignal>

namespace reticle {
namespace {

// Sockets and traces go to a scratch folder, where the window finds no program but the test's.
class CameraButton : public testing::Test {
protected:
    CameraButton() {
        ::setenv("XDG_RUNTIME_DIR", scratch.folder().c_str(), 1);
        ::setenv("RETICLE_CAPTURE_FOLDER", scratch.path("traces").c_str(), 1);
        desktop.emplace(std::vector<std::string>{"--size", "64x36", "--time", "0", "shaders/sunset.glsl"});
    }
    ~CameraButton() override {
        ::unsetenv("XDG_RUNTIME_DIR");
        ::unsetenv("RETICLE_CAPTURE_FOLDER");
    }

    void launch(const std::string& commandLine) {
        desktop->click("button.Camera");
        desktop->click("field.command");
        desktop->type(commandLine);
        desktop->awaitText("field.command", commandLine);
        desktop->click("button.Launch");
    }

    // Gives the number that follows the words.
    int awaitState(const std::string& words) {
        std::string state;
        EXPECT_TRUE(eventually([&] {
            return (state = desktop->await("program.state").text).starts_with(words);
        })) << state;
        return std::atoi(state.substr(words.size()).c_str());
    }

    std::string example = fmt::format("'{}/example-graphics'", programFolder());
    Scratch scratch;
    std::optional<Desktop> desktop;
};

TEST_F(CameraButton, LaunchesHoldsCapturesAndResumes) {
    launch(example);
    desktop->awaitText("button.Hold", "enabled");
    desktop->click("button.Hold");
    const int held = awaitState("held after frame ");

    desktop->click("button.Camera");
    desktop->awaitText("program.state", fmt::format("held after frame {}", held + 1));
    EXPECT_TRUE(std::filesystem::exists(
        scratch.path(fmt::format("traces/example-graphics-frame{}.rtrace", held + 1))));
    desktop->awaitText("node.commands/cb0/grp0", "Scene");

    desktop->click("button.Resume");
    EXPECT_TRUE(eventually([&] { return awaitState("frame ") > held + 3; }));
    desktop->click("program");
    desktop->await("trace.0");
    desktop->click("button.End Program");
    desktop->awaitGone("program");
}

TEST_F(CameraButton, AHeldProgramGoesOnWhenReticleDies) {
    launch(fmt::format("{} --frames 600; touch {}", example, scratch.path("finished")));
    desktop->awaitText("button.Hold", "enabled");
    desktop->click("button.Hold");
    awaitState("held after frame ");
    ::kill(desktop->program().id(), SIGKILL);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(scratch.path("finished")); }));
}

TEST_F(CameraButton, OpensWhatTheProgramCapturesForTheWindow) {
    launch(example + " --inspect");
    desktop->awaitText("node.commands/cb0/grp0", "Scene");
}

TEST_F(CameraButton, SaysThatAProgramIsMissing) {
    launch("no-such-program");
    desktop->awaitText("capture.failure", "'no-such-program' was not found.");
}

} // namespace
} // namespace reticle
