#include "tests/replay/gpu/gpu_scene.h"

namespace reticle::gpu_test {
namespace {

constexpr VkImageSubresourceLayers colorLevel(uint32_t level) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1};
}

// Bytes that differ from their neighbours, with zero padding and with depths that are below 1.
std::vector<uint8_t> patternFor(const ImageShape& shape) {
    std::vector<uint8_t> bytes(byteSize(shape));
    for (size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = i * 37 + 11;
        if (shape.format == VK_FORMAT_D32_SFLOAT_S8_UINT && i % 8 >= 3 && i % 8 != 4)
            bytes[i] = i % 8 == 3 ? 0x3E : 0;
    }
    return bytes;
}

TEST(GpuTransfer, EveryKindOfImageComesBackAsItWent) {
    const ImageShape shapes[] = {
        {.format = VK_FORMAT_R8_UNORM, .width = 5, .height = 3, .levels = 3, .layers = 2},
        {.type = VK_IMAGE_TYPE_1D, .format = VK_FORMAT_R16G16_UINT, .width = 7, .levels = 2},
        {.type = VK_IMAGE_TYPE_3D,
         .format = VK_FORMAT_R8G8B8A8_SRGB,
         .width = 3,
         .height = 2,
         .depth = 4,
         .levels = 3},
        {.format = VK_FORMAT_BC1_RGBA_UNORM_BLOCK, .width = 10, .height = 6, .levels = 4},
        {.format = VK_FORMAT_D16_UNORM, .width = 3, .height = 3, .levels = 2},
        {.format = VK_FORMAT_D32_SFLOAT_S8_UINT, .width = 3, .height = 3, .levels = 2, .layers = 2},
        {.format = VK_FORMAT_R8G8B8A8_UNORM, .width = 3, .height = 2, .layers = 2, .samples = 4},
        {.format = VK_FORMAT_R16_SINT, .width = 3, .height = 2, .samples = 4},
        {.format = VK_FORMAT_D32_SFLOAT_S8_UINT, .width = 3, .height = 2, .samples = 4},
    };
    for (const ImageShape& shape : shapes) {
        SCOPED_TRACE(fmt::format("{} with {} samples", formatInfo(shape.format).name, shape.samples));
        Scene scene;
        const ResourceId image = scene.image(shape, patternFor(shape));
        // It counts as a write, so that the result must come from the device.
        scene.add(CopyImage{image, image});
        EXPECT_EQ(scene.result<uint8_t>(image), patternFor(shape));
    }
}

TEST(GpuTransfer, BytesPastTheContentsAreZero) {
    Scene scene;
    const ResourceId buffer =
        scene.frame.add(Resource{.size = 11, .contents = Blob::copyOf(std::array<uint8_t, 2>{1, 2})});
    scene.add(FillBuffer{{buffer, 4, 4}, 0x06050403});
    scene.add(CopyBuffer{buffer, buffer, {{1, 10, 1}}});
    EXPECT_THAT(scene.result<uint8_t>(buffer), ElementsAre(1, 2, 0, 0, 3, 4, 5, 6, 0, 0, 2));
    EXPECT_THAT(scene.result<uint8_t>(buffer, {.commandCount = 0}),
                ElementsAre(1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0));
}

TEST(GpuTransfer, CopiesAndBlitsSeeOneAnother) {
    Scene scene;
    const ResourceId source = scene.buffer<uint8_t>({10, 20, 99, 30, 40});
    const ResourceId image =
        scene.image({.format = VK_FORMAT_R8_UNORM, .width = 2, .height = 2, .levels = 2});
    const ResourceId out = scene.buffer<uint8_t>({0, 0});
    scene.add(CopyBufferImage{
        source,
        image,
        {{.bufferRowLength = 3, .imageSubresource = colorLevel(0), .imageExtent = {2, 2, 1}}}});
    scene.add(BlitImage{{image, image, {{colorLevel(0), {{}, {2, 2, 1}}, colorLevel(1), {{}, {1, 1, 1}}}}},
                        VK_FILTER_LINEAR});
    scene.add(CopyBufferImage{
        image, out, {{.bufferOffset = 1, .imageSubresource = colorLevel(1), .imageExtent = {1, 1, 1}}}});
    EXPECT_THAT(scene.result<uint8_t>(out), ElementsAre(0, 25));
}

TEST(GpuTransfer, ClearsOneLayerAndResolves) {
    Scene scene;
    const ResourceId samples =
        scene.image<float>({.format = VK_FORMAT_R32_SFLOAT, .samples = 4}, {1, 2, 3, 6});
    const ResourceId layers = scene.image({.format = VK_FORMAT_R32_SFLOAT, .layers = 3});
    scene.add(ClearImage{{.image = layers, .baseLayer = 2}, floats(8)});
    scene.add(ResolveImage{samples, layers, {{colorLevel(0), {}, colorLevel(0), {}, {1, 1, 1}}}});
    EXPECT_THAT(scene.result<float>(layers), ElementsAre(3, 0, 8));
}

// The other tests' silence means something only if the layers can speak.
TEST(GpuValidation, MessagesComeBackAsNotices) {
    Scene scene;
    const ResourceId buffer = scene.buffer<uint32_t>({0, 0, 0});
    // One region writes what the other reads, which is invalid but harmless.
    scene.add(CopyBuffer{buffer, buffer, {{0, 4, 4}, {4, 8, 4}}});
    Progress progress;
    EXPECT_THAT(validatingGpu().run(scene.frame, {}, progress).notices,
                testing::Contains(HasSubstr("vkCmdCopyBuffer")));
}

TEST(GpuTransfer, ALargeResourceCrossesWholeAndOnlyOnceItIsUsed) {
    constexpr uint64_t size = (uint64_t{65} << 20) + 12;
    int loads = 0;
    Scene scene;
    const ResourceId large = scene.frame.add(
        Resource{.size = size, .contents = {size, [&] {
                                                ++loads;
                                                Bytes bytes(size);
                                                for (uint64_t at = 0; at < size; at += 1 << 20)
                                                    bytes[at + 8] = static_cast<std::byte>(at >> 20);
                                                return bytes;
                                            }}});
    const ResourceId small = scene.buffer(std::vector<uint32_t>(3));
    scene.add(FillBuffer{{small}, 9});
    scene.add(CopyBuffer{large, small, {{(3 << 20) + 8, 0, 4}, {(4 << 20) + 8, 4, 4}, {size - 4, 8, 4}}});
    for (int round = 0; round < 2; ++round) {
        EXPECT_THAT(scene.result<uint32_t>(small, {.commandCount = 1}), Each(9));
        EXPECT_EQ(loads, round);
        EXPECT_THAT(scene.result<uint32_t>(small), ElementsAre(3, 4, 65));
        EXPECT_EQ(loads, 1);
    }
    EXPECT_EQ(scene.frame[large].contents.bytes().size(), size);
    EXPECT_EQ(loads, 2) << "the replay kept a copy";
}

} // namespace
} // namespace reticle::gpu_test
