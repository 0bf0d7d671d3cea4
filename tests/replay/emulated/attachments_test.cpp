#include "tests/replay/emulated/scene.h"

namespace reticle::emulated_tests {
namespace {

constexpr double oneUnitOfEight = 1.01 / 255;

TEST(EmulatedAttachments, TestDepthAndStencilAsTheDriverDoes) {
    for (const VkFormat format :
         {VK_FORMAT_D16_UNORM, VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT_S8_UINT}) {
        Scene scene(48);
        const ResourceId depth = scene.attachDepth(format);
        Dice dice;
        const auto face = [&] {
            const auto operation = [&] { return static_cast<VkStencilOp>(dice.word() % 8); };
            return VkStencilOpState{
                operation(), operation(), operation(),      static_cast<VkCompareOp>(dice.word() % 8),
                dice.word(), dice.word(), dice.word() % 256};
        };
        for (int compare = 0; compare < 8; ++compare) {
            scene.pipeline.depthStencil = {
                true, compare != 4, static_cast<VkCompareOp>(compare), {}, compare > 1, face(), face()};
            scene.draw(dice.vertices(15));
        }
        EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-3), 2U) << format;
        EXPECT_LE(scene.differencesFromDriver(depth, 1e-4), 2U) << format;
    }
}

TEST(EmulatedAttachments, DiscardedFragmentsLeaveDepthAloneAndWrittenDepthIsTested) {
    Scene scene(2);
    const ResourceId depth = scene.attachDepth(VK_FORMAT_D32_SFLOAT);
    scene.draw(scene.everywhere(0.5F), "void main() { if (gl_FragCoord.x > 1) discard; result = vec4(1); }");
    scene.draw(scene.everywhere(0), "void main() { gl_FragDepth = gl_FragCoord.y / 2; result = vec4(2); }");
    const Blob depths = scene.emulated(depth);
    EXPECT_THAT(std::vector(depths.as<float>().begin(), depths.as<float>().end()),
                testing::ElementsAre(0.25F, 0.25F, 0.5F, 0.75F));
}

TEST(EmulatedAttachments, DepthIsBiasedClampedAndBounded) {
    Scene scene(4);
    const ResourceId depth = scene.attachDepth(VK_FORMAT_D32_SFLOAT);
    scene.pipeline.depthStencil.depthCompare = VK_COMPARE_OP_ALWAYS;
    const auto firstDepthAfter = [&](const std::vector<Vertex>& vertices) {
        scene.draw(vertices);
        return scene.emulated(depth).as<float>()[0];
    };
    // The slope is 1/16 a pixel, and floats near the largest depth, 0.75, lie 2^-24 apart.
    scene.pipeline.raster.depthBias = DepthBias{.constant = 1024, .slope = 2};
    const std::vector ramp{scene.at(0, 0, 0.5F), scene.at(4, 0, 0.75F), scene.at(0, 4, 0.5F)};
    EXPECT_EQ(firstDepthAfter(ramp), 0.53125F + 0.125F + 0x1p-14F);
    scene.pipeline.raster.depthBias->clamp = 0.0625F;
    EXPECT_EQ(firstDepthAfter(ramp), 0.53125F + 0.0625F);

    scene.pipeline.raster = {.depthClamp = true};
    scene.next.viewports = {{0, 0, 4, 4, 0.25F, 0.5F}};
    EXPECT_EQ(firstDepthAfter(scene.everywhere(7)), 0.5F);
    scene.pipeline.depthStencil.depthBounds = {0.6F, 1};
    EXPECT_EQ(firstDepthAfter(scene.everywhere(0)), 0.5F);
}

TEST(EmulatedAttachments, OnlyEarlyTestsKeepAHiddenFragmentFromStoring) {
    for (const bool early : {false, true}) {
        Scene scene(3);
        scene.attachDepth(VK_FORMAT_D16_UNORM);
        const ResourceId counter = scene.addBuffer(Blob(Bytes(4)));
        scene.bind(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {.buffer = {counter}});
        const std::string shader =
            std::string(early ? "layout(early_fragment_tests) in;" : "") +
            "layout(binding = 0) buffer B { uint count; }; void main() { atomicAdd(count, 1); }";
        scene.draw(scene.everywhere(0.25F), shader);
        scene.draw(scene.everywhere(0.75F), shader);
        EXPECT_EQ(scene.emulated(counter).as<uint32_t>()[0], early ? 9U : 18U);
    }
}

