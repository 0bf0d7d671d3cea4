// An X11 window that shows the picture.
#pragma once

#include "examples/common/gpu.h"

#include <xcb/xcb.h>

namespace example {

class Screen {
public:
    explicit Screen(Gpu& gpu);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    // Prints the keys that were pressed. False once Escape is, or the window is closed.
    bool takeEvents();
    void present(VkImage picture);

private:
    void makeWindow();
    void makeSwapchain();

    Gpu& gpu_;
    xcb_connection_t* connection_;
    xcb_window_t window_ = 0;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    VkExtent2D size_{};
    std::vector<VkImage> images_;
    VkFence acquired_ = VK_NULL_HANDLE;
};

} // namespace example
