#include "capture/layer/loader/newer_vulkan.h"
#include "tests/capture/layer/captured_program.h"

#include <set>

namespace reticle::vulkan_test {
namespace {

TEST(CapturedDescriptors, FoldsDynamicOffsetsAndKeepsOnlyWhatShadersUse) {
    CapturedProgram program;
    const Buffer numbers = program.buffer("numbers", counting(256));
    const Buffer unused = program.buffer("unused", counting(64));
    const Buffer target = program.buffer("target", counting(128));
    constexpr VkDescriptorType uniforms = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    constexpr VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    // Offsets go by binding number, whatever the order here.
    VkDescriptorSetLayout first = program.setLayout({{5, uniforms, 1, anyStage}, {2, uniforms, 1, anyStage}});
    VkDescriptorSetLayout second = program.setLayout({{0, storage, 1, anyStage}});
    VkPipelineLayout layout = program.layout({first, second});
    const uint32_t values[] = {77, 9};
    const VkSpecializationMapEntry entry{3, 4, 4};
    const VkSpecializationInfo constants{1, &entry, sizeof values, values};
    VkPipeline pipeline = program.compute(R"(
        layout(constant_id = 3) const uint factor = 1;
        layout(binding = 2) uniform Unused { uint never; };
        layout(binding = 5) uniform Numbers { uint number; } numbers;
        layout(set = 1, binding = 0) buffer Target { uint target[]; };
        layout(push_constant) uniform Push { uint kept, changed; };
        void main() { target[gl_WorkGroupID.x] = numbers.number * factor + kept + changed; })",
                                          layout, &constants);
    const VkDescriptorSet sets[] = {program.set(first), program.set(second)};
    program.write(sets[0], 2, uniforms, {unused.handle, 0, 16});
    program.write(sets[0], 5, uniforms, {numbers.handle, 256, 16});
    program.write(sets[1], 0, storage, {target.handle, 0, 64});
    const Frame frame = program.captureCommands([&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, computePoint, pipeline);
        push(commands, layout, std::array{1000U, 0U});
        for (uint32_t i = 0; i < 2; ++i) {
            const uint32_t offsets[] = {0, 256 * (i + 1), 256 * i};
            vkCmdBindDescriptorSets(commands, computePoint, layout, 0, 2, sets, 3, offsets);
            vkCmdPushConstants(commands, layout, anyStage, 4, 4, &i);
            vkCmdDispatchBase(commands, 0, 0, 0, 2, 1, 1);
        }
    });
    expectReplayed(frame, {target});
    EXPECT_FALSE(resourceNamed(frame, "unused"));
    EXPECT_EQ(frame.pipelines.size(), 1U);
    EXPECT_EQ(actionsOfKind<Dispatch>(frame).at(0).inputs.descriptors.at(0).name, "numbers");
}

