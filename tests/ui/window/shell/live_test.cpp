#include "debugger/session.h"
#include "tests/debugger/playing/counters.h"
#include "tests/ui/window/eventually.h"
#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

void saveAs(const Desktop& desktop, const std::string& action, const std::string& name) {
    desktop.click("button.Menu");
    desktop.click("menu.File");
    desktop.click("menu." + action);
    desktop.await("field.file");
    desktop.enter(name);
    EXPECT_TRUE(eventually([&] { return desktop.await("message").text.starts_with("Saved"); }));
}

TEST(LiveWindow, PlaysFeedbackDebugsTheFrameOnScreenAndSavesIt) {
    const Scratch scratch;
    const Desktop desktop({"--size", "4x2", scratch.write("count.frag", countingBackBuffer)});
    ASSERT_TRUE(eventually([&] { return std::stoi(desktop.await("frame").text) >= 3; }));
    desktop.click("picture");
    desktop.awaitText("playing", "no");
    desktop.click("button.Debug");
    desktop.await("current");
    // The frame that was under way at the pause may show for a moment.
    desktop.awaitText("state", "settled");
    const int frame = std::stoi(desktop.await("frame").text);
    desktop.press("F10");
    desktop.awaitText("local.sum", std::to_string(frame));
    desktop.press("F6");
    desktop.awaitText("local.sum", std::to_string(frame + 1));

    saveAs(desktop, "Save Trace…", "now");
    Session trace(scratch.path("now.rtrace"), {});
    EXPECT_EQ(pixelAt(trace.render({.backend = Backend::Emulator}).picture.value(), 0, 0)[0], frame + 2);
    saveAs(desktop, "Save Picture…", "now.raw");
    EXPECT_EQ(Blob(readFile(scratch.path("now.raw"))).as<float>()[0], frame + 2);
    saveAs(desktop, "Save Frames…", "next.raw");
    EXPECT_EQ(Blob(readFile(scratch.path("next0059.raw"))).as<float>()[0], frame + 61);

    desktop.click("button.Reset");
    desktop.awaitText("local.sum", "0");
}

TEST(LiveWindow, TheMouseGoesToTheShaderOrPicksByTheTool) {
    const Scratch scratch;
    const Desktop desktop({"--size", "10x10", scratch.write("mouse.glsl", R"(
void mainImage(out vec4 c, in vec2 at) { c = vec4(iMouse.xy / 5.0, iMouse.z > 0.0 ? 1.0 : 0.0, 1.0); })")});
    const Desktop::Point corner = desktop.pointIn("picture", 0.9, 0.1);
    desktop.click("button.Interact");
    desktop.moveTo(desktop.pointIn("picture", 0.15, 0.75));
    desktop.xdotool({"mousedown", "1"});
    desktop.awaitColour(corner, {51, 102, 255});
    desktop.xdotool({"mouseup", "1"});
    desktop.awaitColour(corner, {51, 102, 0});
    EXPECT_FALSE(desktop.find("aim"));

    desktop.click("button.Pick");
    desktop.moveTo(desktop.pointIn("picture", 0.35, 0.85));
    desktop.xdotool({"click", "1"});
    desktop.awaitText("aim", "3, 8");
    desktop.click("button.Zoom");
    desktop.awaitText("pixel.3.8", "0.200  0.400  0.000  1.000");
}

TEST(LiveWindow, AMagnifiedPixelIsASharpSquare) {
    const Scratch scratch;
    const Desktop desktop(
        {"--size", "2x1",
         scratch.write("two.frag", "void main() { gl_FragColor = vec4(floor(gl_FragCoord.x), 0, 0, 1); }")});
    desktop.awaitColour(desktop.pointIn("picture", 0.55), {255, 0, 0});
    desktop.awaitColour(desktop.pointIn("picture", 0.45), {0, 0, 0});
}

TEST(LiveWindow, ASliderAndATextureSlotChangeThePicture) {
    const Scratch scratch;
    std::filesystem::copy("shaders/scene/tiles.png", scratch.folder());
    const Desktop desktop({scratch.write("slide.frag", R"(uniform float red;
uniform sampler2D photo;
void main() { gl_FragColor = vec4(red, textureSize(photo, 0).x < 0 ? 1 : 0, 0, 1); })")});
    desktop.await("picture");
    desktop.click("tab.Inputs");
    desktop.moveTo(desktop.pointIn("slider.red.0", 0.02));
    desktop.xdotool({"mousedown", "1", "mousemove", "1279", "500", "mouseup", "1"});
    desktop.awaitColour(desktop.pointIn("picture"), {255, 0, 0});
    desktop.click("button.Reset red");
    desktop.awaitColour(desktop.pointIn("picture"), {0, 0, 0});

    desktop.click("slot.photo");
    desktop.click("file.tiles.png");
    desktop.click("button.Choose");
    desktop.awaitText("slot.photo", "image");
    EXPECT_THAT(desktop.await("field.input.photo").text, testing::EndsWith("tiles.png"));
}

TEST(LiveWindow, ADragTurnsAProjectsCamera) {
    const Desktop desktop(
        {"--size", "160x90", "--time", "0", "--set", "camera.yaw=10", "shaders/scene/scene.toml"});
    // The tabs move once the source has loaded.
    desktop.await("picture");
    desktop.click("tab.Inputs");
    desktop.click("button.Orbit");
    desktop.moveTo(desktop.pointIn("picture"));
    desktop.xdotool({"mousedown", "1", "mousemove_relative", "50", "0"});
    desktop.awaitText("slider.camera.yaw.0", "-10");
}

} // namespace
} // namespace reticle
