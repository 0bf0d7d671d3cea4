// Transfers, the order of submissions, labels, and what cannot be recorded.
#include "tests/capture/layer/captured_program.h"

#include <thread>

namespace reticle::vulkan_test {
namespace {

TEST(CapturedTransfers, ReplaysEachKind) {
    CapturedProgram program;
    const ImageOptions copied{.usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    const Image a = program.image("a", copied);
    const Image b = program.image("b", copied);
    const Image samples =
        program.image("samples", {copied.format, copied.usage | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                  VK_SAMPLE_COUNT_4_BIT});
    const Buffer source =
        program.buffer("source", counting(128, 0x01020300), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    const Buffer pixels = program.pixels("pixels");
    const Buffer words = program.buffer("words", counting(8));
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        const VkImageSubresourceLayers part{a.aspects, 0, 0, 1};
        const VkImageSubresourceRange all{a.aspects, 0, VK_REMAINING_MIP_LEVELS, 0,
                                          VK_REMAINING_ARRAY_LAYERS};
        const VkClearColorValue green{{0, 1, 0, 1}};
        const VkClearColorValue blue{{0, 0, 1, 1}};
        const uint32_t update[] = {70, 80};
        vkCmdClearColorImage(commands, b.handle, general, &green, 1, &all);
        vkCmdClearColorImage(commands, samples.handle, general, &blue, 1, &all);
        vkCmdUpdateBuffer(commands, source.handle, 16, sizeof update, update);
        vkCmdFillBuffer(commands, words.handle, 20, VK_WHOLE_SIZE, 0xABCD);
        barrier(commands);
        const VkBufferCopy2 range{VK_STRUCTURE_TYPE_BUFFER_COPY_2, nullptr, 12, 4, 12};
        const VkCopyBufferInfo2 bufferCopy{
            VK_STRUCTURE_TYPE_COPY_BUFFER_INFO_2, nullptr, source.handle, words.handle, 1, &range};
        vkCmdCopyBuffer2(commands, &bufferCopy);
        const VkBufferImageCopy2 rows{
            VK_STRUCTURE_TYPE_BUFFER_IMAGE_COPY_2, nullptr, 8, 10, 0, part, {}, {side, side, 1}};
        const VkCopyBufferToImageInfo2 upload{VK_STRUCTURE_TYPE_COPY_BUFFER_TO_IMAGE_INFO_2,
                                              nullptr,
                                              source.handle,
                                              a.handle,
                                              general,
                                              1,
                                              &rows};
        vkCmdCopyBufferToImage2(commands, &upload);
        barrier(commands);
        const VkImageCopy corner{part, {1, 0, 0}, part, {0, 0, 0}, {3, 3, 1}};
        vkCmdCopyImage(commands, a.handle, general, b.handle, general, 1, &corner);
        const VkImageBlit2 mirrored{VK_STRUCTURE_TYPE_IMAGE_BLIT_2, nullptr, part,
                                    {{2, 0, 0}, {0, 2, 1}},         part,    {{4, 4, 0}, {8, 8, 1}}};
        const VkBlitImageInfo2 blit{VK_STRUCTURE_TYPE_BLIT_IMAGE_INFO_2,
                                    nullptr,
                                    a.handle,
                                    general,
                                    b.handle,
                                    general,
                                    1,
                                    &mirrored,
                                    VK_FILTER_NEAREST};
        vkCmdBlitImage2(commands, &blit);
        const VkImageResolve square{part, {0, 5, 0}, part, {0, 5, 0}, {2, 2, 1}};
        vkCmdResolveImage(commands, samples.handle, general, b.handle, general, 1, &square);
        copyToBuffer(commands, b, pixels);
    }),
                   {pixels, words});
}

TEST(CapturedTransfers, KeepsTheQueryResultsThatTheDeviceWrote) {
    CapturedProgram program;
    const Buffer results = program.buffer("results", {9, 9, 9});
    const Buffer target = program.buffer("target", counting(5));
    const Buffer groups = program.buffer("groups", {5, 1, 1});
    const Kernel kernel(program, "target[i] = 1;", target, target);
    VkQueryPool pool =
        program.make(vkCreateQueryPool, vkDestroyQueryPool,
                     {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0, VK_QUERY_TYPE_PIPELINE_STATISTICS,
                      1, VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT});
    expectReplayed(program.captureCommands([&](VkCommandBuffer commands) {
        vkCmdResetQueryPool(commands, pool, 0, 1);
        vkCmdBeginQuery(commands, pool, 0, 0);
        vkCmdBindPipeline(commands, computePoint, kernel.pipeline);
        vkCmdBindDescriptorSets(commands, computePoint, kernel.layout, 0, 1, &kernel.set, 0, nullptr);
        vkCmdDispatchIndirect(commands, groups.handle, 0);
        vkCmdEndQuery(commands, pool, 0);
        vkCmdCopyQueryPoolResults(commands, pool, 0, 1, results.handle, 4, 4, VK_QUERY_RESULT_WAIT_BIT);
    }),
                   {results, target});
}

VkResult submitWaiting(const Program& program, VkCommandBuffer commands, VkSemaphore semaphore,
                       uint64_t value) {
    const VkSemaphoreSubmitInfo wait{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, semaphore, value,
                                     VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkCommandBufferSubmitInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, commands};
    const VkSubmitInfo2 info{VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &wait, 1, &buffer};
    return vkQueueSubmit2(program.queue, 1, &info, VK_NULL_HANDLE);
}

void signalFromHost(const Program& program, VkSemaphore semaphore, uint64_t value) {
    const VkSemaphoreSignalInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, semaphore, value};
    check(vkSignalSemaphore(program.device, &info));
}

