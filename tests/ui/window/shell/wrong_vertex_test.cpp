#include "frame/trace/trace_file.h"
#include "tests/ui/window/eventually.h"
#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

// The example's first frame, as if its third corner had been typed as (0.5, 4.5) for (0.5, 0.45).
std::string captureWithWrongCorner(const Scratch& scratch) {
    ChildProcess capture({programFolder() + "/reticle", "capture", "-o", scratch.path("right.rtrace"),
                          "--exit", "--", programFolder() + "/example-graphics", "--headless"},
                         {});
    EXPECT_TRUE(eventually([&] { return capture.state().hasEnded(); }));
    Frame frame = loadTrace(scratch.path("right.rtrace"));
    const auto corners = std::ranges::find(frame.resources, "sail corners", &Resource::label);
    if (corners == frame.resources.end())
        fail("bad-input", "the example has no corners");
    corners->contents = Blob::copyOf(std::array{0.0F, 0.0F, 0.9F, 0.0F, 0.5F, 4.5F});
    saveTrace(frame, scratch.path("wrong.rtrace"));
    return scratch.path("wrong.rtrace");
}

TEST(CapturedFrameWindow, LeadsFromASpikeToTheVertexThatMakesIt) {
    const Scratch scratch;
    const Desktop desktop({captureWithWrongCorner(scratch)});
    // At (0.4, 0.9) in clip space, where a right sail does not reach.
    desktop.moveTo(desktop.pointIn("picture", 0.7, 0.95));
    desktop.xdotool({"click", "1"});
    desktop.click("event.2.vertex.2");
    desktop.awaitText("target", "Vertex 2");
    desktop.awaitText("place", "shape.vert");
    desktop.xdotool({"key", "F10", "F10"});
    desktop.awaitText("local.turned", "(0.5, 4.5)");

    // The shader has not changed it, so the fault is in the buffer.
    desktop.click("tab.Globals");
    desktop.awaitText("global.corner", "(0.5, 4.5)");
    desktop.click("view.Mesh");
    desktop.awaitText("mark.before", "2");
}

} // namespace
} // namespace reticle