TEST(CapturedDescriptors, FollowsTemplatesCopiesInlineBlocksAndTexelBuffers) {
    CapturedProgram program;
    const Buffer a = program.buffer("a", {1});
    const Buffer b = program.buffer("b", {20});
    const Buffer texels = program.buffer("texels", {0, 300}, VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
    const Buffer target = program.buffer("target", {0});
    constexpr VkDescriptorType block = VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
    constexpr VkDescriptorType texelBuffer = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    VkDescriptorSetLayout bindings = program.setLayout({{0, storageBuffer, 2, anyStage},
                                                        {1, storageBuffer, 1, anyStage},
                                                        {2, block, 16, anyStage},
                                                        {3, texelBuffer, 1, anyStage}});
    VkPipelineLayout layout = program.layout({bindings});
    VkPipeline pipeline = program.compute(R"(
        layout(binding = 0) buffer Source { uint word; } sources[2];
        layout(binding = 1) buffer Target { uint target; };
        layout(binding = 2) uniform Block { uvec4 block; };
        layout(binding = 3) uniform usamplerBuffer texels;
        void main() { target = sources[0].word + 2 * sources[1].word + block.z + texelFetch(texels, 1).r; })",
                                          layout);
    struct Padded {
        VkDescriptorBufferInfo info;
        uint64_t padding;
    };
    const struct Data {
        VkBufferView view;
        Padded buffers[3];
    } data{program.make(vkCreateBufferView, vkDestroyBufferView,
                        {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, nullptr, 0, texels.handle,
                         VK_FORMAT_R32_UINT, 0, VK_WHOLE_SIZE}),
           {{whole(a)}, {whole(b)}, {whole(target)}}};
    const VkDescriptorUpdateTemplateEntry entries[] = {
        {0, 0, 2, storageBuffer, offsetof(Data, buffers), sizeof(Padded)},
        {1, 0, 1, storageBuffer, offsetof(Data, buffers[2]), 0},
        {3, 0, 1, texelBuffer, offsetof(Data, view), 0}};
    VkDescriptorSet written = program.set(bindings);
    vkUpdateDescriptorSetWithTemplate(
        program.device, written,
        program.make(vkCreateDescriptorUpdateTemplate, vkDestroyDescriptorUpdateTemplate,
                     {VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO, nullptr, 0, 3, entries,
                      VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_DESCRIPTOR_SET, bindings}),
        &data);
    VkDescriptorSet set = program.set(bindings);
    const uint32_t inlineWord = 4000;
    const VkWriteDescriptorSetInlineUniformBlock bytes{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, nullptr, 4, &inlineWord};
    const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, &bytes, set, 2, 8, 4, block};
    // The first runs on from binding 0 into binding 1.
    const VkCopyDescriptorSet copies[] = {
        {VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, written, 0, 0, set, 0, 0, 3},
        {VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, written, 3, 0, set, 3, 0, 1}};
    vkUpdateDescriptorSets(program.device, 1, &write, 2, copies);
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, computePoint, pipeline);
        vkCmdBindDescriptorSets(commands, computePoint, layout, 0, 1, &set, 0, nullptr);
        vkCmdDispatch(commands, 1, 1, 1);
    }),
                   {target});
    EXPECT_EQ(target.words[0], 4341U);
}

TEST(CapturedDescriptors, PushesAddToThoseBeforeAndUseImmutableSamplers) {
    CapturedProgram program({"VK_KHR_push_descriptor"});
    const Image image = program.image(
        "image", {VK_FORMAT_R32_UINT, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    const Buffer texels =
        program.buffer("texels", counting(side * side, 1), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    const Buffer first = program.buffer("first", {0});
    const Buffer second = program.buffer("second", {0});
    VkSampler clamping = program.sampler(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
    VkDescriptorSetLayout bindings =
        program.setLayout({{0, texture, 1, anyStage, &clamping}, {1, storageBuffer, 1, anyStage}},
                          VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR);
    VkPipelineLayout layout = program.layout({bindings});
    VkPipeline pipeline = program.compute(R"(
        layout(binding = 0) uniform usampler2D image;
        layout(binding = 1) buffer Target { uint target; };
        void main() { target = textureLod(image, vec2(1.3), 0).r; })",
                                          layout);
    const VkDescriptorUpdateTemplateEntry entry{1, 0, 1, storageBuffer};
    VkDescriptorUpdateTemplate form = program.make(
        vkCreateDescriptorUpdateTemplate, vkDestroyDescriptorUpdateTemplate,
        {VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO, nullptr, 0, 1, &entry,
         VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR, bindings, computePoint, layout});
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        const VkBufferImageCopy region{.imageSubresource = {image.aspects, 0, 0, 1},
                                       .imageExtent = {side, side, 1}};
        vkCmdCopyBufferToImage(commands, texels.handle, image.handle, general, 1, &region);
        barrier(commands);
        const VkDescriptorImageInfo view{clamping, image.view, general};
        VkDescriptorBufferInfo target = whole(first);
        const VkWriteDescriptorSet writes[] = {
            {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, nullptr, 0, 0, 1, texture, &view},
            {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, nullptr, 1, 0, 1, storageBuffer, nullptr,
             &target}};
        program.function<PFN_vkCmdPushDescriptorSetKHR>("vkCmdPushDescriptorSetKHR")(commands, computePoint,
                                                                                     layout, 0, 2, writes);
        vkCmdBindPipeline(commands, computePoint, pipeline);
        vkCmdDispatch(commands, 1, 1, 1);
        target = whole(second);
        program.function<PFN_vkCmdPushDescriptorSetWithTemplateKHR>("vkCmdPushDescriptorSetWithTemplateKHR")(
            commands, form, layout, 0, &target);
        vkCmdDispatch(commands, 1, 1, 1);
    }),
                   {first, second});
    EXPECT_EQ(second.words[0], side * side);
}

