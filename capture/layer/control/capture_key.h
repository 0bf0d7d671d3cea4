// The key that captures, in the program's own X11 windows. It is read from XInput's raw events on a
// connection of its own, so the program gets exactly the events that it would without the layer.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

namespace reticle::layer {

// Its thread never ends, so it is never destroyed.
class CaptureKey {
public:
    explicit CaptureKey(std::function<void()> pressed) : pressed_(std::move(pressed)) {}

    // Does nothing where there is no libxcb or no X server.
    void watch(uint32_t window);

private:
    void run(uint32_t keysym);

    std::function<void()> pressed_;
    std::mutex mutex_;
    std::vector<uint32_t> windows_;
};

} // namespace reticle::layer
