// Passes, draws and their state.
#include "capture/layer/loader/newer_vulkan.h"
#include "tests/capture/layer/captured_program.h"

#include <thread>

namespace reticle::vulkan_test {
namespace {

constexpr VkAttachmentLoadOp clears = VK_ATTACHMENT_LOAD_OP_CLEAR;
constexpr VkFormat rgba8 = VK_FORMAT_R8G8B8A8_UNORM;
constexpr const char* pushedColor = R"(layout(push_constant) uniform Push { uint word; };
    layout(location = 0) out vec4 color; void main() { color = unpackUnorm4x8(word); })";
constexpr const char* swizzledInput =
    R"(layout(input_attachment_index = 0, binding = 0) uniform subpassInput earlier;
    layout(location = 0) out vec4 color; void main() { color = subpassLoad(earlier).bgra; })";
constexpr VkImageUsageFlags inputUsage =
    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;

VkAttachmentDescription clearedAttachment(VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT) {
    return {0,
            rgba8,
            samples,
            clears,
            VK_ATTACHMENT_STORE_OP_STORE,
            clears,
            VK_ATTACHMENT_STORE_OP_STORE,
            VK_IMAGE_LAYOUT_UNDEFINED,
            general};
}

TEST(CapturedPasses, SubpassesReadInputsAndResolveInAnImagelessFramebuffer) {
    CapturedProgram program;
    const ImageOptions options[] = {
        {rgba8, inputUsage}, {rgba8, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, VK_SAMPLE_COUNT_4_BIT}, {}};
    const Image images[] = {program.image("first", options[0]), program.image("samples", options[1]),
                            program.image("resolved")};
    const VkAttachmentDescription attachments[] = {
        clearedAttachment(), clearedAttachment(VK_SAMPLE_COUNT_4_BIT), clearedAttachment()};
    const VkAttachmentReference references[] = {{0, general}, {1, general}, {2, general}};
    const VkSubpassDescription subpasses[] = {
        {0, graphicsPoint, 0, nullptr, 1, &references[0]},
        {0, graphicsPoint, 1, &references[0], 1, &references[1], &references[2]}};
    const VkSubpassDependency order{0,
                                    1,
                                    VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                    VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
                                    VK_ACCESS_MEMORY_WRITE_BIT,
                                    VK_ACCESS_MEMORY_READ_BIT};
    VkRenderPass pass = program.make(
        vkCreateRenderPass, vkDestroyRenderPass,
        {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 3, attachments, 2, subpasses, 1, &order});
    program.label(VK_OBJECT_TYPE_RENDER_PASS, pass, "deferred");
    std::vector<VkFramebufferAttachmentImageInfo> kinds;
    for (const ImageOptions& each : options)
        kinds.push_back({VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENT_IMAGE_INFO, nullptr, 0, each.usage, side,
                         side, 1, 1, &rgba8});
    const VkFramebufferAttachmentsCreateInfo imageless{VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO,
                                                       nullptr, 3, kinds.data()};
    VkFramebuffer framebuffer =
        program.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                     {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, &imageless,
                      VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT, pass, 3, nullptr, side, side, 1});
    VkDescriptorSetLayout bindings =
        program.setLayout({{0, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, 1, VK_SHADER_STAGE_FRAGMENT_BIT}});
    VkPipelineLayout layout = program.layout({bindings});
    VkDescriptorSet set = program.set(bindings);
    program.write(set, 0, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, images[0]);
    VkPipeline fill = program.graphics({.fragment = pushedColor,
                                        .layout = layout,
                                        .dynamic = {VK_DYNAMIC_STATE_SCISSOR},
                                        .renderPass = pass});
    VkPipeline swizzle = program.graphics({.fragment = swizzledInput,
                                           .layout = layout,
                                           .samples = VK_SAMPLE_COUNT_4_BIT,
                                           .renderPass = pass,
                                           .subpass = 1});
    const Buffer pixels = program.pixels("pixels");
    const Frame frame = program.captureCommands([&](VkCommandBuffer commands) {
        const VkImageView views[] = {images[0].view, images[1].view, images[2].view};
        const VkRenderPassAttachmentBeginInfo given{VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO,
                                                    nullptr, 3, views};
        const VkClearValue values[3] = {{{{1, 0, 0, 1}}}};
        const VkRenderPassBeginInfo begin{
            VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, &given, pass, framebuffer, wholeArea, 3, values};
        const VkRect2D corner{{1, 2}, {3, 4}};
        vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdBindPipeline(commands, graphicsPoint, fill);
        vkCmdSetScissor(commands, 0, 1, &corner);
        push(commands, layout, 0x10203040U);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdBindPipeline(commands, graphicsPoint, swizzle);
        vkCmdBindDescriptorSets(commands, graphicsPoint, layout, 0, 1, &set, 0, nullptr);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRenderPass(commands);
        copyToBuffer(commands, images[2], pixels);
    });
    expectReplayed(frame, {pixels});
    EXPECT_THAT(frame.commands, Contains(testing::Field(&Command::label, "deferred, subpass 1")));
}

