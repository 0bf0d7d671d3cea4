#include "tests/support/scratch.h"
#include "tests/ui/window/eventually.h"
#include "ui/window/model/value_text.h"
#include "ui/window/model/workspace.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace reticle::window {
namespace {

constexpr const char* summing = R"(#version 450
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { float blue; };
void main() {
    float sum = 0.0;
    // The loop adds up to 6.
    for (int i = 1; i <= 3; i++)
        sum += float(i);
    color = vec4(sum / 8.0, 0.0, blue, 1.0);
}
)";

class OpenWorkspace : public testing::Test {
protected:
    void open(std::string_view text, const std::string& name = "main.frag") {
        options.path = scratch.write(name, text);
        options.session.backend = Backend::Emulator;
        options.session.source.size = {4, 4};
        workspace.emplace(options, [] {});
        settle();
    }

    template <class Condition>
    bool updateUntil(Condition condition) {
        return eventually([&] {
            workspace->update();
            return condition();
        });
    }

    void settle() {
        // A breakpoint that moves to its line of code is sent again.
        for (int round = 0; round < 2; ++round)
            ASSERT_TRUE(
                updateUntil([&] { return workspace->settled() || (workspace->playing() && now().preview); }));
    }

    void replace(std::u32string_view old, std::string_view text) {
        TextEditor& editor = workspace->documents().current()->editor;
        const int at = static_cast<int>(editor.buffer().text().find(old));
        editor.select(at, at + static_cast<int>(old.size()));
        editor.paste(text);
    }

    void runTo(int line, const std::string& condition = {}) {
        workspace->marks().put({.file = options.path, .line = line, .condition = condition});
        workspace->pick({});
        workspace->move(Motion::Continue);
        settle();
    }

    const Snapshot& now() { return workspace->snapshot(); }
    double channel(size_t index) {
        return now().preview ? pixelAt(*now().preview->rendering.picture, 0, 0)[index] : -1;
    }

    std::string local(const std::string& name) {
        const std::vector<Value> locals = now().inspection ? now().inspection->locals : std::vector<Value>();
        const auto found = std::ranges::find(locals, name, &Value::name);
        return found == locals.end() ? "absent" : briefText(*found);
    }

    Scratch scratch;
    WindowOptions options;
    std::optional<Workspace> workspace;
};

TEST_F(OpenWorkspace, AnEditRedrawsAndRerunsToTheSameLoopPass) {
    open(summing);
    EXPECT_EQ(channel(0), 0.75);
    workspace->addWatch("sum * 10.0");
    runTo(8, "i == 3");
    EXPECT_EQ(local("sum"), "3");

    replace(U"float sum = 0.0;", "// More.\n    float sum = 1.0;");
    settle();
    EXPECT_EQ(channel(0), 0.875);
    EXPECT_EQ(local("i"), "3");
    EXPECT_EQ(local("sum"), "4");
    EXPECT_EQ(now().inspection->place().line, 9);
    EXPECT_EQ(briefText(now().inspection->watches.at(0).value.value()), "40");
    EXPECT_EQ(workspace->marks().all().at(0).line, 9);
}

TEST_F(OpenWorkspace, ABreakpointOnACommentMovesToTheCode) {
    open(summing);
    runTo(6);
    EXPECT_EQ(workspace->marks().all().at(0).line, 7);
    EXPECT_EQ(now().inspection->stop.reason, Stop::Reason::Breakpoint);
}

TEST_F(OpenWorkspace, ACompileErrorKeepsThePictureUntilItIsMended) {
    open(summing);
    replace(U"8.0", "nope");
    settle();
    ASSERT_TRUE(now().outdated());
    EXPECT_EQ(now().problem->diagnostics.at(0).line, 9);
    EXPECT_EQ(channel(0), 0.75);

    replace(U"nope", "12.0");
    settle();
    EXPECT_FALSE(now().problem);
    EXPECT_EQ(channel(0), 0.5);
}