TEST(CapturedDescriptors, ResolvesABindlessArrayAtSubmissionAndDropsStaleElements) {
    CapturedProgram program;
    if (program.features12.descriptorBindingStorageBufferUpdateAfterBind == VK_FALSE)
        GTEST_SKIP() << "this lavapipe has no descriptor indexing";
    const VkDescriptorBindingFlags flags[] = {0, VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                                     VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                                     VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT};
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flagged{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, 2, flags};
    VkDescriptorSetLayout bindings =
        program.setLayout({{0, storageBuffer, 1, anyStage}, {1, storageBuffer, 100'000, anyStage}},
                          VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, &flagged);
    const uint32_t count = 1000;
    const VkDescriptorSetVariableDescriptorCountAllocateInfo counted{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO, nullptr, 1, &count};
    VkDescriptorSet set = program.set(bindings, &counted);
    VkPipelineLayout layout = program.layout({bindings});
    VkPipeline pipeline = program.compute(R"(#extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) buffer Target { uint target; };
        layout(binding = 1) buffer Source { uint word; } sources[];
        layout(push_constant) uniform Push { uint index; };
        void main() { target += sources[index].word; })",
                                          layout);
    const Buffer target = program.buffer("target", {0});
    program.write(set, 0, storageBuffer, whole(target));

    const VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, 4,
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkBuffer gone = VK_NULL_HANDLE;
    check(vkCreateBuffer(program.device, &info, nullptr, &gone));
    check(vkBindBufferMemory(program.device, gone, program.allocate(256), 0));
    program.write(set, 1, storageBuffer, {gone, 0, 4}, 3);
    vkDestroyBuffer(program.device, gone, nullptr);

    VkCommandBuffer recorded = Program::record(program.commandBuffer(), [&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, computePoint, pipeline);
        vkCmdBindDescriptorSets(commands, computePoint, layout, 0, 1, &set, 0, nullptr);
        push(commands, layout, 40U);
        vkCmdDispatch(commands, 1, 1, 1);
    });
    const Frame frame = program.capture([&] {
        for (const uint32_t word : {5, 600}) {
            program.write(set, 1, storageBuffer,
                          whole(program.buffer("source" + std::to_string(word), {word})), 40);
            program.submitAndWait(recorded);
        }
    });
    expectReplayed(frame, {target});
    EXPECT_EQ(target.words[0], 605U);
    const auto elements = actionsOfKind<Dispatch>(frame).at(0).inputs.descriptors.at(1).elements;
    ASSERT_EQ(elements.size(), 41U);
    EXPECT_FALSE(elements[3].buffer.buffer);
}

TEST(CapturedDescriptors, ManyDrawsShareOneLongArray) {
    CapturedProgram program;
    constexpr uint32_t count = 24;
    const Image image = program.image("image");
    VkDescriptorSetLayout table = program.setLayout({{0, storageBuffer, count, anyStage}});
    VkPipelineLayout layout = program.layout({table});
    VkPipeline pipeline =
        program.graphics({.fragment = R"(layout(binding = 0) readonly buffer Tint { uint word; } tints[24];
        layout(push_constant) uniform Push { uint index; };
        layout(location = 0) out vec4 color; void main() { color = unpackUnorm4x8(tints[index].word); })",
                          .layout = layout,
                          .dynamic = {VK_DYNAMIC_STATE_SCISSOR}});
    const VkDescriptorSet sets[] = {program.set(table), program.set(table)};
    for (uint32_t i = 0; i < 2 * count; ++i)
        program.write(sets[i / count], 0, storageBuffer,
                      whole(program.buffer("tint" + std::to_string(i), {i + 1})), i % count);
    const Buffer pixels = program.pixels("pixels");
    const Frame frame = program.captureCommands([&](VkCommandBuffer commands) {
        beginRendering(commands, {attachment(image, VK_ATTACHMENT_LOAD_OP_CLEAR)});
        vkCmdBindPipeline(commands, graphicsPoint, pipeline);
        for (uint32_t i = 0; i < side * side; ++i) {
            const VkRect2D pixel{{static_cast<int32_t>(i % side), static_cast<int32_t>(i / side)}, {1, 1}};
            vkCmdBindDescriptorSets(commands, graphicsPoint, layout, 0, 1, &sets[i / side % 2], 0, nullptr);
            vkCmdSetScissor(commands, 0, 1, &pixel);
            push(commands, layout, i % count);
            vkCmdDraw(commands, 3, 1, 0, 0);
        }
        vkCmdEndRendering(commands);
        copyToBuffer(commands, image, pixels);
    });
    expectReplayed(frame, {pixels});
    std::set<const void*> arrays;
    for (const Draw& draw : actionsOfKind<Draw>(frame))
        arrays.insert(draw.inputs.descriptors.at(0).elements.identity());
    EXPECT_EQ(arrays.size(), 2U);
}