TEST(CapturedPasses, MultiviewDrawsEachLayer) {
    CapturedProgram program;
    const Image image = program.image("eyes", {.layers = 2});
    const VkAttachmentDescription2 description{VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
                                               nullptr,
                                               0,
                                               rgba8,
                                               VK_SAMPLE_COUNT_1_BIT,
                                               clears,
                                               VK_ATTACHMENT_STORE_OP_STORE,
                                               clears,
                                               VK_ATTACHMENT_STORE_OP_STORE,
                                               general,
                                               VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkAttachmentReference2 reference{VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, nullptr, 0, general};
    const VkSubpassDescription2 subpass{
        VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2, nullptr, 0, graphicsPoint, 0b11, 0, nullptr, 1, &reference};
    VkRenderPass pass =
        program.make(vkCreateRenderPass2, vkDestroyRenderPass,
                     {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2, nullptr, 0, 1, &description, 1, &subpass});
    VkFramebuffer framebuffer = program.make(
        vkCreateFramebuffer, vkDestroyFramebuffer,
        {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, 1, &image.view, side, side, 1});
    VkPipeline pipeline = program.graphics({.vertex = R"(#extension GL_EXT_multiview : require
        layout(location = 0) flat out int view;
        void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); view = gl_ViewIndex; })",
                                            .fragment = R"(layout(location = 0) flat in int view;
        layout(location = 0) out vec4 color; void main() { color = vec4(view, 1, 0, 1); })",
                                            .layout = program.layout(),
                                            .renderPass = pass});
    const auto draw = [&](VkCommandBuffer commands) {
        const VkClearValue black{};
        const VkRenderPassBeginInfo begin{
            VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass, framebuffer, wholeArea, 1, &black};
        const VkSubpassBeginInfo contents{VK_STRUCTURE_TYPE_SUBPASS_BEGIN_INFO};
        const VkSubpassEndInfo end{VK_STRUCTURE_TYPE_SUBPASS_END_INFO};
        vkCmdBeginRenderPass2(commands, &begin, &contents);
        vkCmdBindPipeline(commands, graphicsPoint, pipeline);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRenderPass2(commands, &end);
    };
    const Buffer pixels = program.pixels("pixels", 2);
    const auto readBack = [&](VkCommandBuffer commands) {
        changeLayout(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, general);
        copyToBuffer(commands, image, pixels, 2);
    };
    program.run(draw);
    program.run(readBack);
    const bool isLavapipe22 = program.features12.descriptorIndexing == VK_FALSE;
    if (isLavapipe22 && pixels.words.back() != 0xFF00FFFF)
        GTEST_SKIP() << "this lavapipe draws the second view as " << std::hex << pixels.words.back();
    std::ranges::fill(pixels.words, 0);
    expectReplayed(program.capture([&] {
        program.run(draw);
        program.run(readBack);
    }),
                   {pixels});

    // A later capture finds the image in the pass's final layout.
    std::ranges::fill(pixels.words, 0);
    program.run(draw);
    expectReplayed(program.captureCommands(readBack), {pixels});
}

