// Following a pixel of one layer back to the geometry shader that chose it.
#include "frame/trace/trace_file.h"
#include "frontend/source.h"
#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

constexpr const char* layeredScript = R"(#!amber
SHADER vertex vert PASSTHROUGH
SHADER geometry geom GLSL
#version 450
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 3) out;
void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position;
        gl_Layer = gl_InvocationID;
        EmitVertex();
    }
}
END
SHADER fragment frag GLSL
#version 450
layout(location = 0) out vec4 color;
void main() { color = vec4(10 + gl_Layer); }
END
BUFFER picture FORMAT R32G32B32A32_SFLOAT
PIPELINE graphics both
  ATTACH vert
  ATTACH geom
  ATTACH frag
  FRAMEBUFFER_SIZE 4 4
  BIND BUFFER picture AS color LOCATION 0
END
RUN both DRAW_RECT POS 0 0 SIZE 4 4
)";

class Layers : public RealProgram {
protected:
    // No script can have a layered target, so the frame gets its second layer here.
    Layers() {
        Frame frame = SourceLoader().load(scratch.write("layers.amber", layeredScript), {}).frame;
        for (Command& command : frame.commands) {
            auto* const pass = std::get_if<BeginPass>(&command.action);
            if (pass == nullptr)
                continue;
            Resource& picture = frame.resources[pass->colors[0].view.image.index];
            pass->colors[0].view = {pass->colors[0].view.image, VK_IMAGE_VIEW_TYPE_2D_ARRAY};
            pass->layers = picture.image->layers = 2;
            picture.size = byteSize(*picture.image);
        }
        saveTrace(frame, scratch.path("layers.rtrace"));
    }

    Finished run(const std::vector<std::string>& commands) const {
        return debug({"layers.rtrace", "--on", "emulator", "--json"}, commands);
    }
};

TEST_F(Layers, HistoryKeepsToOneLayerAndItsCommandsLeadThere) {
    for (const int layer : {0, 1}) {
        const nlohmann::json fragments =
            run({fmt::format("history 0 0 --layer {}", layer)}).result()["fragments"];
        ASSERT_EQ(fragments.size(), 1U);
        EXPECT_EQ(fragments[0]["after"][0], 10 + layer);
        EXPECT_EQ(run({fragments[0]["debug"], "print gl_Layer"}).result()["value"], layer);
        EXPECT_EQ(run({fragments[0]["invocations"].at(0), "print gl_InvocationID"}).result()["value"], layer);
    }
    EXPECT_EQ(run({"pixel 0 0", "print gl_Layer"}).result()["value"], 0);
    EXPECT_THAT(run({"pixel 0 0 --layer 2"}).out, testing::HasSubstr("has no layer 2; the last is 1"));
}

TEST_F(Layers, TheMeshIsTheLastStagesUnlessAnotherIsNamed) {
    const nlohmann::json mesh = run({"mesh"}).result();
    EXPECT_EQ(mesh["stage"], "geometry");
    EXPECT_EQ(mesh["primitives"], 4);
    EXPECT_EQ(mesh["vertices"].at(11)["inputs"], R"({"primitive": 1, "invocation": 1})"_json);
    EXPECT_EQ(run({"mesh --stage vertex"}).result()["primitives"], 2);
    EXPECT_THAT(run({"mesh --stage tese"}).out, testing::HasSubstr("the draw has no tessellation shader"));
}

} // namespace
} // namespace reticle
