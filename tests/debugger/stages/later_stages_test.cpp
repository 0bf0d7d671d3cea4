// Stepping tessellation and geometry shaders, and following pixels and meshes through them.
#include "debugger/session.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Two patches, for the left and the right half of an 8x8 picture. The second is discarded. The geometry
// shader passes each triangle on, and its second invocation emits two strips that are too short to draw.
constexpr const char* patchScript = R"(#!amber
SHADER vertex vert GLSL
#version 450
void main() { gl_Position = vec4(gl_VertexIndex / 2 + gl_VertexIndex % 2 - 1, 0, 0, 1); }
END
SHADER tessellation_control tesc GLSL
#version 450
layout(vertices = 3) out;
layout(location = 0) patch out float total;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID % 2].gl_Position + vec4(0, gl_InvocationID, 0, 0);
    barrier();
    total = gl_out[1].gl_Position.y + gl_out[2].gl_Position.y;
    gl_TessLevelOuter = float[](1 - gl_PrimitiveID, 1, 1, 1);
    gl_TessLevelInner[0] = 1;
}
END
SHADER tessellation_evaluation tese GLSL
#version 450
layout(quads) in;
layout(location = 0) patch in float total;
layout(location = 0) out float weight;
void main() {
    weight = total + gl_TessCoord.x;
    gl_Position = vec4(mix(gl_in[0].gl_Position.x, gl_in[1].gl_Position.x, gl_TessCoord.x), 2 * gl_TessCoord.y - 1, 0, 1);
}
END
SHADER geometry geom GLSL
#version 450
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 5) out;
layout(location = 0) in float weight[];
layout(location = 0) out float shade;
void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position;
        shade = weight[i] * 2;
        EmitVertex();
        if (gl_InvocationID == 1 && i == 1)
            EndPrimitive();
    }
}
END
SHADER fragment frag GLSL
#version 450
layout(location = 0) in float shade;
layout(location = 0) out vec4 color;
void main() { color = vec4(shade); }
END
BUFFER picture FORMAT R32G32B32A32_SFLOAT
PIPELINE graphics patches
  ATTACH vert
  ATTACH tesc
  ATTACH tese
  ATTACH geom
  ATTACH frag
  PATCH_CONTROL_POINTS 2
  FRAMEBUFFER_SIZE 8 8
  BIND BUFFER picture AS color LOCATION 0
END
RUN patches DRAW_ARRAY AS PATCH_LIST START_IDX 0 COUNT 4
)";

class LaterStages : public testing::Test {
protected:
    std::string print(const std::string& expression) { return toString(session.evaluate(expression)); }

    std::vector<std::string> outputsAtEnd() {
        std::vector<std::string> outputs;
        for (const Value& output : session.move(Motion::Continue).outputs)
            outputs.push_back(output.name + " = " + toString(output));
        std::sort(outputs.begin(), outputs.end());
        return outputs;
    }

    Scratch scratch;
    Session session{scratch.write("patches.amber", patchScript), {.backend = Backend::Emulator}};
};

TEST_F(LaterStages, AControlShaderSeesItsPatchAndItsNeighboursOutputs) {
    session.pickInvocation("tess_control", 1, 2);
    EXPECT_EQ(session.evaluate("gl_in").parts.size(), 2U);
    EXPECT_EQ(print("gl_in[1].gl_Position"), "(1, 0, 0, 1)");
    EXPECT_EQ(print("gl_InvocationID"), "2");
    EXPECT_EQ(session.evaluate("gl_out[1].gl_Position").state, Value::State::Uninitialized);
    session.move(Motion::Next);
    EXPECT_EQ(print("gl_out[1].gl_Position"), "(1, 1, 0, 1)");
    EXPECT_THAT(
        outputsAtEnd(),
        ElementsAre(HasSubstr("gl_TessLevelInner = [1, <uninitialized>]"), "gl_TessLevelOuter = [0, 1, 1, 1]",
                    testing::AllOf(HasSubstr("(0, 2, 0, 1)"), testing::Not(HasSubstr("gl_PointSize"))),
                    "total = 3"));
    session.move(Motion::ReverseContinue);
    EXPECT_EQ(session.evaluate("total").state, Value::State::Uninitialized);
}

