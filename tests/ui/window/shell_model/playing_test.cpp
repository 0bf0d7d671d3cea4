#include "tests/debugger/playing/counters.h"
#include "tests/support/scratch.h"
#include "tests/ui/window/eventually.h"
#include "ui/window/model/playback.h"
#include "ui/window/model/workspace.h"

#include <gmock/gmock.h>

namespace reticle::window {
namespace {

using testing::ElementsAre;

class PlayingWorkspace : public testing::Test {
protected:
    void open(const std::string& name, const char* text) {
        const WindowOptions options{.path = scratch.write(name, text),
                                    .session = {.source = {.size = {{4, 2}}}, .backend = Backend::Emulator}};
        workspace.emplace(options, [] {});
    }

    template <class Condition>
    bool updateUntil(Condition condition) {
        return eventually([&] {
            workspace->update();
            return workspace->snapshot().preview && condition();
        });
    }

    void settle() {
        ASSERT_TRUE(updateUntil([&] { return workspace->settled(); }));
    }

    void replace(const std::string& old, std::string_view text) {
        TextEditor& editor = workspace->documents().current()->editor;
        const int at = static_cast<int>(editor.text().find(old));
        editor.select(at, at + static_cast<int>(old.size()));
        editor.paste(text);
        settle();
    }

    std::array<double, 4> pixel() { return pixelAt(*workspace->snapshot().preview->rendering.picture, 0, 0); }

    Scratch scratch;
    std::optional<Workspace> workspace;
};

TEST_F(PlayingWorkspace, APickAndAnEditKeepTheFrameOnScreenAndResetClearsIt) {
    open("a.frag", countingBackBuffer);
    ASSERT_TRUE(updateUntil([&] { return pixel()[1] >= 3; }));
    const double frame = pixel()[1];
    const float time = workspace->snapshot().preview->time;
    EXPECT_EQ(pixel()[0], frame + 1);

    workspace->addWatch("sum");
    workspace->pick({});
    workspace->move(Motion::Next);
    settle();
    EXPECT_THAT(pixel(), ElementsAre(frame + 1, frame, 0, 1));
    EXPECT_EQ(std::get<float>(workspace->snapshot().inspection->watches.at(0).value.value().scalar), frame);

    replace("+ 1.0", "+ 10.0");
    EXPECT_THAT(pixel(), ElementsAre(frame + 10, frame, 0, 1));
    EXPECT_EQ(workspace->snapshot().preview->time, time);
    workspace->playback().step();
    settle();
    EXPECT_THAT(pixel(), ElementsAre(frame + 20, frame + 1, 0, 1));
    workspace->playback().reset();
    settle();
    EXPECT_THAT(pixel(), ElementsAre(10, 0, 0, 1));
}

TEST_F(PlayingWorkspace, AnEditMayTakeAwayAnInputThatWasSet) {
    open("a.frag", "uniform float red;\nvoid main() { gl_FragColor = vec4(red); }");
    workspace->setInput("red", "0.5");
    settle();
    replace("uniform float red;", "const float red = 0.25;");
    EXPECT_EQ(pixel()[0], 0.25);
    replace("const float red = 0.25;", "uniform bvec4 red;");
    EXPECT_FALSE(workspace->snapshot().problem);
    replace("bvec4", "float");
    EXPECT_EQ(pixel()[0], 0.5);
}

// The signs are those that Shadertoy gives iMouse.
TEST(ShaderMouse, ZIsPositiveWhileDownAndWInTheFirstFrame) {
    Playback playback({}, true);
    const auto next = [&] {
        playback.tick({.moment = playback.moment()}, {});
        return playback.moment().mouse;
    };
    playback.moveMouse(3, 4);
    playback.pressMouse(true);
    EXPECT_THAT(next(), ElementsAre(3, 4, 3, 4));
    playback.moveMouse(5, 6);
    EXPECT_THAT(next(), ElementsAre(5, 6, 3, -4));
    playback.pressMouse(false);
    EXPECT_THAT(next(), ElementsAre(5, 6, -3, -4));

    // A click and a key that end between two frames.
    playback.pressMouse(true);
    playback.pressMouse(false);
    playback.pressKey(65, true);
    playback.pressKey(65, false);
    EXPECT_THAT(next(), ElementsAre(5, 6, 5, 6));
    EXPECT_EQ(playback.moment().keys, "65");
    EXPECT_THAT(next(), ElementsAre(5, 6, -5, -6));
    EXPECT_EQ(playback.moment().keys, "");
}

} // namespace
} // namespace reticle::window
