// Finding a pixel's fragments among many draws, as real applications have them.
#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

// Draw N fills column `columns[N]` of a picture four wide, adding N + 1 to its red.
class ManyDraws : public SteppedShader {
protected:
    void openColumns(const std::string& firstPass, const std::string& fragmentStatement = "") {
        options.backend = Backend::Emulator;
        scratch.write("a.vert", R"(#version 450
            layout(binding = 0) readonly buffer Columns { int columns[]; };
            layout(push_constant) uniform Push { int number; };
            layout(location = 0) flat out int shade;
            void main() {
                float x = columns[number] + (gl_VertexIndex & 1);
                gl_Position = vec4(x / 2 - 1, (gl_VertexIndex & 2) - 1, 0, 1);
                shade = number + 1;
            })");
        scratch.write("a.frag", R"(#version 450
            layout(binding = 0) buffer Columns { int columns[]; };
            layout(location = 0) flat in int shade;
            layout(location = 0) out vec4 color;
            void main() { color = vec4(shade, 0, 0, 1); )" +
                                    fragmentStatement + "}");
        std::string project = R"(version = 1
            size = [4, 1]
            targets.sums.format = "rgba32f"
            buffers.Columns = { type = "int", data = [0, 0, 0, 0] }
            )" + firstPass + R"(
            [[pass]]
            vertex = "a.vert"
            fragment = "a.frag"
            color = "sums"
            depth = false
            blend = "add"
            topology = "triangle_strip"
            vertices = 4
            )";
        for (int number = 0; number < 4; ++number)
            project += fmt::format("[[pass.draw]]\nuniforms.number = {}\n", number);
        open(scratch.write("project.toml", project));
    }

    Lines sumsAt(int x) {
        Lines sums;
        for (const PixelEvent& event : session->history("", x, 0).events)
            if (event.fragment)
                sums.push_back(toString(event.after.value()).substr(1, 1));
        return sums;
    }
};

TEST_F(ManyDraws, DrawsArePlacedByWhatAnEarlierPassWrote) {
    scratch.write("a.comp", R"(#version 450
        layout(binding = 0) buffer Columns { int columns[]; };
        void main() { columns[0] = 2; columns[1] = 3; columns[2] = 2; columns[3] = 1; })");
    openColumns("[[pass]]\ncompute = 'a.comp'");
    EXPECT_EQ(sumsAt(2), (Lines{"1", "4"}));
    EXPECT_EQ(sumsAt(0), Lines{});
    session->pickPixel(2, 0);
    EXPECT_EQ(toString(session->evaluate("shade")), "3");
}

TEST_F(ManyDraws, DrawsArePlacedByWhatTheirOwnPassWrote) {
    openColumns("", "if (shade == 1) columns[2] = 3;");
    EXPECT_EQ(sumsAt(3), Lines{"3"});
    EXPECT_EQ(sumsAt(0), (Lines{"1", "3", "7"}));
}

} // namespace
} // namespace reticle
