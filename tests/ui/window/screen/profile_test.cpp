#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

void startProfiling(const Desktop& desktop) {
    desktop.await("picture");
    desktop.click("tab.Profile");
    desktop.click("button.Start Profiling");
}

TEST(ProfileWindow, LeadsFromTheHeatMapToAPixelAndTimesAnEdit) {
    const Scratch scratch;
    const std::string shader = R"(void mainImage(out vec4 color, in vec2 place) {
    float x = place.y;
    for (int i = 0; i < int(place.x); i++)
        x = pow(abs(sin(x)), 1.3) + 0.1;
    color = vec4(x);
}
)";
    const Desktop desktop({"--size", "64x32", "--time", "0", scratch.write("ramp.glsl", shader)});
    startProfiling(desktop);
    EXPECT_GT(std::stod(desktop.await("cost.4").text), 50);
    desktop.click("profile.Flame Graph");
    desktop.awaitText("flame.mainImage", "100.0%");

    // The loop is longest at the right, which is therefore white.
    desktop.click("tab.Cost");
    desktop.awaitColour(desktop.pointIn("heat", 63.5 / 64, 0.5), {255, 255, 255});
    desktop.moveTo(desktop.pointIn("heat", 40.5 / 64, 10.5 / 32));
    desktop.xdotool({"click", "1"});
    desktop.awaitText("target", "Pixel 40, 10");

    desktop.click("profile.Passes");
    scratch.write("ramp.glsl", "void mainImage(out vec4 color, in vec2 place) { color = vec4(place.x); }");
    desktop.await("cost.1");
    EXPECT_THAT(desktop.await("pass.ramp.glsl").text, testing::HasSubstr("was"));
}

TEST(ProfileWindow, SortsTheCounters) {
    const Desktop desktop({"--size", "160x90", "--time", "0", "shaders/scene/scene.toml"});
    startProfiling(desktop);
    desktop.click("profile.Counters");
    // The second click reverses the order. Nothing costs less than four vertices with no fragment shader.
    desktop.click("counters.title.shader_cost %");
    desktop.click("counters.title.shader_cost %");
    desktop.awaitText("counters.0.name", "shadow/floor");
}

} // namespace
} // namespace reticle