TEST(EmulatedAttachments, BlendAsTheDriverDoes) {
    Dice dice;
    for (uint32_t factor = 0; factor <= VK_BLEND_FACTOR_SRC_ALPHA_SATURATE; ++factor) {
        const bool isFloat = factor % 2 == 0;
        Scene scene(16, isFloat ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_B8G8R8A8_UNORM);
        scene.draw(dice.vertices(30));
        const auto anyFactor = [&] {
            return static_cast<VkBlendFactor>(dice.word() % VK_BLEND_FACTOR_SRC_ALPHA_SATURATE);
        };
        scene.pipeline.blend = {
            {{VK_TRUE, static_cast<VkBlendFactor>(factor), anyFactor(), static_cast<VkBlendOp>(factor % 3),
              anyFactor(), anyFactor(), static_cast<VkBlendOp>(factor % 5), factor % 4 == 0 ? 0xbU : 0xfU}},
            {},
            dice.color()};
        scene.draw(scene.everywhere(0, dice.color()));
        EXPECT_EQ(scene.differencesFromDriver(scene.target, isFloat ? 1e-3 : 2 * oneUnitOfEight), 0U)
            << factor;
    }
}

TEST(EmulatedAttachments, RoundShortFloatsAsTheDriverDoes) {
    for (const VkFormat format : {VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_B10G11R11_UFLOAT_PACK32}) {
        Scene scene(32, format);
        scene.draw(Dice().vertices(90),
                   "layout(location = 0) flat in vec4 tint; void main() { result = tint * 99 - 9; }");
        EXPECT_EQ(scene.differencesFromDriver(scene.target, 0), 0U) << format;
    }
}

TEST(EmulatedAttachments, LogicOperationsCombineStoredBits) {
    const std::map<VkLogicOp, uint8_t> results{
        {VK_LOGIC_OP_AND, 0x88}, {VK_LOGIC_OP_AND_REVERSE, 0x44}, {VK_LOGIC_OP_NO_OP, 0xaa},
        {VK_LOGIC_OP_XOR, 0x66}, {VK_LOGIC_OP_OR_INVERTED, 0xbb}, {VK_LOGIC_OP_NAND, 0x77}};
    for (const auto& [operation, result] : results) {
        Scene scene(1, VK_FORMAT_R8_UNORM);
        scene.pass.colors[0].clear = toTexel({0xaa / 255.0F});
        scene.pipeline.blend.logicOp = operation;
        scene.draw(scene.everywhere(0, {0xcc / 255.0F}));
        EXPECT_EQ(scene.emulated(scene.target).as<uint8_t>()[0], result) << operation;
    }
}

TEST(EmulatedAttachments, ASecondPassReadsBothTargetsOfTheFirst) {
    Scene scene(8);
    const ResourceId packed = scene.addImage({.format = VK_FORMAT_R16G16_SINT, .width = 8, .height = 8});
    scene.pass.colors.push_back({.view = {packed}});
    scene.draw(scene.everywhere(), R"(
        layout(location = 1) out ivec2 place;
        void main() { result = vec4(0.5); place = -ivec2(gl_FragCoord.xy); })");
    scene.add(Barrier{});

    scene.pass.inputs = {{scene.target}, {packed}};
    for (const ImageView& input : scene.pass.inputs)
        scene.bind(VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, {.image = input});
    scene.target = scene.addImage({.width = 8, .height = 8});
    scene.pass.colors = {{.view = {scene.target}}};
    scene.draw(scene.everywhere(), R"(
        layout(binding = 0, input_attachment_index = 0) uniform subpassInput first;
        layout(binding = 1, input_attachment_index = 1) uniform isubpassInput second;
        void main() { result = subpassLoad(first) + subpassLoad(second); })");
    EXPECT_EQ(scene.picture()[3 * 8 + 5], (Color{-4.5F, -2.5F, 0.5F, 1.5F}));
}

