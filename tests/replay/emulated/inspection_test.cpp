#include "tests/replay/emulated/scene.h"

#include <cmath>

namespace reticle::emulated_tests {
namespace {

using testing::ElementsAre;

class EmulatedInspection : public testing::Test {
protected:
    Launch launch(size_t command, const Pick& pick) {
        return emulator.launch(scene.finished(), command, scene.before(command), pick, progress);
    }

    // Runs it to its end, and gives the picked invocation's first location.
    Color outputOf(const Launch& launch) {
        launch.group->run(defaultMaxSteps, progress);
        Texel texel{};
        for (const StageWord& word : launch.program->interface.outputs)
            if (!word.builtIn && word.location == 0)
                texel[word.component] = launch.group->batches()[0].row(word.slot)[launch.picked];
        return toColor(texel);
    }

    // Triangles over every pixel, with reds from 1: passed, hidden, culled, discarded, nearer and hidden.
    size_t drawLayers() {
        scene.attachDepth(VK_FORMAT_D32_SFLOAT);
        scene.pipeline.raster.cullMode = VK_CULL_MODE_BACK_BIT;
        scene.next.scissors = {{{0, 0}, {16, 32}}};
        std::vector<Vertex> vertices;
        for (const auto& [depth, red] :
             {std::pair{0.5F, 1.0F}, {0.75F, 2}, {0.1F, 3}, {0.1F, 4}, {0.25F, 5}, {0.9F, 6}})
            std::ranges::copy(scene.everywhere(depth, {red}), std::back_inserter(vertices));
        std::swap(vertices[7], vertices[8]);
        return scene.draw(
            vertices,
            "layout(location = 0) in vec4 tint; void main() { if (tint.r == 4) discard; result = tint; }");
    }

