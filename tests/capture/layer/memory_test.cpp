// First contents, host writes, aliasing and addresses.
#include "capture/layer/loader/newer_vulkan.h"
#include "tests/capture/layer/captured_program.h"

namespace reticle::vulkan_test {
namespace {

void checkHostWrites(CapturedProgram& program) {
    const Buffer source = program.buffer("source", counting(2048));
    const Buffer target = program.buffer("target", counting(2048, 5));
    VkCommandBuffer commands =
        Program::record(program.commandBuffer(), Kernel(program, "target[i] += source[i];", source, target));
    program.submitAndWait(commands);
    const Frame frame = program.capture([&] {
        program.submitAndWait(commands);
        source.words[3] = 1000;
        source.words[2000] = 9000;
        program.submitAndWait(commands);
        target.words[7] = 0;
        program.submitAndWait(commands);
    });
    expectReplayed(frame, {target});

    // What the device wrote is not among them, or editing its shader would change nothing.
    std::vector<std::tuple<std::string, uint64_t, size_t>> writes;
    for (const WriteBuffer& write : actionsOfKind<WriteBuffer>(frame))
        writes.emplace_back(frame[write.buffer].label, write.offset, write.bytes.size());
    EXPECT_THAT(writes, ElementsAre(std::tuple("source", 12, 4), std::tuple("source", 8000, 4),
                                    std::tuple("target", 28, 4)));
    EXPECT_EQ(frame[resourceNamed(frame, "source")].memory.value().offset, 256U);
}

TEST(CapturedMemory, FindsHostWritesBetweenSubmissions) {
    CapturedProgram program;
    checkHostWrites(program);
}

TEST(CapturedMemory, ReadsUncachedMemoryByCopies) {
    CapturedProgram program({}, nullptr, {captureLayer, standInLayer, validationLayer});
    checkHostWrites(program);
}

TEST(CapturedMemory, FindsWritesToMemoryThatIsUnmappedAgain) {
    CapturedProgram program;
    const Buffer source = program.buffer("source", counting(4));
    const Buffer target = program.buffer("target", counting(4));
    const Kernel kernel(program, "target[i] += source[i];", source, target);
    vkUnmapMemory(program.device, source.memory);
    expectReplayed(program.capture([&] {
        program.run(kernel);
        void* word = nullptr;
        check(vkMapMemory(program.device, source.memory, 256 + 8, 4, 0, &word));
        *static_cast<uint32_t*>(word) = 100;
        vkUnmapMemory(program.device, source.memory);
        program.run(kernel);
    }),
                   {target});
    EXPECT_THAT(target.words, ElementsAre(0, 3, 104, 9));
}

TEST(CapturedMemory, AWriteReachesTheBuffersThatAliasIt) {
    CapturedProgram program;
    const Buffer source = program.buffer("source", counting(4, 1));
    const Buffer middle = program.buffer("middle", counting(4));
    const Buffer twin = program.buffer("twin", counting(4), 0, &middle);
    const Buffer target = program.buffer("target", counting(4));
    const Kernel first(program, "target[i] = source[i] * 10;", source, middle);
    const Kernel second(program, "target[i] = source[i] + 1;", twin, target);
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        first(commands);
        barrier(commands);
        second(commands);
    }),
                   {target});
}

TEST(CapturedMemory, KeepsBuffersThatOnlyAnAddressReaches) {
    CapturedProgram program;
    const auto addressOf = [&](const Buffer& buffer) {
        const VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                             buffer.handle};
        return vkGetBufferDeviceAddress(program.device, &info);
    };
    const Buffer source = program.buffer("source", counting(4, 7), VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    const Buffer target = program.buffer("target", counting(4), VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    const std::array addresses{addressOf(source), addressOf(target)};
    VkPipelineLayout layout = program.layout();
    VkPipeline pipeline = program.compute(R"(#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Words { uint words[]; };
        layout(push_constant) uniform Push { Words source, target; };
        void main() { target.words[gl_WorkGroupID.x] = source.words[gl_WorkGroupID.x] * 3; })",
                                          layout);
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, computePoint, pipeline);
        push(commands, layout, addresses);
        vkCmdDispatch(commands, 4, 1, 1);
    }),
                   {target});
    expectReplayed(program.captureCommands(Kernel(program, "target[i] = source[i] + 1;", source, target)),
                   {target});
}

