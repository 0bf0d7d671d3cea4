#include "base/text.h"
#include "tests/ui/window/eventually.h"
#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

namespace reticle {
namespace {

using testing::HasSubstr;

// A level of 0.2 shows as a red of 51.
constexpr const char* flatRed = R"(#include "tone.glsl"
void mainImage(out vec4 color, in vec2 at) {
    float level = 0.2;
    color = vec4(toned(level), 0.0, 0.0, 1.0);
}
)";

class Editing : public testing::Test {
protected:
    void start() {
        desktop.reset();
        desktop.emplace(std::vector<std::string>{"--size", "16x9", path},
                        DesktopLook{.state = scratch.path("state")});
    }

    void awaitRed(int red) { desktop->awaitColour(desktop->pointIn("picture", 0.1, 0.9), {red, 0, 0}); }

    void goTo(const std::string& place) {
        desktop->press("ctrl+g");
        desktop->enter(place);
    }

    void retypeLine(int line, const std::string& text) {
        goTo(std::to_string(line));
        desktop->press("shift+End");
        desktop->type(text);
    }

    bool isKept(const std::string& text) const {
        std::error_code missing;
        return std::any_of(
            std::filesystem::directory_iterator(scratch.path("state/reticle/unsaved"), missing), {},
            [&](const auto& entry) {
                return entry.path().extension() == ".json" &&
                       readText(entry.path()).text.find(text) != std::string::npos;
            });
    }

    Scratch scratch;
    std::string tone = scratch.write("tone.glsl", "// Nothing yet.\nfloat toned(float x) { return x; }\n");
    std::string path = scratch.write("flat.glsl", flatRed);
    std::optional<Desktop> desktop;
};

// With the usual limits: the loop is on the GPU before anything knows that it is endless.
TEST_F(Editing, RecoversFromTypingAnEndlessLoop) {
    start();
    awaitRed(51);
    retypeLine(3, "float level = 0.8; while (level < at.x) level *= 1.0;");
    ASSERT_TRUE(eventually(
        [&] { return desktop->find("note.3").value_or(Drawn()).text.find("loop") != std::string::npos; }));
    desktop->awaitText("line.3", "    float level = 0.8; while (level < at.x) level *= 1.0;");

    retypeLine(3, "float level = 0.6;");
    awaitRed(153);
    desktop->awaitGone("problem");
}

TEST_F(Editing, GetsUnsavedTextBackAfterAKill) {
    start();
    // F12 knows the includes only once the source has loaded.
    awaitRed(51);
    retypeLine(3, "float level = 0.8;");
    goTo("4:20");
    desktop->press("F12");
    retypeLine(2, "float toned(float x) { return x / 2.0; }");
    ASSERT_TRUE(eventually([&] { return isKept("x / 2.0; }"); }));
    ASSERT_EQ(::kill(desktop->program().id(), SIGKILL), 0);

    start();
    desktop->await("restored");
    desktop->awaitText("line.2", "float toned(float x) { return x / 2.0; }");
    awaitRed(102);
    EXPECT_EQ(readText(path).text, flatRed);
    desktop->press("ctrl+s");
    EXPECT_TRUE(eventually([&] { return !isKept("version"); }));
    EXPECT_THAT(readText(path).text, HasSubstr("level = 0.8;"));
    EXPECT_THAT(readText(tone).text, HasSubstr("x / 2.0"));
}

TEST_F(Editing, FindsReplacesAndCompletes) {
    start();
    desktop->press("ctrl+h");
    desktop->type("LEVEL");
    desktop->awaitText("matches", "1 of 2");
    desktop->press("alt+c");
    desktop->awaitText("matches", "No matches");
    desktop->xdotool({"key", "alt+c", "Tab"});
    desktop->type("brightness");
    desktop->press("ctrl+Return");
    desktop->awaitText("line.3", "    float brightness = 0.2;");
    desktop->xdotool({"key", "Escape", "ctrl+z"});
    desktop->awaitText("line.3", "    float level = 0.2;");
    desktop->awaitText("line.4", "    color = vec4(toned(level), 0.0, 0.0, 1.0);");

    goTo("3");
    desktop->xdotool({"key", "End", "Return"});
    desktop->enter("lev");
    desktop->type(" = smooths");
    EXPECT_THAT(desktop->await("suggestion.smoothstep").text, HasSubstr("edge0"));
    desktop->press("Tab");
    desktop->type("(0.0, ");
    EXPECT_THAT(desktop->await("signature").text, HasSubstr("smoothstep(genType edge0"));
    desktop->type("1.0, 2.0);");
    desktop->awaitText("line.4", "    level = smoothstep(0.0, 1.0, 2.0);");
    awaitRed(255);
}

TEST_F(Editing, ADraggedNumberChangesThePictureAndIsUndoneAtOnce) {
    start();
    awaitRed(51);
    const Desktop::Point number = desktop->pointIn("line.3", 19.5 / 22);
    desktop->moveTo(number);
    desktop->xdotool({"keydown", "ctrl", "mousedown", "1"});
    desktop->awaitText("cursor", path + ":3:22");
    desktop->moveTo({number[0] + 40, number[1]});
    awaitRed(102);
    desktop->moveTo({number[0] + 80, number[1]});
    awaitRed(153);
    desktop->xdotool({"mouseup", "1", "keyup", "ctrl"});
    desktop->awaitText("line.3", "    float level = 0.60;");
    desktop->press("ctrl+z");
    desktop->awaitText("line.3", "    float level = 0.2;");
}

TEST_F(Editing, MendsAndSavesATabOfAnExport) {
    path =
        scratch.write("toy.json", R"({"renderpass": [{"type": "common", "code": "const float level = oops;"},
        {"type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(level, 0, 0, 1); }"}]})");
    start();
    EXPECT_THAT(desktop->await("note.1").text, HasSubstr("oops"));
    retypeLine(1, "const float level = 0.4;");
    awaitRed(102);
    desktop->press("ctrl+s");
    EXPECT_TRUE(
        eventually([&] { return readText(path).text.find("level = 0.4;\"},\n") != std::string::npos; }));
}

} // namespace
} // namespace reticle
