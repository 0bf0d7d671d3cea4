// Swapchains and their images.
#include "capture/layer/loader/hooks.h"

namespace reticle::layer {
namespace {

void noteSwapchain(Device& device, const VkSwapchainCreateInfoKHR& info, VkImageUsageFlags askedUsage,
                   VkSwapchainKHR handle) {
    auto swapchain = std::make_shared<SwapchainObject>();
    ImageObject& image = swapchain->prototype;
    image.shape = {.format = info.imageFormat,
                   .width = info.imageExtent.width,
                   .height = info.imageExtent.height,
                   .layers = info.imageArrayLayers};
    image.askedUsage = askedUsage;
    image.usage = info.imageUsage;
    image.isCopyable = (info.imageUsage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) != 0 &&
                       (info.flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR) == 0;
    image.isExclusive = info.imageSharingMode == VK_SHARING_MODE_EXCLUSIVE;
    image.isOfSwapchain = true;
    image.isOpaque = info.compositeAlpha == VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
    image.setFirstLayout(VK_IMAGE_LAYOUT_UNDEFINED);
    device.swapchains.add(handle, swapchain);
    device.hasMadeSwapchain = true;
}

VkResult createSwapchain(Device& device, PFN_vkCreateSwapchainKHR next, VkDevice handle,
                         const VkSwapchainCreateInfoKHR* asked, const VkAllocationCallbacks* allocator,
                         VkSwapchainKHR* made) {
    VkSwapchainCreateInfoKHR info = *asked;
    VkSurfaceCapabilitiesKHR surface{};
    if ((info.imageUsage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) == 0 &&
        RETICLE_NEXT(*device.instance, vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(
            device.physical, info.surface, &surface) == VK_SUCCESS)
        info.imageUsage |= surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkResult result = next(handle, &info, allocator, made);
    if (result == VK_SUCCESS)
        shielded([&] { noteSwapchain(device, info, asked->imageUsage, *made); });
    return device.checked(result);
}

void noteSwapchainImages(Device& device, VkSwapchainKHR handle, const uint32_t* count,
                         const VkImage* images) {
    if (images == nullptr)
        return;
    const std::shared_ptr<SwapchainObject> swapchain = device.swapchains.require(handle);
    const std::scoped_lock lock(device.mutex);
    for (size_t i = swapchain->images.size(); i < *count; ++i) {
        auto image = std::make_shared<ImageObject>(swapchain->prototype);
        image->handle = images[i];
        image->label = fmt::format("{}_image{}", swapchain->name(), i);
        swapchain->images.push_back(image);
        device.images.add(images[i], image);
    }
}

void forgetSwapchain(Device& device, VkSwapchainKHR handle, const VkAllocationCallbacks*) {
    const std::scoped_lock lock(device.mutex);
    if (const auto swapchain = device.swapchains.remove(handle)) {
        for (const auto& image : swapchain->images) {
            image->isDestroyed = true;
            device.images.remove(image->handle);
        }
    }
}

VkResult noteAcquired(Device& device, VkResult result, VkSwapchainKHR swapchain, VkSemaphore semaphore,
                      const uint32_t* index) {
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        shielded([&] {
            const std::scoped_lock lock(device.mutex);
            ImageObject& image = *device.swapchains.require(swapchain)->images.at(*index);
            image.isAcquired = true;
            image.acquiredWith = semaphore;
        });
    }
    return device.checked(result);
}

} // namespace

void addSwapchainHooks(Hooks& hooks) {
    hooks.instead(RETICLE_VK(vkCreateSwapchainKHR), Calling<createSwapchain>());
    hooks.after(RETICLE_VK(vkGetSwapchainImagesKHR), Calling<noteSwapchainImages>());
    hooks.before(RETICLE_VK(vkDestroySwapchainKHR), Calling<forgetSwapchain>());
    hooks.instead(RETICLE_VK(vkAcquireNextImageKHR),
                  [](Device& device, auto next, VkDevice handle, VkSwapchainKHR swapchain, uint64_t timeout,
                     VkSemaphore semaphore, VkFence fence, uint32_t* index) {
                      const VkResult result = next(handle, swapchain, timeout, semaphore, fence, index);
                      return noteAcquired(device, result, swapchain, semaphore, index);
                  });
    hooks.instead(RETICLE_VK(vkAcquireNextImage2KHR),
                  [](Device& device, auto next, VkDevice handle, const auto* info, uint32_t* index) {
                      const VkResult result = next(handle, info, index);
                      return noteAcquired(device, result, info->swapchain, info->semaphore, index);
                  });
}

} // namespace reticle::layer