// Fetches each texel of a texture into a buffer.
struct TextureDump {
    TextureDump(Program& program, const std::string& samplerType, const std::string& word,
                uint32_t words = side * side)
        : target(program.buffer("target", counting(words))) {
        VkDescriptorSetLayout bindings =
            program.setLayout({{0, texture, 1, anyStage}, {1, storageBuffer, 1, anyStage}});
        layout = program.layout({bindings});
        pipeline = program.compute("layout(binding = 0) uniform " + samplerType + R"( image;
            layout(binding = 1) buffer Target { uint target[]; };
            void main() { int i = int(gl_WorkGroupID.x); ivec2 at = ivec2(i % 8, i / 8 % 8); target[i] += )" +
                                       word + "; }",
                                   layout);
        set = program.set(bindings);
        program.write(set, 1, storageBuffer, whole(target));
    }

    void operator()(VkCommandBuffer commands) const {
        vkCmdBindPipeline(commands, computePoint, pipeline);
        vkCmdBindDescriptorSets(commands, computePoint, layout, 0, 1, &set, 0, nullptr);
        vkCmdDispatch(commands, target.words.size(), 1, 1);
    }

    Buffer target;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDescriptorSet set;
};

TEST(CapturedImages, FindsHostWritesToALinearImage) {
    CapturedProgram program;
    const Image image = program.image(
        "linear", {VK_FORMAT_R32_UINT, VK_IMAGE_USAGE_SAMPLED_BIT, VK_SAMPLE_COUNT_1_BIT, 1, 1, true});
    const VkImageSubresource first{VK_IMAGE_ASPECT_COLOR_BIT};
    VkSubresourceLayout rows{};
    vkGetImageSubresourceLayout(program.device, image.handle, &first, &rows);
    const auto fill = [&](uint32_t base) {
        void* texels = nullptr;
        check(vkMapMemory(program.device, image.memory, 0, VK_WHOLE_SIZE, 0, &texels));
        for (uint32_t i = 0; i < side * side; ++i)
            static_cast<uint32_t*>(texels)[i / side * rows.rowPitch / 4 + i % side] = base + i;
        vkUnmapMemory(program.device, image.memory);
    };
    const TextureDump dump(program, "usampler2D", "texelFetch(image, at, 0).r");
    program.write(dump.set, 0, texture, image, program.sampler());
    fill(100);
    expectReplayed(program.capture([&] {
        program.run([&](VkCommandBuffer commands) {
            changeLayout(commands, image, VK_IMAGE_LAYOUT_PREINITIALIZED, general);
            dump(commands);
        });
        fill(5000);
        program.run(dump);
    }),
                   {dump.target});
}

TEST(CapturedImages, ReadsEachLevelAndLayerInItsOwnLayout) {
    CapturedProgram program;
    constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const Image image =
        program.image("blocks", {VK_FORMAT_BC1_RGBA_UNORM_BLOCK, usage, VK_SAMPLE_COUNT_1_BIT, 2, 2});
    // Each block is all of its first colour, whose channels are 0 or 1.
    std::vector<uint32_t> blocks;
    for (const uint32_t color :
         {0xF800, 0x07E0, 0x001F, 0xFFFF, 0xFFE0, 0x07FF, 0xF81F, 0xF800, 0x07E0, 0xF81F})
        blocks.insert(blocks.end(), {color, 0});
    const Buffer staging = program.buffer("staging", blocks, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    const auto changeLevel = [&](VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) {
        const VkImageMemoryBarrier change{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          nullptr,
                                          VK_ACCESS_MEMORY_WRITE_BIT,
                                          VK_ACCESS_MEMORY_READ_BIT,
                                          from,
                                          to,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          VK_QUEUE_FAMILY_IGNORED,
                                          image.handle,
                                          {image.aspects, 1, 1, 1, 1}};
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             0, 0, nullptr, 0, nullptr, 1, &change);
    };
    program.run([&](VkCommandBuffer commands) {
        const VkBufferImageCopy regions[] = {{0, 0, 0, {image.aspects, 0, 0, 2}, {}, {8, 8, 1}},
                                             {64, 0, 0, {image.aspects, 1, 0, 2}, {}, {4, 4, 1}}};
        vkCmdCopyBufferToImage(commands, staging.handle, image.handle, general, 2, regions);
        changeLevel(commands, general, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    });
    const TextureDump dump(program, "sampler2DArray",
                           "packUnorm4x8(texelFetch(image, ivec3(at >> (i / 128), i / 64 % 2), i / 128))",
                           256);
    program.write(dump.set, 0, texture, image, program.sampler());
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        changeLevel(commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, general);
        dump(commands);
    }),
                   {dump.target});
}