TEST_F(OpenWorkspace, AnEndlessLoopIsNamedAndKeepsThePicture) {
    options.session.maxSteps = 1000;
    open(summing);
    replace(U"i++", "i += 0");
    settle();
    ASSERT_TRUE(now().problem);
    EXPECT_EQ(now().problem->code, "step-limit");
    EXPECT_EQ(now().problem->diagnostics.at(0).line, 7);
    EXPECT_EQ(channel(0), 0.75);
}

TEST_F(OpenWorkspace, CancelAndNewerEditsEndWorkThatWouldNeverEnd) {
    options.session.maxSteps = uint64_t{1} << 62;
    open(summing);
    const auto isRendering = [&] { return workspace->activity().value_or(Activity()).label == "Rendering"; };
    // The counter keeps changing, so the loop is not provably endless.
    replace(U"i++", "i = ~i");
    ASSERT_TRUE(updateUntil(isRendering));
    workspace->cancel();
    settle();
    EXPECT_EQ(now().problem.value().code, "cancelled");

    workspace->reload();
    ASSERT_TRUE(updateUntil(isRendering));
    replace(U"i = ~i", "i += 2");
    settle();
    EXPECT_FALSE(now().problem);
    EXPECT_EQ(channel(0), 0.5);
}

TEST_F(OpenWorkspace, AnIncludeThatFailsAtTheStartOpensAndIsWatched) {
    scratch.write("lib/red.glsl", "\nconst float red = ;\n");
    options.pixel = {1, 1};
    open("#version 450\n#include \"lib/red.glsl\"\nlayout(location = 0) out vec4 color;\n"
         "void main() { color = vec4(red); }\n");
    ASSERT_TRUE(now().outdated());
    EXPECT_EQ(workspace->documents().current()->editor.text(), "\nconst float red = ;\n");
    EXPECT_EQ(workspace->documents().current()->lineToReveal, 2);

    scratch.write("lib/red.glsl", "const float red = 0.25;\n");
    EXPECT_TRUE(updateUntil([&] { return channel(0) == 0.25 && now().inspection; }));
    EXPECT_EQ(workspace->documents().all().size(), 2U);
}

TEST_F(OpenWorkspace, SeesAFileThatIsWrittenInPlaceThroughALink) {
    const std::string real = scratch.write("elsewhere/real.frag", summing);
    std::filesystem::create_symlink(real, scratch.path("main.frag"));
    open(summing);
    std::string text = summing;
    FILE* file = std::fopen(real.c_str(), "w");
    std::fputs(text.replace(text.find("8.0"), 3, "6.0").c_str(), file);
    std::fclose(file);
    EXPECT_TRUE(updateUntil([&] { return channel(0) == 1; }));
}

TEST_F(OpenWorkspace, AnInputOutlivesEditsAndABadValueIsRefused) {
    open(summing);
    workspace->setInput("blue", "0.5");
    settle();
    replace(U"8.0", "12.0");
    settle();
    EXPECT_EQ(channel(2), 0.5);

    workspace->setInput("blue", "sky");
    settle();
    EXPECT_TRUE(now().commandProblem);
    EXPECT_FALSE(now().problem);
    EXPECT_EQ(channel(2), 0.5);
}

TEST_F(OpenWorkspace, PickingPausesAndDebugsTheTimeOnScreen) {
    open("void mainImage(out vec4 color, in vec2 at) {\n    color = vec4(iTime);\n}\n", "clock.glsl");
    ASSERT_TRUE(updateUntil([&] { return channel(0) > 0.1; }));
    const auto onScreen = static_cast<float>(channel(0));
    workspace->addWatch("iTime");
    workspace->pick({});
    settle();
    EXPECT_FALSE(workspace->playing());
    EXPECT_EQ(channel(0), onScreen);
    EXPECT_EQ(std::get<float>(now().inspection->watches.at(0).value.value().scalar), onScreen);
}

TEST_F(OpenWorkspace, APixelOutsideThePictureIsRefused) {
    options.pixel = {4, 0};
    open(summing);
    EXPECT_THAT(now().commandProblem.value().diagnostics.at(0).message, testing::HasSubstr("outside"));
    EXPECT_FALSE(now().inspection);
    EXPECT_EQ(channel(0), 0.75);
}

} // namespace
} // namespace reticle::window
