// A picture in OpenGL's memory, for Dear ImGui to draw.
#pragma once

#include <imgui.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace reticle::window {

class ScreenTexture {
public:
    ScreenTexture();
    ScreenTexture(const ScreenTexture&) = delete;
    ScreenTexture& operator=(const ScreenTexture&) = delete;
    ~ScreenTexture();

    void upload(uint32_t width, uint32_t height, std::span<const std::byte> rgba8);
    // Once a pixel covers several of the screen's, it is drawn as a sharp square.
    ImTextureID idAtZoom(float zoom) const;

private:
    unsigned name_ = 0;
};

} // namespace reticle::window
