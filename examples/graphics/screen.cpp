#include "examples/graphics/screen.h"

#include "examples/graphics/pinwheel.h"

#include <vulkan/vulkan_xcb.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace example {
namespace {

xcb_atom_t atomNamed(xcb_connection_t* connection, const char* name) {
    xcb_intern_atom_reply_t* reply =
        xcb_intern_atom_reply(connection, xcb_intern_atom(connection, 0, std::strlen(name), name), nullptr);
    const xcb_atom_t atom = reply != nullptr ? reply->atom : 0;
    std::free(reply);
    return atom;
}

VkOffset3D farCorner(VkExtent2D size) {
    return {int32_t(size.width), int32_t(size.height), 1};
}

} // namespace

Screen::Screen(Gpu& gpu) : gpu_(gpu), connection_(xcb_connect(nullptr, nullptr)) {
    if (xcb_connection_has_error(connection_) != 0)
        throw std::runtime_error("there is no X display; try --headless");
    makeWindow();
    const VkXcbSurfaceCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR, .connection = connection_, .window = window_};
    check(vkCreateXcbSurfaceKHR(gpu.instance, &info, nullptr, &surface_), "vkCreateXcbSurfaceKHR");
    acquired_ = gpu.make(vkCreateFence, vkDestroyFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    makeSwapchain();
}

Screen::~Screen() {
    vkDeviceWaitIdle(gpu_.device);
    vkDestroySwapchainKHR(gpu_.device, swapchain_, nullptr);
    vkDestroySurfaceKHR(gpu_.instance, surface_, nullptr);
    xcb_disconnect(connection_);
}

void Screen::makeWindow() {
    const xcb_screen_t* screen = xcb_setup_roots_iterator(xcb_get_setup(connection_)).data;
    const uint32_t events = XCB_EVENT_MASK_KEY_PRESS;
    window_ = xcb_generate_id(connection_);
    xcb_create_window(connection_, XCB_COPY_FROM_PARENT, window_, screen->root, 0, 0, pictureSize.width,
                      pictureSize.height, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual,
                      XCB_CW_EVENT_MASK, &events);
    const char* title = "Pinwheel";
    xcb_change_property(connection_, XCB_PROP_MODE_REPLACE, window_, XCB_ATOM_WM_NAME, XCB_ATOM_STRING, 8,
                        std::strlen(title), title);
    const xcb_atom_t closing = atomNamed(connection_, "WM_DELETE_WINDOW");
    xcb_change_property(connection_, XCB_PROP_MODE_REPLACE, window_, atomNamed(connection_, "WM_PROTOCOLS"),
                        XCB_ATOM_ATOM, 32, 1, &closing);
    xcb_map_window(connection_, window_);
    xcb_flush(connection_);
}

void Screen::makeSwapchain() {
    VkSurfaceCapabilitiesKHR abilities;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_.physical, surface_, &abilities),
          "asking the surface");
    size_ = abilities.currentExtent;
    vkDestroySwapchainKHR(gpu_.device, swapchain_, nullptr);
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface_,
                                        .minImageCount = abilities.minImageCount,
                                        .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
                                        .imageExtent = size_,
                                        .imageArrayLayers = 1,
                                        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                        .preTransform = abilities.currentTransform,
                                        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                        .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    check(vkCreateSwapchainKHR(gpu_.device, &info, nullptr, &swapchain_), "vkCreateSwapchainKHR");
    uint32_t count = 0;
    vkGetSwapchainImagesKHR(gpu_.device, swapchain_, &count, nullptr);
    images_.resize(count);
    vkGetSwapchainImagesKHR(gpu_.device, swapchain_, &count, images_.data());
}

bool Screen::takeEvents() {
    constexpr xcb_keycode_t escape = 9;
    bool isOpen = true;
    while (xcb_generic_event_t* event = xcb_poll_for_event(connection_)) {
        const int kind = event->response_type & 0x7F;
        const xcb_keycode_t key =
            kind == XCB_KEY_PRESS ? reinterpret_cast<xcb_key_press_event_t*>(event)->detail : 0;
        if (key != 0)
            std::fprintf(stderr, "key %d\n", key);
        isOpen = isOpen && key != escape && kind != XCB_CLIENT_MESSAGE;
        std::free(event);
    }
    return isOpen && xcb_connection_has_error(connection_) == 0;
}

void Screen::present(VkImage picture) {
    uint32_t index = 0;
    VkResult result = VK_SUCCESS;
    while ((result = vkAcquireNextImageKHR(gpu_.device, swapchain_, UINT64_MAX, VK_NULL_HANDLE, acquired_,
                                           &index)) == VK_ERROR_OUT_OF_DATE_KHR)
        makeSwapchain();
    check(result, "vkAcquireNextImageKHR");
    check(vkWaitForFences(gpu_.device, 1, &acquired_, VK_TRUE, UINT64_MAX), "vkWaitForFences");
    vkResetFences(gpu_.device, 1, &acquired_);

    gpu_.submit("Show", [&](VkCommandBuffer commands) {
        const VkImageBlit whole{
            wholePicture, {{}, farCorner(pictureSize)}, wholePicture, {{}, farCorner(size_)}};
        changeLayout(commands, images_[index], VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vkCmdBlitImage(commands, picture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, images_[index],
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &whole, VK_FILTER_NEAREST);
        changeLayout(commands, images_[index], VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                     VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    });
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_,
                                .pImageIndices = &index};
    result = vkQueuePresentKHR(gpu_.queue, &info);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR)
        makeSwapchain();
    else
        check(result, "vkQueuePresentKHR");
}

} // namespace example