TEST(CapturedImages, ReadsEverySampleOfColourDepthAndStencil) {
    for (const VkSampleCountFlagBits samples : {VK_SAMPLE_COUNT_1_BIT, VK_SAMPLE_COUNT_4_BIT}) {
        CapturedProgram program;
        constexpr VkFormat depthFormat = VK_FORMAT_D32_SFLOAT_S8_UINT;
        const Image color =
            program.image("color", {VK_FORMAT_R32_UINT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, samples});
        const Image depth =
            program.image("depth", {depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples});
        VkPipeline pipeline = program.graphics({.fragment = R"(layout(location = 0) out uint word;
            void main() { word = uint(gl_FragCoord.y) * 100 + uint(gl_FragCoord.x) * 10 + gl_SampleID; gl_FragDepth = word / 1024.0; })",
                                                .layout = program.layout(),
                                                .colors = {VK_FORMAT_R32_UINT},
                                                .depthStencil = depthFormat,
                                                .samples = samples,
                                                .testsDepth = true});
        const auto pass = [&](VkCommandBuffer commands, VkAttachmentLoadOp load) {
            const auto depthStencil = attachment(depth, load, {.depthStencil = {1, 42}});
            beginRendering(commands, {attachment(color, load)}, &depthStencil);
            vkCmdBindPipeline(commands, graphicsPoint, pipeline);
            vkCmdDraw(commands, 3, 1, 0, 0);
            vkCmdEndRendering(commands);
        };
        program.run([&](VkCommandBuffer commands) { pass(commands, VK_ATTACHMENT_LOAD_OP_CLEAR); });
        const Frame frame = program.captureCommands(
            [&](VkCommandBuffer commands) { pass(commands, VK_ATTACHMENT_LOAD_OP_LOAD); });

        std::vector<uint32_t> colors;
        std::vector<uint32_t> depths;
        for (uint32_t i = 0; i < side * side * samples; ++i) {
            colors.push_back(i / samples / side * 100 + i / samples % side * 10 + i % samples);
            depths.insert(depths.end(),
                          {std::bit_cast<uint32_t>(static_cast<float>(colors.back()) / 1024), 42});
        }
        EXPECT_THAT(frame.capture.value().unsupported, IsEmpty());
        EXPECT_THAT(frame[resourceNamed(frame, "color")].contents.as<uint32_t>(),
                    testing::ElementsAreArray(colors));
        EXPECT_THAT(frame[resourceNamed(frame, "depth")].contents.as<uint32_t>(),
                    testing::ElementsAreArray(depths));
    }
}

TEST(CapturedImages, FindsCopiesThatTheHostMakes) {
    struct {
        uint32_t type = 1000270000;
        void* next = nullptr;
        VkBool32 hostImageCopy = VK_FALSE;
    } feature;
    // The validation layer may be older than the extension.
    CapturedProgram program({"VK_EXT_host_image_copy"}, &feature, {captureLayer});
    if (!program.shows("VK_EXT_host_image_copy"))
        GTEST_SKIP() << "this lavapipe has no host image copy";
    constexpr VkImageUsageFlags hostTransfer = 0x400000;
    const Image image =
        program.image("image", {VK_FORMAT_R32_UINT, VK_IMAGE_USAGE_SAMPLED_BIT | hostTransfer});
    const auto fill = [&](uint32_t base) {
        const std::vector<uint32_t> texels = counting(side * side, base);
        const struct {
            uint32_t type;
            const void *next, *texels;
            uint32_t rowLength, height;
            VkImageSubresourceLayers part;
            VkOffset3D offset;
            VkExtent3D extent;
        } region{1000270002, nullptr, texels.data(), 0, 0, {image.aspects, 0, 0, 1}, {}, {side, side, 1}};
        const struct {
            layer::newer::CopyMemoryToImageInfo start;
            VkImageLayout layout;
            uint32_t count;
            const void* regions;
        } info{{static_cast<VkStructureType>(1000270005), nullptr, 0, image.handle}, general, 1, &region};
        check(program.function<layer::newer::PFN_vkCopyMemoryToImage>("vkCopyMemoryToImageEXT")(
            program.device, &info.start));
    };
    const TextureDump dump(program, "usampler2D", "texelFetch(image, at, 0).r");
    program.write(dump.set, 0, texture, image, program.sampler());
    expectReplayed(program.capture([&] {
        for (const uint32_t base : {100, 7000}) {
            fill(base);
            program.run(dump);
        }
    }),
                   {dump.target});
}

} // namespace
} // namespace reticle::vulkan_test