    Scene scene;
    Progress progress;
    EmulatedReplay emulator{{.subgroupSize = 16, .maxSteps = 10000}};
};

TEST_F(EmulatedInspection, HistoryTellsWhatBecameOfEachFragment) {
    const size_t command = drawLayers();
    const auto fragments =
        emulator.fragmentsAt(scene.finished(), command, scene.before(command), 3, 9, progress);
    std::vector<FragmentOutcome> outcomes;
    std::vector<float> redsAfter;
    for (const PixelFragment& fragment : fragments) {
        outcomes.push_back(fragment.outcome);
        redsAfter.push_back(toColor(fragment.colorsAfter.at(0).value())[0]);
    }
    using enum FragmentOutcome;
    ASSERT_THAT(outcomes, ElementsAre(Passed, Depth, Culled, Discard, Passed, Depth));
    EXPECT_THAT(redsAfter, ElementsAre(1, 1, 1, 1, 5, 5));
    EXPECT_THAT(fragments[1].vertices, ElementsAre(3, 4, 5));
    EXPECT_EQ(fragments[1].outputs.at(0), toTexel({2}));
    EXPECT_EQ(fragments[1].depth, 0.75F);
    EXPECT_EQ(toColor(fragments[1].depthStencilAfter.value())[0], 0.5F);
    EXPECT_EQ(fragments[3].outputs.at(0), std::nullopt);
    EXPECT_EQ(
        emulator.fragmentsAt(scene.finished(), command, scene.before(command), 20, 9, progress).at(0).outcome,
        Scissor);
}

TEST_F(EmulatedInspection, TheSeenFragmentIsTheDefaultAndFailedOnesLaunchToo) {
    const size_t command = drawLayers();
    EXPECT_EQ(outputOf(launch(command, PixelPick{3, 9}))[0], 5);
    EXPECT_EQ(outputOf(launch(command, PixelPick{3, 9, 1}))[0], 2);
    EXPECT_EQ(outputOf(launch(command, PixelPick{3, 9, 2}))[0], 3);
    EXPECT_EQ(outputOf(launch(command, PixelPick{20, 9, 0}))[0], 1);
    EXPECT_EQ(errorCodeOf([&] { launch(command, PixelPick{3, 9, 6}); }), "no-such-invocation");
    EXPECT_EQ(errorCodeOf([&] { launch(command, PixelPick{UINT32_MAX, 9}); }), "no-such-invocation");
    EXPECT_EQ(errorCodeOf([&] { launch(command, ThreadPick{}); }), "no-such-invocation");
}

TEST_F(EmulatedInspection, AnEndlessFragmentCanBeLaunched) {
    scene.next.instances = 2;
    const size_t command =
        scene.draw(scene.everywhere(),
                   "void main() { while (gl_FragCoord.x > 0) result += 1; if (result.r < 0) discard; }");
    EXPECT_THAT(launch(command, PixelPick{5, 2}).members.at(1), ElementsAre(5, 2, 0));
}

TEST_F(EmulatedInspection, ALaunchedPixelHasTheBitsOfTheWholeRun) {
    scene.attachDepth(VK_FORMAT_D24_UNORM_S8_UINT);
    const size_t command = scene.draw(Dice().vertices(45, 1.5F), R"(
        layout(location = 0) in vec4 tint;
        void main() { result = vec4(tint.r + gl_FragCoord.w, fwidth(tint.g), subgroupAdd(gl_HelperInvocation ? 0 : tint.b), 1); })");
    const Blob whole = scene.emulated(scene.target, {.subgroupSize = 16});
    size_t launched = 0;
    for (uint32_t index = 0; index < 32 * 32; index += 7) {
        const Color drawn = whole.as<Color>()[index];
        if (drawn[3] == 0)
            continue;
        ++launched;
        ASSERT_EQ(outputOf(launch(command, PixelPick{index % 32, index / 32})), drawn) << index;
    }
    EXPECT_GT(launched, 50U);
}

TEST_F(EmulatedInspection, TheMeshListsVerticesAndFlagsBadTriangles) {
    const std::vector<uint32_t> indices{0, 1, 2, UINT32_MAX, 0, 1, 1, UINT32_MAX,
                                        0, 1, 3, UINT32_MAX, 4, 5, 6};
    scene.pipeline.vertexInput.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    scene.pipeline.vertexInput.primitiveRestart = true;
    scene.next = {.indices = {scene.addBuffer(Blob::copyOf(indices))}, .count = 15, .instances = 2};
    const size_t command =
        scene.draw({scene.at(0, 0), scene.at(8, 0), scene.at(0, 8, 0.5F, {7, 8, 9, 10}), scene.at(NAN, 0),
                    scene.at(30, 40), scene.at(40, 30), scene.at(40, 40)},
                   plainFragmentShader,
                   "layout(location = 0) out vec4 tint; void main() { gl_Position = position; tint = color + "
                   "gl_InstanceIndex; }");
    const DrawMesh mesh = emulator.mesh(scene.finished(), command, {}, 1, progress);

    std::vector<std::string> flags;
    for (const MeshPrimitive& primitive : mesh.primitives)
        flags.push_back(std::string(primitive.isDegenerate ? "degenerate" : "") +
                        (primitive.isNan ? "nan" : "") + (primitive.isOffScreen ? "off" : ""));
    ASSERT_THAT(flags, ElementsAre("", "degenerate", "nan", "off"));
    EXPECT_THAT(mesh.primitives[3].vertices, ElementsAre(12, 13, 14));
    EXPECT_TRUE(mesh.vertices.at(3).isRestart);
    EXPECT_EQ(mesh.vertices.at(10).index, 3U);
    EXPECT_THAT(mesh.vertices.at(2).position, ElementsAre(-1, -0.5F, 0.5F, 1));
    const auto firstFloat = [](const MeshTable& table, const std::string& name) {
        const auto column = std::ranges::find(table.columns, name, &MeshColumn::name);
        return column == table.columns.end() ? NAN : std::bit_cast<float>(table.at(2, *column)[0]);
    };
    EXPECT_EQ(firstFloat(mesh.inputs, "color"), 7);
    EXPECT_EQ(firstFloat(mesh.outputs, "tint"), 8);

    EXPECT_EQ(outputOf(launch(command, VertexPick{2, 1})), (Color{8, 9, 10, 11}));
    for (const VertexPick pick : {VertexPick{3, 0}, {15, 0}, {0, 2}})
        EXPECT_EQ(errorCodeOf([&] { launch(command, pick); }), "no-such-invocation");
}

} // namespace
} // namespace reticle::emulated_tests