TEST(CapturedDraws, AMultiDrawIsNamedOnlyWhereItsShaderReadsTheDrawsIndex) {
    VkPhysicalDeviceMultiDrawFeaturesEXT features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT,
                                                  nullptr, VK_TRUE};
    CapturedProgram program({"VK_EXT_multi_draw"}, &features);
    const Image image = program.image("image");
    const Buffer pixels = program.pixels("pixels");
    PipelineOptions options{.fragment = pushedColor, .layout = program.layout(), .adds = true};
    const auto capture = [&] {
        VkPipeline pipeline = program.graphics(options);
        return program.captureCommands([&](VkCommandBuffer commands) {
            const VkMultiDrawInfoEXT draws[] = {{0, 3}, {0, 3}};
            beginRendering(commands, {attachment(image, clears)});
            vkCmdBindPipeline(commands, graphicsPoint, pipeline);
            push(commands, options.layout, 0x01020304U);
            program.function<PFN_vkCmdDrawMultiEXT>("vkCmdDrawMultiEXT")(commands, 2, draws, 1, 0,
                                                                         sizeof *draws);
            vkCmdEndRendering(commands);
            copyToBuffer(commands, image, pixels);
        });
    };
    expectReplayed(capture(), {pixels});
    options.vertex = "void main() { gl_Position = vec4(gl_DrawID); }";
    EXPECT_THAT(capture().capture.value().unsupported, ElementsAre(HasSubstr("gl_DrawID")));
}

TEST(CapturedDraws, LavapipeFiltersAsItDidForTheApplication) {
    CapturedProgram program;
    const Image noise =
        program.image("noise", {rgba8, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    const Image image = program.image("image");
    const Buffer pixels = program.pixels("pixels");
    VkDescriptorSetLayout bindings = program.setLayout({{0, texture, 1, anyStage}});
    VkPipelineLayout layout = program.layout({bindings});
    VkDescriptorSet set = program.set(bindings);
    program.write(set, 0, texture, noise,
                  program.make(vkCreateSampler, vkDestroySampler,
                               {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, nullptr, 0, VK_FILTER_LINEAR,
                                VK_FILTER_LINEAR}));
    const auto fill = [&](const Image& target, const std::string& color) {
        VkPipeline pipeline =
            program.graphics({.fragment = "layout(binding = 0) uniform sampler2D noise;"
                                          "layout(location = 0) out vec4 color; void main() { color = " +
                                          color + "; }",
                              .layout = layout});
        program.run([&](VkCommandBuffer commands) {
            beginRendering(commands, {attachment(target, clears)});
            vkCmdBindPipeline(commands, graphicsPoint, pipeline);
            vkCmdBindDescriptorSets(commands, graphicsPoint, layout, 0, 1, &set, 0, nullptr);
            vkCmdDraw(commands, 3, 1, 0, 0);
            vkCmdEndRendering(commands);
        });
    };
    fill(noise, "fract(gl_FragCoord.xyxy * gl_FragCoord.yxxy * 0.37)");
    Frame frame = program.capture([&] {
        fill(image, "texture(noise, gl_FragCoord.xy * 0.0917)");
        program.run([&](VkCommandBuffer commands) { copyToBuffer(commands, image, pixels); });
    });
    const std::vector<uint32_t> seen(pixels.words.begin(), pixels.words.end());
    EXPECT_EQ(replayedWords(sharedGpu(), frame, "pixels"), seen);
    frame.device.name = "another GPU";
    EXPECT_NE(replayedWords(sharedGpu(), frame, "pixels"), seen) << "the precise filter rounds otherwise";
}

TEST(CapturedPasses, SecondariesFromSeveralThreadsRunInASuspendedPass) {
    CapturedProgram program;
    const Image image = program.image("image");
    VkPipelineLayout layout = program.layout();
    VkPipeline pipeline = program.graphics({.fragment = pushedColor, .layout = layout, .adds = true});
    const VkCommandBufferInheritanceRenderingInfo formats{
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        nullptr,
        VK_RENDERING_RESUMING_BIT,
        0,
        1,
        &rgba8,
        {},
        {},
        VK_SAMPLE_COUNT_1_BIT};
    const VkCommandBufferInheritanceInfo inherited{VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
                                                   &formats};
    const auto add = [&](VkCommandBuffer commands, uint32_t word) {
        vkCmdBindPipeline(commands, graphicsPoint, pipeline);
        push(commands, layout, word);
        vkCmdDraw(commands, 3, 1, 0, 0);
    };
    std::vector<VkCommandBuffer> secondaries;
    {
        std::vector<std::jthread> threads;
        for (uint32_t i = 0; i < 4; ++i)
            threads.emplace_back([&, i,
                                  buffer = secondaries.emplace_back(
                                      program.commandBuffer(VK_COMMAND_BUFFER_LEVEL_SECONDARY))] {
                // Only the last recording counts.
                for (uint32_t round = 1; round <= 20; ++round)
                    Program::record(
                        buffer, [&](VkCommandBuffer commands) { add(commands, round << 8 * i); }, &inherited);
            });
    }
    const Buffer pixels = program.pixels("pixels");
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        beginRendering(commands, {attachment(image, clears)}, nullptr, VK_RENDERING_SUSPENDING_BIT);
        add(commands, 0x01020304);
        vkCmdEndRendering(commands);
        beginRendering(commands, {attachment(image, clears)}, nullptr,
                       VK_RENDERING_RESUMING_BIT | VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT);
        vkCmdExecuteCommands(commands, secondaries.size(), secondaries.data());
        vkCmdEndRendering(commands);
        copyToBuffer(commands, image, pixels);
    }),
                   {pixels});
    EXPECT_EQ(pixels.words[0], 0x15161718U);
}

