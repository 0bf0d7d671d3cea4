#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

const std::string sceneProject = "shaders/scene/scene.toml";

// The name of the history's event that reads like this.
std::string eventReading(const Desktop& desktop, const std::string& text) {
    for (int i = 0; i < 10; ++i) {
        std::string name = "event." + std::to_string(i);
        if (desktop.find(name).value_or(Drawn()).text == text)
            return name;
    }
    return "an event that reads " + text;
}

TEST(FrameWindow, LeadsFromAPixelToAFragmentAndItsVertex) {
    const Desktop desktop({"--size", "160x90", "--time", "0", sceneProject});
    // The block stands at the left.
    desktop.moveTo(desktop.pointIn("picture", 0.22, 0.58));
    desktop.xdotool({"click", "1"});
    desktop.awaitText("event.1", "post passed");

    desktop.click("lead.radiance");
    desktop.awaitText("history", "radiance");
    // It comes into view once the list has scrolled to its end.
    desktop.await("lead.shadowMap");
    const std::string block = eventReading(desktop, "block passed");
    desktop.click(block);
    desktop.awaitText("place", "lit.frag");
    desktop.await("current");

    const std::string vertex = desktop.await(block + ".vertex.1").text;
    desktop.click(block + ".vertex.1");
    desktop.awaitText("target", "Vertex " + vertex);
    desktop.awaitText("place", "mesh.vert");

    desktop.click("view.Mesh");
    desktop.awaitText("mark.before", vertex);
    desktop.click("vertex.35");
    desktop.awaitText("target", "Vertex 35");
}

TEST(FrameWindow, GraphLeadsToATextureAndItsHistory) {
    const Desktop desktop({"--size", "160x90", "--time", "0", sceneProject});
    desktop.click("view.Graph");
    desktop.awaitText("edge.shadow.scene", "shadowMap");
    desktop.awaitText("edge.glow.post", "glow");
    desktop.click("output.shadowMap");
    desktop.awaitText("texture", "1024x1024");
    desktop.click("texture");
    desktop.awaitText("history", "shadowMap");
}

TEST(FrameWindow, PagesThroughALongBufferAsAnyType) {
    Scratch scratch;
    const Desktop desktop({scratch.write("count.amber", R"(#!amber
SHADER compute twice GLSL
#version 450
layout(binding = 0) buffer Numbers { uint values[]; };
void main() { values[1] *= 2u; }
END
BUFFER numbers DATA_TYPE uint32 SIZE 100000 SERIES_FROM 0 INC_BY 1
PIPELINE compute doubling
ATTACH twice
BIND BUFFER numbers AS storage DESCRIPTOR_SET 0 BINDING 0
END
RUN doubling 1 1 1
RUN doubling 1 1 1
)")});
    desktop.click("view.Buffer");
    desktop.awaitText("cell.values[1]", "4");
    desktop.click("field.row");
    desktop.type("70000");
    desktop.press("Return");
    desktop.awaitText("cell.values[70000]", "70000");
    desktop.click("field.as");
    desktop.type("uvec2");
    desktop.press("Return");
    desktop.awaitText("cell.[1]", "(2, 3)");
}

} // namespace
} // namespace reticle