TEST(CapturedDescriptors, FollowsTheFormsOfMaintenance5And6) {
    namespace newer = layer::newer;
    // The validation layer may be older than the extensions.
    CapturedProgram program({"VK_KHR_maintenance5", "VK_KHR_maintenance6"}, nullptr,
                            {captureLayer, standInLayer});
    if (!program.shows("VK_KHR_maintenance6"))
        GTEST_SKIP() << "this lavapipe is older than them";
    const newer::Flags2 usage{static_cast<VkStructureType>(newer::bufferUsage2Type), nullptr,
                              VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    Buffer source = program.buffer("alias", {6});
    source.handle =
        program.make(vkCreateBuffer, vkDestroyBuffer, {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, &usage, 0, 4});
    check(vkBindBufferMemory(program.device, source.handle, source.memory, 256));
    const Buffer target = program.buffer("target", {0});
    const Kernel kernel(program, "", source, target);
    const std::vector<uint32_t> code =
        Program::compile(VK_SHADER_STAGE_COMPUTE_BIT, "layout(push_constant) uniform Push { uint factor; };" +
                                                          Kernel::text("target[i] = source[i] * factor;"));
    const VkShaderModuleCreateInfo module{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                          code.size() * 4, code.data()};
    VkPipeline pipeline = program.compute({VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           nullptr,
                                           0,
                                           {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, &module, 0,
                                            VK_SHADER_STAGE_COMPUTE_BIT, VK_NULL_HANDLE, "main"},
                                           kernel.layout});
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        const uint32_t factor = 7;
        const newer::BindDescriptorSetsInfo sets{static_cast<VkStructureType>(1000545003),
                                                 nullptr,
                                                 VK_SHADER_STAGE_COMPUTE_BIT,
                                                 kernel.layout,
                                                 0,
                                                 1,
                                                 &kernel.set};
        const newer::PushConstantsInfo constants{
            static_cast<VkStructureType>(1000545004), nullptr, kernel.layout, anyStage, 0, 4, &factor};
        vkCmdBindPipeline(commands, computePoint, pipeline);
        program.function<newer::PFN_vkCmdBindDescriptorSets2>("vkCmdBindDescriptorSets2KHR")(commands, &sets);
        program.function<newer::PFN_vkCmdPushConstants2>("vkCmdPushConstants2KHR")(commands, &constants);
        vkCmdDispatch(commands, 1, 1, 1);
    }),
                   {target});
    EXPECT_EQ(target.words[0], 42U);
}

TEST(CapturedDescriptors, ConstantsOfEverySizeSurviveThousandsOfCalls) {
    CapturedProgram program;
    const Buffer target = program.buffer("target", std::vector<uint32_t>(16));
    VkDescriptorSetLayout bindings = program.setLayout({{0, storageBuffer, 1, anyStage}});
    VkPipelineLayout layout = program.layout({bindings});
    VkDescriptorSet set = program.set(bindings);
    program.write(set, 0, storageBuffer, whole(target));
    VkPipeline pipeline = program.compute(R"(
        layout(push_constant) uniform Push { uint words[16]; };
        layout(binding = 0) buffer Target { uint target[16]; };
        void main() { for (int i = 0; i < 16; i++) target[i] = target[i] * 31 + words[i]; })",
                                          layout);
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, computePoint, pipeline);
        for (uint32_t words = 16; words > 0; --words) {
            for (int repeat = 0; repeat < 100; ++repeat)
                vkCmdBindDescriptorSets(commands, computePoint, layout, 0, 1, &set, 0, nullptr);
            vkCmdPushConstants(commands, layout, anyStage, 4 * ((16 - words) / 2), 4 * words,
                               counting(words, 100 * words).data());
            vkCmdDispatch(commands, 1, 1, 1);
            barrier(commands);
        }
    }),
                   {target});
}

} // namespace
} // namespace reticle::vulkan_test