TEST(CapturedPasses, DynamicRenderingReadsItsOwnAttachments) {
    struct {
        uint32_t type = 1000232000;
        void* next = nullptr;
        VkBool32 localRead = VK_FALSE;
    } feature;
    // The validation layer may be older than the extension.
    CapturedProgram program({"VK_KHR_dynamic_rendering_local_read"}, &feature, {captureLayer});
    if (feature.localRead == VK_FALSE)
        GTEST_SKIP() << "this lavapipe has no local read";
    const Image first = program.image("first", {rgba8, inputUsage});
    const Image second = program.image("second");
    VkDescriptorSetLayout bindings =
        program.setLayout({{0, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, 1, VK_SHADER_STAGE_FRAGMENT_BIT}});
    VkPipelineLayout layout = program.layout({bindings});
    VkDescriptorSet set = program.set(bindings);
    program.write(set, 0, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT, first);
    const uint32_t locations[] = {VK_ATTACHMENT_UNUSED, 0};
    layer::newer::RenderingAttachmentLocationInfo remapped{static_cast<VkStructureType>(1000232001), nullptr,
                                                           2, locations};
    VkPipeline swizzle = program.graphics({.fragment = swizzledInput,
                                           .layout = layout,
                                           .colors = {rgba8, rgba8},
                                           .change = [&](VkGraphicsPipelineCreateInfo& info) {
                                               remapped.pNext = std::exchange(info.pNext, &remapped);
                                           }});
    remapped.pNext = nullptr;
    const Buffer pixels = program.pixels("pixels");
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        beginRendering(commands, {attachment(first, clears, {{{1, 1, 0, 1}}}), attachment(second, clears)});
        barrier(commands);
        program.function<layer::newer::PFN_vkCmdSetRenderingAttachmentLocations>(
            "vkCmdSetRenderingAttachmentLocationsKHR")(commands, &remapped);
        vkCmdBindPipeline(commands, graphicsPoint, swizzle);
        vkCmdBindDescriptorSets(commands, graphicsPoint, layout, 0, 1, &set, 0, nullptr);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRendering(commands);
        copyToBuffer(commands, second, pixels);
    }),
                   {pixels});
    EXPECT_EQ(pixels.words[0], 0xFFFFFF00U);
}

