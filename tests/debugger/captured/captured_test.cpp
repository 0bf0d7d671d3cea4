#include "debugger/captured/presented.h"
#include "frame/trace/trace_file.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <bit>

namespace reticle {
namespace {

class CapturedFrame : public testing::Test {
protected:
    CapturedFrame() { frame.capture.emplace(); }

    Session open() {
        saveTrace(frame, scratch.path("a.rtrace"));
        return {scratch.path("a.rtrace"), {.backend = Backend::Emulator}};
    }

    // The image is cleared to white, and the application is said to have shown these bytes.
    void presentWhite(const Bytes& shown) {
        const uint32_t one = std::bit_cast<uint32_t>(1.0F);
        frame.commands.insert(frame.commands.end(), {{Submit{}},
                                                     {BeginCommandBuffer{}},
                                                     {ClearImage{{image}, {one, one, one, one}}},
                                                     {Present{image, Blob(Bytes(shown))}}});
    }

    BeginPass pass() const {
        return {.area = {{}, {2, 2}}, .colors = {{{image}, VK_ATTACHMENT_LOAD_OP_CLEAR}}};
    }

    Scratch scratch;
    Frame frame;
    ResourceId image = frame.add(
        Resource{"screen", 16, ImageShape{.format = VK_FORMAT_R8G8B8A8_UNORM, .width = 2, .height = 2}});
    ResourceId buffer = frame.add(Resource{"numbers", 4});
};

TEST_F(CapturedFrame, EachPresentIsComparedWithItsReplayToOneUnit) {
    Bytes shown(16, std::byte{255});
    shown[0] = std::byte{254};
    presentWhite(shown);
    shown[4 * 3 + 1] = std::byte{250};
    presentWhite(shown);
    Session session = open();
    const std::vector<PresentCheck> checks = checkPresents(session, 8);
    ASSERT_EQ(checks.size(), 2);
    EXPECT_EQ(checks[0].different, 0);
    EXPECT_EQ(
        describeDifference(checks[1]),
        "the replay differs from what was presented at commands/present1, in 1 of 4 pixels and most at 1,1");
    EXPECT_EQ(checkPresents(session, 1).at(0).path, "commands/present1");
}

TEST_F(CapturedFrame, RenderingWarnsOfADifferenceAndOfWhatWasNotCaptured) {
    frame.capture->unsupported = {"ray queries"};
    presentWhite(Bytes(16));
    EXPECT_THAT(
        open().render({.backend = Backend::Emulator}).notices,
        testing::ElementsAre(testing::HasSubstr("in 4 of 4 pixels"), testing::HasSubstr("ray queries")));
}

TEST_F(CapturedFrame, ACallLeadsToItsCommand) {
    presentWhite({});
    frame.capture->calls = {
        {"vkCmdClearColorImage", "image: screen", 2}, {"vkQueueSubmit", "", 0}, {"vkDeviceWaitIdle"}};
    Session session = open();
    const std::vector<TreeRow> calls = session.go("api_calls").children;
    ASSERT_EQ(calls.size(), 3);
    EXPECT_EQ(calls[0].label, "vkCmdClearColorImage");
    EXPECT_EQ(calls[1].command, "commands/cb0");
    EXPECT_EQ(calls[2].command, "");
    EXPECT_EQ(session.go("call0/command").self.path, "commands/cb0/be0/blit0");
    EXPECT_EQ(session.find("vkqueue").at(0).path, "api_calls/call1");
}

TEST_F(CapturedFrame, GroupsMayCrossAPassAndLendItTheirLabel) {
    frame.commands = {{Submit{}},
                      {BeginCommandBuffer{}},
                      {BeginGroup{}, "outer"},
                      {pass()},
                      {BeginGroup{}, "begun inside"},
                      {EndPass{}},
                      {EndGroup{}},
                      {pass()},
                      {EndGroup{}},
                      {EndPass{}},
                      {pass()},
                      {EndPass{}}};
    const FrameGraph graph = open().graph();
    ASSERT_EQ(graph.passes.size(), 3);
    EXPECT_EQ(graph.passes[1].path, "commands/cb0/grp0/re1");
    EXPECT_EQ(graph.passes[1].label, "outer");
    EXPECT_EQ(graph.passes[2].path, "commands/cb0/re2");
}

TEST_F(CapturedFrame, TheGraphTellsResourcesWithOneLabelApart) {
    const ResourceId twin = frame.add(Resource{"numbers", 4});
    const ResourceId sum = frame.add(Resource{"sum", 8});
    frame.commands = {{Submit{}},
                      {BeginCommandBuffer{}},
                      {FillBuffer{{buffer}, 1}},
                      {FillBuffer{{twin}, 2}},
                      {BeginCommandBuffer{}},
                      {CopyBuffer{buffer, sum, {{0, 0, 4}}}},
                      {CopyBuffer{twin, sum, {{0, 4, 4}}}}};
    const FrameGraph graph = open().graph();
    ASSERT_EQ(graph.edges.size(), 2);
    EXPECT_NE(graph.edges[0].resource, graph.edges[1].resource);
    EXPECT_EQ(graph.passes.at(1).outputs.at(0).resource, "sum");
}

TEST_F(CapturedFrame, TheResultIsWhatTheGpuWroteLastAndNotTheHost) {
    const ResourceId settings = frame.add(Resource{"settings", 4});
    frame.commands = {{Submit{}},
                      {FillBuffer{{buffer}, 7}},
                      {WriteBuffer{.buffer = settings, .bytes = Blob(Bytes(4)), .byHost = true}},
                      {Submit{}}};
    EXPECT_EQ(open().render({.backend = Backend::Emulator}).resource, "numbers");
}

} // namespace
} // namespace reticle
