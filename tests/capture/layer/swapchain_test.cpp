#include "tests/capture/layer/captured_program.h"

namespace reticle::vulkan_test {
namespace {

// A swapchain of a surface with no window. Each frame fills a square in its corner and keeps the rest.
class Screen {
public:
    explicit Screen(Program& program) : program_(program) {
        const VkHeadlessSurfaceCreateInfoEXT info{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
        check(reinterpret_cast<PFN_vkCreateHeadlessSurfaceEXT>(vkGetInstanceProcAddr(
            program.instance, "vkCreateHeadlessSurfaceEXT"))(program.instance, &info, nullptr, &surface_));
    }
    Screen(const Screen&) = delete;
    ~Screen() {
        vkDeviceWaitIdle(program_.device);
        vkDestroySwapchainKHR(program_.device, swapchain_, nullptr);
        vkDestroySurfaceKHR(program_.instance, surface_, nullptr);
    }

    void resize(uint32_t size) {
        VkSurfaceCapabilitiesKHR limits{};
        check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(program_.physical, surface_, &limits));
        const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                            .surface = surface_,
                                            .minImageCount = limits.minImageCount,
                                            .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
                                            .imageExtent = {size, size},
                                            .imageArrayLayers = 1,
                                            .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                            .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
                                            .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                            .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                            .oldSwapchain = swapchain_};
        check(vkCreateSwapchainKHR(program_.device, &info, nullptr, &swapchain_));
        vkDestroySwapchainKHR(program_.device, info.oldSwapchain, nullptr);
        uint32_t count = 0;
        check(vkGetSwapchainImagesKHR(program_.device, swapchain_, &count, nullptr));
        images_.resize(count);
        check(vkGetSwapchainImagesKHR(program_.device, swapchain_, &count, images_.data()));
        layouts_.assign(count, VK_IMAGE_LAYOUT_UNDEFINED);
    }

    void show(uint32_t word, uint32_t size) {
        const auto semaphore = [&] {
            return program_.make(vkCreateSemaphore, vkDestroySemaphore,
                                 {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
        };
        VkSemaphore acquired = semaphore();
        VkSemaphore drawn = semaphore();
        uint32_t index = 0;
        check(
            vkAcquireNextImageKHR(program_.device, swapchain_, UINT64_MAX, acquired, VK_NULL_HANDLE, &index));
        const Image image{.handle = images_[index], .aspects = VK_IMAGE_ASPECT_COLOR_BIT};
        const Buffer texels = program_.buffer("texels", std::vector<uint32_t>(size * size, word),
                                              VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
        VkCommandBuffer recorded = Program::record(program_.commandBuffer(), [&](VkCommandBuffer commands) {
            changeLayout(commands, image, std::exchange(layouts_[index], VK_IMAGE_LAYOUT_PRESENT_SRC_KHR),
                         general);
            const VkBufferImageCopy region{.imageSubresource = {image.aspects, 0, 0, 1},
                                           .imageExtent = {size, size, 1}};
            vkCmdCopyBufferToImage(commands, texels.handle, image.handle, general, 1, &region);
            changeLayout(commands, image, general, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        });
        const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        const VkSubmitInfo submit{
            VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &acquired, &stage, 1, &recorded, 1, &drawn};
        check(vkQueueSubmit(program_.queue, 1, &submit, VK_NULL_HANDLE));
        const VkPresentInfoKHR present{
            VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &drawn, 1, &swapchain_, &index};
        check(vkQueuePresentKHR(program_.queue, &present));
        check(vkQueueWaitIdle(program_.queue));
    }

private:
    Program& program_;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    std::vector<VkImage> images_;
    std::vector<VkImageLayout> layouts_;
};

TEST(CapturedSwapchain, KeepsWhatAnImageHeldAndFollowsARecreation) {
    if (!Program({}).hasHeadlessSurfaces)
        GTEST_SKIP() << "this lavapipe has no headless surfaces";
    CapturedProgram program({"VK_KHR_swapchain"});
    Screen screen(program);
    screen.resize(2);
    for (int i = 0; i < 16; ++i)
        screen.show(5, 2);
    const Frame frame = program.capture([&] {
        screen.show(6, 1);
        screen.resize(3);
        screen.show(7, 3);
    });
    EXPECT_THAT(frame.capture.value().unsupported, IsEmpty());
    const std::vector<Present> presents = actionsOfKind<Present>(frame);
    const std::vector<uint32_t> expected[] = {{6, 5, 5, 5}, std::vector<uint32_t>(9, 7)};
    ASSERT_EQ(presents.size(), 2U);
    for (size_t i = 0; i < presents.size(); ++i) {
        EXPECT_THAT(presents[i].shown.as<uint32_t>(), testing::ElementsAreArray(expected[i]));
        EXPECT_EQ(replayedWords(sharedGpu(), frame, frame[presents[i].image].label), expected[i]);
    }
}

} // namespace
} // namespace reticle::vulkan_test