TEST(CapturedDraws, FoldsDynamicStateIntoAsFewPipelinesAsDiffer) {
    CapturedProgram program;
    const Image color = program.image("color");
    constexpr VkFormat depthFormat = VK_FORMAT_D32_SFLOAT_S8_UINT;
    const Image depth = program.image("depth", {depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
    VkPipelineLayout layout = program.layout();
    VkPipeline pipeline = program.graphics(
        {.fragment = pushedColor,
         .layout = layout,
         .dynamic = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,
                     VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE, VK_DYNAMIC_STATE_STENCIL_OP,
                     VK_DYNAMIC_STATE_STENCIL_REFERENCE, VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK},
         .depthStencil = depthFormat,
         .testsDepth = true});
    const Buffer pixels = program.pixels("pixels");
    const Frame frame = program.captureCommands([&](VkCommandBuffer commands) {
        const auto depthStencil = attachment(depth, clears, {.depthStencil = {1, 7}});
        beginRendering(commands, {attachment(color, clears)}, &depthStencil);
        vkCmdBindPipeline(commands, graphicsPoint, pipeline);
        vkCmdSetStencilTestEnable(commands, VK_TRUE);
        vkCmdSetStencilOp(commands, VK_STENCIL_FACE_FRONT_AND_BACK, {}, {}, {}, VK_COMPARE_OP_EQUAL);
        vkCmdSetStencilCompareMask(commands, VK_STENCIL_FACE_FRONT_AND_BACK, 0xFF);
        for (uint32_t x = 0; x < side; ++x) {
            const VkViewport column{static_cast<float>(x), 0, 1, side, 0, 1};
            vkCmdSetViewport(commands, 0, 1, &column);
            vkCmdSetCullMode(commands, x == 1 ? VK_CULL_MODE_FRONT_AND_BACK : VK_CULL_MODE_NONE);
            vkCmdSetDepthCompareOp(commands, x == 3 ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS);
            vkCmdSetStencilReference(commands, VK_STENCIL_FACE_FRONT_AND_BACK, x == 5 ? 6 : 7);
            push(commands, layout, x + 1);
            vkCmdDraw(commands, 3, 1, 0, 0);
        }
        const VkClearAttachment red{VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{1, 0, 0, 1}}}};
        const VkClearRect lastRow{{{0, side - 1}, {side, 1}}, 0, 1};
        vkCmdClearAttachments(commands, 1, &red, 1, &lastRow);
        vkCmdEndRendering(commands);
        copyToBuffer(commands, color, pixels);
    });
    expectReplayed(frame, {pixels});
    EXPECT_THAT(pixels.words.first(side), ElementsAre(1, 0, 3, 0, 5, 0, 7, 8));
    EXPECT_EQ(frame.pipelines.size(), 4U);
    EXPECT_EQ(frame.shaders.size(), 2U);
}