TEST(EmulatedAttachments, MultisampleAndResolveAsTheDriverDoes) {
    const std::string shaders[] = {
        "layout(location = 0) flat in vec4 tint; void main() { result = vec4(tint.rgb, gl_SampleMaskIn[0]); "
        "}",

        "layout(location = 0) flat in vec4 tint; void main() { result = tint; gl_SampleMask[0] = "
        "int(gl_FragCoord.x); }",
    };
    for (const std::string& shader : shaders) {
        Scene scene(32, VK_FORMAT_R32G32B32A32_SFLOAT, 4);
        const ResourceId resolved = scene.pass.colors[0].resolve.image =
            scene.addImage({.width = 32, .height = 32});
        scene.draw(Dice().vertices(30), shader);
        EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U) << shader;
        EXPECT_EQ(scene.differencesFromDriver(resolved, 1e-3), 0U) << shader;
    }
}

TEST(EmulatedAttachments, SampleShadingTakesInputsAtTheStandardLocations) {
    const std::array<float, 2> locations[] = {
        {0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}};
    for (const std::string place :
         {"tint.xy", "gl_FragCoord.xy", "gl_SamplePosition", "interpolateAtSample(tint, gl_SampleID).xy"}) {
        Scene scene(2, VK_FORMAT_R32G32B32A32_SFLOAT, 4);
        scene.pipeline.multisample.minSampleShading = 1;
        scene.draw({scene.at(0, 0, 0, {0, 0}), scene.at(4, 0, 0, {4, 0}), scene.at(0, 4, 0, {0, 4})},
                   "layout(location = 0) in vec4 tint; void main() { result = vec4(" + place +
                       ", gl_SampleMaskIn[0], 0); }");
        const std::vector<Color> samples = scene.picture();
        for (size_t sample = 0; sample < 4; ++sample)
            EXPECT_EQ(samples[sample],
                      (Color{locations[sample][0], locations[sample][1], static_cast<float>(1 << sample), 0}))
                << place;
    }
}

TEST(EmulatedAttachments, TheSecondSourceCanWeighTheStoredColor) {
    Scene scene(1);
    scene.pass.colors[0].clear = toTexel({8, 8, 8, 8});
    scene.pipeline.blend.attachments = {{VK_TRUE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_SRC1_COLOR,
                                         VK_BLEND_OP_ADD, VK_BLEND_FACTOR_ZERO,
                                         VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA, VK_BLEND_OP_ADD, 0xf}};
    scene.draw(scene.everywhere(), R"(
        layout(location = 0, index = 1) out vec4 weight;
        void main() { result = vec4(1); weight = vec4(0, 0.5, 1, 0.25); })");
    EXPECT_EQ(scene.picture()[0], (Color{1, 5, 9, 6}));
}

TEST(EmulatedAttachments, ACentroidNeverLeavesItsTriangle) {
    Scene scene(16, VK_FORMAT_R32G32B32A32_SFLOAT, 4);
    scene.draw(
        {scene.at(1.3F, 2, 0, {1, 0, 0}), scene.at(15, 4.6F, 0, {0, 1, 0}), scene.at(6, 14, 0, {0, 0, 1})},
        R"(layout(location = 0) centroid in vec4 inside; layout(location = 1) in vec4 centre;
                  float least(vec4 v) { return min(v.r, min(v.g, v.b)); }
                  void main() { result = vec4(least(inside), least(centre), 0, 1); })",
        R"(layout(location = 0) out vec4 inside; layout(location = 1) out vec4 centre;
                  void main() { gl_Position = position; inside = centre = color; })");
    Color least{};
    for (const Color& sample : scene.picture())
        least = {std::min(least[0], sample[0]), std::min(least[1], sample[1])};
    EXPECT_GT(least[0], -1e-3);
    EXPECT_LT(least[1], -1e-2);
}

TEST(EmulatedAttachments, AlphaAndThePipelinesMaskRemoveSamples) {
    Scene scene(1, VK_FORMAT_R8G8B8A8_UNORM, 8);
    scene.pipeline.multisample = {
        .samples = 8, .sampleMask = ~1U, .alphaToCoverage = true, .alphaToOne = true};
    scene.draw(scene.everywhere(0, {1, 1, 1, 0.5F}));
    EXPECT_EQ(std::ranges::count(scene.picture(), Color{1, 1, 1, 1}), 3);
}

} // namespace
} // namespace reticle::emulated_tests