TEST(CapturedOrder, WorkThatWaitsBeforeItsSignalSeesWhatCameBetween) {
    CapturedProgram program;
    const Buffer source = program.buffer("source", counting(4));
    const Buffer target = program.buffer("target", counting(4));
    const Buffer pixels = program.pixels("pixels");
    const Image image =
        program.image("image", {.usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    program.run([&](VkCommandBuffer commands) {
        const VkClearColorValue green{{0, 1, 0, 1}};
        const VkImageSubresourceRange all{image.aspects, 0, 1, 0, 1};
        vkCmdClearColorImage(commands, image.handle, general, &green, 1, &all);
    });
    VkCommandBuffer first =
        Program::record(program.commandBuffer(), Kernel(program, "target[i] += source[i];", source, target));
    VkCommandBuffer second = Program::record(
        program.commandBuffer(), [&](VkCommandBuffer commands) { copyToBuffer(commands, image, pixels); });
    VkSemaphore semaphore = program.timeline();
    const Frame frame = program.capture([&] {
        check(submitWaiting(program, first, semaphore, 1));
        check(submitWaiting(program, second, semaphore, 2));
        const std::jthread signaller([&] {
            source.words[1] = 500;
            signalFromHost(program, semaphore, 1);
            signalFromHost(program, semaphore, 2);
        });
        check(vkQueueWaitIdle(program.queue));
    });
    expectReplayed(frame, {target, pixels});
    EXPECT_EQ(target.words[1], 501U);
    EXPECT_EQ(actionsOfKind<Submit>(frame).at(1).waits.at(0).value, 2U);
}

TEST(CapturedOrder, WorkOnTwoQueuesIsInTheOrderOfItsSemaphores) {
    CapturedProgram program({}, nullptr, {captureLayer, standInLayer, validationLayer});
    VkQueue second = VK_NULL_HANDLE;
    vkGetDeviceQueue(program.device, 0, 1, &second);
    const Buffer target = program.buffer("target", counting(4, 1));
    const auto work = [&](const char* statement) {
        return VkCommandBufferSubmitInfo{
            VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr,
            Program::record(program.commandBuffer(), Kernel(program, statement, target, target))};
    };
    const VkCommandBufferSubmitInfo adds = work("target[i] += 10;");
    const VkCommandBufferSubmitInfo doubles = work("target[i] *= 2;");
    const VkSemaphoreSubmitInfo point{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, program.timeline(), 1,
                                      VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkSubmitInfo2 waiting{VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &point, 1, &adds};
    const VkSubmitInfo2 signalling{
        VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 0, nullptr, 1, &doubles, 1, &point};
    const Frame frame = program.capture([&] {
        check(vkQueueSubmit2(second, 1, &waiting, VK_NULL_HANDLE));
        check(vkQueueSubmit2(program.queue, 1, &signalling, VK_NULL_HANDLE));
        check(vkDeviceWaitIdle(program.device));
    });
    expectReplayed(frame, {target});
    EXPECT_THAT(target.words, ElementsAre(12, 14, 16, 18));
    EXPECT_THAT(actionsOfKind<Submit>(frame),
                ElementsAre(testing::Field(&Submit::queue, 0), testing::Field(&Submit::queue, 1)));
}

TEST(CapturedOrder, WorkMayWaitAcrossTheEdgesOfACapture) {
    CapturedProgram program;
    const Buffer target = program.buffer("target", counting(4, 1));
    const Kernel doubling(program, "target[i] *= 2;", target, target);
    VkSemaphore semaphore = program.timeline();
    check(submitWaiting(program, Program::record(program.commandBuffer(), doubling), semaphore, 1));
    const Frame frame = program.capture([&] {
        check(submitWaiting(program, Program::record(program.commandBuffer(), doubling), semaphore, 2));
        signalFromHost(program, semaphore, 1);
    });
    signalFromHost(program, semaphore, 2);
    check(vkQueueWaitIdle(program.queue));
    EXPECT_THAT(target.words, ElementsAre(4, 8, 12, 16));
    EXPECT_THAT(replayedWords(sharedGpu(), frame, "target"), ElementsAre(2, 4, 6, 8));
    EXPECT_THAT(frame.capture.value().unsupported, ElementsAre(HasSubstr("still waited for a semaphore")));
}

TEST(CapturedOrder, KeepsTheSubmissionThatLosesTheDevice) {
    Program program({captureLayer, standInLayer});
    const Buffer target = program.buffer("target", counting(4, 1));
    VkCommandBuffer commands =
        Program::record(program.commandBuffer(), Kernel(program, "target[i] *= 2;", target, target));
    const Scratch scratch;
    ASSERT_EQ(reticleBeginCapture(RETICLE_TO_FILE, scratch.path("lost.rtrace").c_str()), RETICLE_OK);
    ::setenv("STAND_IN_LOSES_DEVICE", "1", 1);
    submitWaiting(program, commands, program.timeline(), 0);
    ::unsetenv("STAND_IN_LOSES_DEVICE");

    // It is saved before the program can react, as most do by aborting.
    const Frame frame = loadTrace(scratch.path("lost.rtrace"));
    reticleEndCapture();
    EXPECT_TRUE(frame.capture.value().deviceLost);
    EXPECT_THAT(replayedWords(sharedGpu(), frame, "target"), ElementsAre(2, 4, 6, 8));
}

TEST(CapturedCalls, ListsCallsWithLabelsAndLinksThemToCommands) {
    CapturedProgram program;
    const Buffer target = program.buffer("target", counting(4));
    const Kernel kernel(program, "target[i] = 9;", target, target);
    program.label(VK_OBJECT_TYPE_PIPELINE, kernel.pipeline, "caf\xE9");
    const VkDebugUtilsLabelEXT group{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, "physics"};
    const Frame frame = program.captureCommands([&](VkCommandBuffer commands) {
        program.function<PFN_vkCmdBeginDebugUtilsLabelEXT>("vkCmdBeginDebugUtilsLabelEXT")(commands, &group);
        kernel(commands);
        program.function<PFN_vkCmdEndDebugUtilsLabelEXT>("vkCmdEndDebugUtilsLabelEXT")(commands);
    });
    const auto callTo = [&](const std::string& function) {
        const std::vector<ApiCall>& calls = frame.capture.value().calls;
        return calls.at(std::ranges::find(calls, function, &ApiCall::function) - calls.begin());
    };
    const ApiCall dispatch = callTo("vkCmdDispatch");
    EXPECT_EQ(dispatch.arguments, "groupCountX: 4, groupCountY: 1, groupCountZ: 1");
    EXPECT_TRUE(std::holds_alternative<Dispatch>(frame.commands.at(dispatch.command.value()).action));
    EXPECT_EQ(frame.commands.at(dispatch.command.value() - 1).label, "physics");
    EXPECT_EQ(callTo("vkCmdBindPipeline").arguments, "pipeline: café");
    EXPECT_EQ(callTo("vkCmdBindPipeline").command, dispatch.command);
    EXPECT_THAT(frame.device.name, HasSubstr("llvmpipe"));
    EXPECT_THAT(frame.device.features, Contains("timelineSemaphore"));
    EXPECT_NE(frame.device.subgroupSize, 0U);
}

TEST(CapturedCalls, HidesWhatItCannotRecordAndNamesWhatItLetsThrough) {
    // Both lavapipes have it, and a frame has no place for it.
    const char* const hidden = "VK_EXT_multisampled_render_to_single_sampled";
    ASSERT_TRUE(Program({}).shows(hidden));
    VkPhysicalDeviceConditionalRenderingFeaturesEXT feature{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CONDITIONAL_RENDERING_FEATURES_EXT};
    CapturedProgram program({"VK_EXT_conditional_rendering"}, &feature);
    EXPECT_FALSE(program.shows(hidden));
    VkPhysicalDeviceMultisampledRenderToSingleSampledFeaturesEXT its{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTISAMPLED_RENDER_TO_SINGLE_SAMPLED_FEATURES_EXT};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &its};
    vkGetPhysicalDeviceFeatures2(program.physical, &features);
    EXPECT_EQ(its.multisampledRenderToSingleSampled, VK_FALSE);

    const Buffer condition = program.buffer("condition", {0}, VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT);
    const Frame frame = program.captureCommands([&](VkCommandBuffer commands) {
        const VkConditionalRenderingBeginInfoEXT info{VK_STRUCTURE_TYPE_CONDITIONAL_RENDERING_BEGIN_INFO_EXT,
                                                      nullptr, condition.handle};
        program.function<PFN_vkCmdBeginConditionalRenderingEXT>("vkCmdBeginConditionalRenderingEXT")(commands,
                                                                                                     &info);
        program.function<PFN_vkCmdEndConditionalRenderingEXT>("vkCmdEndConditionalRenderingEXT")(commands);
    });
    EXPECT_THAT(frame.capture.value().unsupported, ElementsAre(HasSubstr("conditional rendering")));
    EXPECT_THAT(frame.capture.value().calls.at(0).arguments, HasSubstr(hidden));
}

} // namespace
} // namespace reticle::vulkan_test