TEST(CapturedDraws, TakesCountsIndicesAndStridesFromWhereTheyAreBound) {
    CapturedProgram program;
    const Image image = program.image("image");
    VkPipeline pipeline = program.graphics(
        {.vertex = R"(layout(location = 0) in ivec2 corner; layout(location = 1) in vec4 tint;
            layout(location = 0) flat out vec4 passed; void main() { gl_Position = vec4(corner, 0, 1); passed = tint; })",
         .fragment = "layout(location = 0) flat in vec4 passed; layout(location = 0) out vec4 color; void "
                     "main() { color = passed; }",
         .layout = program.layout(),
         .dynamic = {VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE},
         .bindings = {{0, 8, VK_VERTEX_INPUT_RATE_VERTEX}, {1, 4, VK_VERTEX_INPUT_RATE_INSTANCE}},
         .attributes = {{0, 0, VK_FORMAT_R32G32_SINT}, {1, 1, rgba8}},
         .adds = true});
    const Buffer corners = program.buffer("corners", {9, ~0U, ~0U, 9, 3, ~0U, 9, ~0U, 3, 9});
    const Buffer tints = program.buffer("tints", {0x1, 0x200, 0x30000, 0x4000000});
    const Buffer indices = program.buffer("indices", {9, 0x00020001, 0x00000003});
    const Buffer arguments =
        program.buffer("arguments", {3, 1, 0, 1, /**/ 3, 1, 2, ~0U, 2, /**/ 3, 1, 2, ~0U, 3});
    const Buffer count = program.buffer("count", {0, 1});
    const Buffer pixels = program.pixels("pixels");
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        const VkBuffer buffers[] = {corners.handle, tints.handle};
        const VkDeviceSize offsets[] = {4, 0};
        const VkDeviceSize strides[] = {12, 4};
        beginRendering(commands, {attachment(image, clears)});
        vkCmdBindPipeline(commands, graphicsPoint, pipeline);
        vkCmdBindVertexBuffers2(commands, 0, 2, buffers, offsets, nullptr, strides);
        vkCmdBindIndexBuffer(commands, indices.handle, 4, VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(commands, 3, 1, 0, -1, 0);
        vkCmdDrawIndirect(commands, arguments.handle, 0, 1, 0);
        // Lavapipe 22 ignores the index buffer's offset in an indirect draw.
        vkCmdBindIndexBuffer(commands, indices.handle, 0, VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexedIndirectCount(commands, arguments.handle, 16, count.handle, 4, 2, 20);
        vkCmdEndRendering(commands);
        copyToBuffer(commands, image, pixels);
    }),
                   {pixels});
    EXPECT_EQ(pixels.words[0], 0x030201U);
}

TEST(CapturedDraws, LinksPipelineLibraries) {
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT feature{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT};
    CapturedProgram program({"VK_KHR_pipeline_library", "VK_EXT_graphics_pipeline_library"}, &feature,
                            {captureLayer});
    VkPipelineLayout layout = program.layout();
    std::vector<VkPipeline> libraries;
    for (const VkFlags part : {1, 2, 4, 8}) {
        VkGraphicsPipelineLibraryCreateInfoEXT parts{
            VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, nullptr, part};
        const bool isPreRaster = part == VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
        const bool isFragment = part == VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
        libraries.push_back(program.graphics(
            {.fragment = pushedColor,
             .layout = layout,
             .dynamic = isPreRaster ? std::vector{VK_DYNAMIC_STATE_SCISSOR} : std::vector<VkDynamicState>{},
             .adds = part == VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
             .change = [&](VkGraphicsPipelineCreateInfo& info) {
                 parts.pNext = const_cast<void*>(std::exchange(info.pNext, &parts));
                 info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
                 info.stageCount = isPreRaster || isFragment ? 1 : 0;
                 info.pStages += isFragment ? 1 : 0;
             }}));
    }
    const VkPipelineLibraryCreateInfoKHR linked{VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, nullptr,
                                                4, libraries.data()};
    VkPipeline pipeline =
        program.graphics({.fragment = pushedColor, .change = [&](VkGraphicsPipelineCreateInfo& info) {
                              info = {.sType = info.sType, .pNext = &linked, .layout = layout};
                          }});
    const Image image = program.image("image");
    const Buffer pixels = program.pixels("pixels");
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        const VkRect2D firstPixel{{}, {1, 1}};
        beginRendering(commands, {attachment(image, clears)});
        vkCmdBindPipeline(commands, graphicsPoint, pipeline);
        vkCmdSetScissor(commands, 0, 1, &firstPixel);
        push(commands, layout, 0x21U);
        vkCmdDraw(commands, 3, 2, 0, 0);
        vkCmdEndRendering(commands);
        copyToBuffer(commands, image, pixels);
    }),
                   {pixels});
    EXPECT_THAT(pixels.words.first(2), ElementsAre(0x42, 0));
}

} // namespace
} // namespace reticle::vulkan_test
