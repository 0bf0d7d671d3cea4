#include "base/text.h"
#include "tests/ui/window/eventually.h"
#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

std::string flatShader(const std::string& red) {
    return "void main() { gl_FragColor = vec4(" + red + ", 0.0, 0.0, 1.0); }\n";
}

void awaitFlatRed(const Desktop& desktop, int red) {
    desktop.awaitColour(desktop.pointIn("picture", 0.1, 0.9), {red, 0, 0});
}

void openByDialog(const Desktop& desktop, const std::string& path) {
    desktop.press("ctrl+o");
    desktop.await("field.file");
    desktop.enter(path);
}

TEST(ShellWindow, TheStartPageLeadsToASampleAndBack) {
    const Desktop desktop({});
    desktop.awaitText("sample.sunset.glsl", "drawn");
    desktop.click("sample.lens.frag");
    desktop.awaitText("picture", "640x360");
    desktop.press("ctrl+w");
    desktop.click("recent.lens.frag");
    desktop.awaitText("line.1", "#version 450");
}

TEST(ShellWindow, OpensByTheDialogAndAsksAboutUnsavedText) {
    const Scratch scratch;
    const std::string first = scratch.write("first.frag", flatShader("0.2"));
    scratch.write("more/second.frag", flatShader("0.8"));
    const Desktop desktop({first});
    awaitFlatRed(desktop, 51);
    desktop.click("line.1");
    desktop.press("End");
    desktop.type(" // 1");

    openByDialog(desktop, "missing.frag");
    EXPECT_THAT(desktop.await("file.problem").text, testing::HasSubstr("No such file"));
    desktop.press("ctrl+a");
    desktop.enter("more");
    desktop.await("file.second.frag");
    desktop.enter("sec");
    desktop.click("button.Keep Editing");
    desktop.awaitGone("button.Keep Editing");
    awaitFlatRed(desktop, 51);

    openByDialog(desktop, "more/second.frag");
    desktop.click("button.Save");
    awaitFlatRed(desktop, 204);
    EXPECT_THAT(readText(first).text, testing::HasSubstr("} // 1"));
}

TEST(ShellWindow, RemembersTheThemeTheLayoutAndRecentFiles) {
    const Scratch scratch;
    const std::string path = scratch.write("flat.frag", flatShader("0.2"));
    const DesktopLook look{.settings = scratch.path("config")};
    {
        Desktop desktop({path}, look);
        desktop.press("ctrl+p");
        desktop.await("field.palette");
        desktop.type("theme");
        desktop.awaitText("palette.Light or Dark Theme", "selected");
        desktop.press("Return");
        desktop.awaitColour({1, 1}, {0xE6, 0xE9, 0xEE});
        desktop.click("tab.Inputs");
        desktop.moveTo(desktop.pointIn("splitter.columns"));
        desktop.xdotool({"mousedown", "1", "mousemove", "500", "300", "mouseup", "1", "key", "ctrl+q"});
        ASSERT_TRUE(eventually([&] { return desktop.program().state().hasEnded(); }));
    }
    const Desktop desktop({}, look);
    desktop.awaitColour({1, 1}, {0xE6, 0xE9, 0xEE});
    desktop.click("recent.flat.frag");
    EXPECT_EQ(desktop.pointIn("splitter.columns")[0], 500);
    desktop.await("empty.No inputs");
}

TEST(ShellWindow, OutlivesAChangeOfTextSize) {
    const Scratch scratch;
    const Desktop desktop({scratch.write("flat.frag", flatShader("0.2"))});
    const int height = desktop.await("line.1").height;
    desktop.xdotool({"key", "ctrl+equal", "ctrl+equal"});
    EXPECT_TRUE(eventually([&] { return desktop.await("line.1").height > height; }));
    desktop.click("button.Menu");
    desktop.click("menu.View");
    desktop.click("menu.Normal Text");
    EXPECT_TRUE(eventually([&] { return desktop.await("line.1").height == height; }));
}

} // namespace
} // namespace reticle