TEST_F(LaterStages, AnEvaluationShaderRunsForEachVertexOfTheMesh) {
    const DrawMesh mesh = session.mesh({}, 0, "tess_evaluation");
    ASSERT_EQ(mesh.vertices.size(), 4U);
    EXPECT_EQ(mesh.primitives.size(), 2U);
    for (uint32_t vertex = 0; vertex < 4; ++vertex) {
        session.pickInvocation("tese", 0, vertex);
        const std::array<float, 4> position = mesh.vertices[vertex].position;
        EXPECT_EQ(print("gl_TessCoord.xy"), fmt::format("({}, {})", position[0] + 1, (position[1] + 1) / 2));
        EXPECT_EQ(session.evaluate("gl_in").parts.size(), 3U);
        EXPECT_THAT(outputsAtEnd(),
                    ElementsAre(fmt::format("gl_Position = ({}, {}, 0, 1)", position[0], position[1]),
                                fmt::format("weight = {}", position[0] + 4)));
    }
}

TEST_F(LaterStages, APixelLeadsToTheInvocationThatEmittedItsTriangle) {
    const PixelHistory history = session.history({}, 3, 7);
    const PixelEvent::Fragment& fragment = history.events.back().fragment.value();
    EXPECT_THAT(fragment.vertices, ElementsAre(0, 1));
    EXPECT_EQ(toString(fragment.output.value()), "(7.75, 7.75, 7.75, 7.75)");
    session.pickPixel(3, 7);
    EXPECT_EQ(print("shade"), "7.75");

    ASSERT_EQ(fragment.makers.size(), 1U);
    const StageInvocation maker = fragment.makers[0];
    session.pickInvocation(stageName(maker.stage), maker.primitive, maker.number);
    EXPECT_EQ(print("gl_InvocationID"), "0");
    EXPECT_THAT(outputsAtEnd(), ElementsAre(HasSubstr("(0, 1, 0, 1)"),
                                            testing::MatchesRegex(R"(shade = \[[68], [68], [68]\])")));
}

TEST_F(LaterStages, EmittedVerticesGrowStepByStepAndNameTheirStrips) {
    session.pickInvocation("geometry", 0, 1);
    for (int step = 0; step < 3; ++step)
        session.move(Motion::Next);
    EXPECT_EQ(session.evaluate("emitted[0].shade").state, Value::State::Uninitialized);
    session.move(Motion::Next);
    EXPECT_EQ(print("emitted[0].shade == 2 * weight[0]"), "true");
    EXPECT_THAT(outputsAtEnd(), testing::Contains("(strip) = [0, 0, 1]"));

    const DrawMesh mesh = session.mesh({}, 0, "");
    EXPECT_EQ(mesh.vertices.size(), 12U);
    EXPECT_EQ(mesh.primitives.size(), 2U);
    EXPECT_EQ(session.mesh().vertices.size(), 4U);
}

TEST_F(LaterStages, AWrongPickSaysWhatThereIs) {
    const auto failure = [&](const char* stage, int64_t primitive, int64_t number, int64_t instance = 0) {
        return failureOf([&] { session.pickInvocation(stage, primitive, number, instance); });
    };
    EXPECT_THAT(failure("tesc", 2, 0), HasSubstr("there is no patch 2: the draw has 0 to 1"));
    EXPECT_THAT(failure("tesc", 0, 3), HasSubstr("has 0 to 2 for each patch"));
    EXPECT_THAT(failure("tese", 0, 4), HasSubstr("vertices 0 to 3"));
    EXPECT_THAT(failure("tese", 1, 0), HasSubstr("patch 1 is discarded"));
    EXPECT_THAT(failure("geom", 1, 0), HasSubstr("discarded"));
    EXPECT_THAT(failure("geom", 0, 4), HasSubstr("has 0 to 3"));
    EXPECT_THAT(failure("geom", 0, 0, 1), HasSubstr("there is no instance 1"));
    EXPECT_THAT(failure("geom", -1, 0), HasSubstr("they count from 0"));
    EXPECT_THAT(failure("mesh", 0, 0), HasSubstr("not one of the stages"));
}

} // namespace
} // namespace reticle
