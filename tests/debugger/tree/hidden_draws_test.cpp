// Which of many draws over one pixel is the one that is seen.
#include "debugger/session.h"
#include "frame/trace/trace_file.h"
#include "tests/replay/gpu/gpu_scene.h"
#include "tests/support/scratch.h"

namespace reticle::gpu_test {
namespace {

struct CoveringDraw {
    float depth;
    bool writesDepth = true;
    bool followsClear = false;
};

// Each draw's colour is its depth.
void expectSeen(float depth, const std::vector<CoveringDraw>& draws) {
    Scene scene;
    const ResourceId picture = scene.target(2, 2);
    const ResourceId depths = scene.image({.format = VK_FORMAT_D16_UNORM, .width = 2, .height = 2});
    Pipeline pipeline =
        scene.graphics("layout(location = 0) out float c; void main() { c = gl_FragCoord.z; }");
    pipeline.depthStencil.depthTest = true;
    const PipelineId testing = scene.frame.add(pipeline);
    pipeline.depthStencil.depthWrite = true;
    const PipelineId writing = scene.frame.add(pipeline);
    scene.beginPass({.colors = {{.view = {picture}}},
                     .depthStencil = {{depths}, VK_ATTACHMENT_LOAD_OP_CLEAR, floats(1)}});
    for (const CoveringDraw& draw : draws) {
        if (draw.followsClear)
            scene.add(ClearAttachment{VK_IMAGE_ASPECT_DEPTH_BIT, 0, floats(0), {{{}, {2, 2}}, 0, 1}});
        scene.add(Draw{
            .pipeline = draw.writesDepth ? writing : testing, .inputs = pushing(draw.depth), .count = 3});
    }
    scene.add(EndPass{});
    scene.add(Present{picture});
    ASSERT_THAT(scene.result<float>(picture), Each(depth));

    const Scratch scratch;
    saveTrace(scene.frame, scratch.path("draws.rtrace"));
    Session session(scratch.path("draws.rtrace"), {});
    session.pickPixel(1, 1);
    EXPECT_EQ(std::get<float>(session.evaluate("gl_FragCoord.z").scalar), depth);
}

TEST(HiddenDraws, ThePickPassesOverThem) {
    expectSeen(0.25, {{0.5}, {0.25}, {0.375}, {0.75}, {0.875}});
}

TEST(HiddenDraws, ADrawThatWritesNoDepthIsSeenToo) {
    expectSeen(0.375, {{0.5}, {0.25, false}, {0.375, false}, {0.625, false}, {0.75}});
}

TEST(HiddenDraws, ALaterClearOfDepthHidesNothingBeforeIt) {
    expectSeen(0.25, {{0.5}, {0.25}, {0.375}, {0.125, true, true}, {0.75}});
}

} // namespace
} // namespace reticle::gpu_test
