#include "debugger/resources/pixel_writers.h"
#include "debugger/tree/frame_tree.h"
#include "debugger/tree/graph.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using testing::ElementsAre;

ResourceId addPicture(Frame& frame, const std::string& label, uint32_t size = 4) {
    const ImageShape shape{.width = size, .height = size};
    return frame.add(Resource{label, byteSize(shape), shape});
}

// Its pipeline has no shaders, which the tree does not need.
Draw drawReading(Frame& frame, ResourceId texture = {}) {
    Draw draw{.pipeline = frame.add(Pipeline{}), .count = 3};
    if (texture)
        draw.inputs.descriptors.push_back(
            {.type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, .elements = {{.image = {texture}}}, .name = "source"});
    return draw;
}

BeginPass passClearing(ResourceId target) {
    return {.area = {{}, {4, 4}}, .colors = {{{target}, VK_ATTACHMENT_LOAD_OP_CLEAR}}};
}

void addPass(Frame& frame, ResourceId target, ResourceId texture = {}) {
    frame.commands.insert(frame.commands.end(),
                          {{passClearing(target)}, {drawReading(frame, texture)}, {EndPass{}}});
}

std::vector<std::string> commandPaths(const FrameTree& tree) {
    std::vector<std::string> paths;
    for (const TreeNode& node : tree.nodes())
        if (node.isCommand())
            paths.push_back(node.row.path);
    return paths;
}

TEST(FrameTree, PassesShareOneCounterAndCommandsCountWithinTheirParent) {
    Frame frame;
    const ResourceId target = addPicture(frame, "target");
    const Draw draw = drawReading(frame);
    const Dispatch dispatch{.pipeline = draw.pipeline};
    frame.commands = {{Submit{}},
                      {BeginCommandBuffer{}},
                      {passClearing(target)},
                      {draw},
                      {BeginGroup{}},
                      {draw},
                      {EndGroup{}},
                      {draw},
                      {EndPass{}},
                      {dispatch},
                      {Barrier{}},
                      {dispatch},
                      {ClearImage{{target}}},
                      {BeginGroup{}},
                      {dispatch},
                      {EndGroup{}},
                      {BeginCommandBuffer{}},
                      {dispatch},
                      {Present{target}}};
    EXPECT_THAT(commandPaths(FrameTree(frame)),
                ElementsAre("commands/cb0/re0/draw0", "commands/cb0/re0/grp0/draw0", "commands/cb0/re0/draw1",
                            "commands/cb0/ce1/disp0", "commands/cb0/ce1/disp1", "commands/cb0/be2/blit0",
                            "commands/cb0/grp0/ce3/disp0", "commands/cb1/ce0/disp0", "commands/present0"));
}

TEST(FrameTree, ResolvesRelativePathsLabelsAndLeaves) {
    Frame frame;
    const ResourceId first = addPicture(frame, "first pass/colour");
    addPass(frame, first);
    addPass(frame, addPicture(frame, "second"), first);
    frame.commands[3].label = "lighting";
    const FrameTree tree(frame);
    const TreeSpot draw = tree.resolve({}, "commands/cb0/lighting/draw0");
    EXPECT_EQ(draw.row.path, "commands/cb0/re1/draw0");
    EXPECT_EQ(tree.resolve(draw, "source").access->resource, first);
    EXPECT_EQ(tree.resolve(draw, "../../re0/color0").access->resource, first);
    EXPECT_EQ(tree.resolve(draw, "/resources/first_pass_colour").access->resource, first);
    EXPECT_EQ(tree.resolve(draw, "color0/..").row.path, draw.row.path);
    EXPECT_THAT([&] { tree.resolve(draw, "../draw1"); },
                testing::ThrowsMessage<Error>("commands/cb0/re1 has no 'draw1'; it has draw0, color0"));
}

TEST(FrameGraph, LinksReadersToWritersAndFlagsWhatNothingReads) {
    Frame frame;
    const ResourceId shadow = addPicture(frame, "shadow");
    const ResourceId picture = addPicture(frame, "picture");
    addPass(frame, shadow);
    addPass(frame, picture, shadow);
    addPass(frame, shadow);
    frame.commands.push_back({Present{picture}});
    EmulatedReplay emulator({});
    const FrameGraph graph = graphOf(frame, FrameTree(frame), emulator);

    using enum FrameGraph::Edge::Kind;
    EXPECT_THAT(graph.edges, ElementsAre(testing::FieldsAre(0, 1, "shadow", Reads),
                                         testing::FieldsAre(1, 2, "shadow", Overwrites)));
    EXPECT_TRUE(graph.passes.at(0).outputs.at(0).isRead);
    EXPECT_TRUE(graph.passes.at(1).outputs.at(0).isPresented);
    EXPECT_FALSE(graph.passes.at(2).outputs.at(0).isRead);
}

TEST(FrameGraph, ASemaphoreMakesAnEdgeBetweenSubmissions) {
    Frame frame;
    frame.commands.push_back({Submit{.signals = {{7, 1}}}});
    addPass(frame, addPicture(frame, "a"));
    frame.commands.push_back({Submit{.queue = 1, .waits = {{7, 1}}}});
    addPass(frame, addPicture(frame, "b"));
    EmulatedReplay emulator({});
    EXPECT_THAT(graphOf(frame, FrameTree(frame), emulator).edges,
                ElementsAre(testing::FieldsAre(0, 1, "semaphore 7", FrameGraph::Edge::Kind::Semaphore)));
}

TEST(PixelWriters, AFlippingAndScalingBlitLeadsOnToItsSource) {
    Frame frame;
    const ResourceId small = addPicture(frame, "small", 4);
    const ResourceId large = addPicture(frame, "large", 8);
    addPass(frame, small);
    frame.commands.push_back({BlitImage{
        {small, large, {{.srcOffsets = {{0, 0, 0}, {4, 4, 1}}, .dstOffsets = {{0, 8, 0}, {8, 0, 1}}}}}}});

    const std::vector<PixelWriter> writers =
        writersOf(frame, pixelOf(frame, large, 5, 1), frame.commands.size());
    ASSERT_EQ(writers.size(), 3U);
    EXPECT_TRUE(writers[1].hasFragments);
    EXPECT_EQ(writers[1].pixel.image, small);
    EXPECT_EQ(writers[1].pixel.x, 2U);
    EXPECT_EQ(writers[1].pixel.y, 3U);
}

} // namespace
} // namespace reticle
