// The window's colours, fonts and scale.
#pragma once

#include "ui/window/platform/fonts.h"

#include <cmath>
#include <cstdint>

namespace reticle::window {

constexpr ImU32 rgb(uint32_t hex) {
    return IM_COL32(hex >> 16 & 0xFF, hex >> 8 & 0xFF, hex & 0xFF, 0xFF);
}

constexpr ImU32 faded(ImU32 colour, float alpha) {
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

// The dark theme. Colours change while the window is open, so read them from theme() in each frame.
struct Theme {
    bool isLight = false;

    ImU32 ground = rgb(0x101216);
    ImU32 panel = rgb(0x1A1D23);
    ImU32 raised = rgb(0x272B34);
    ImU32 hovered = rgb(0x333945);
    ImU32 border = rgb(0x2A2E38);

    ImU32 text = rgb(0xE2E6EE);
    ImU32 muted = rgb(0x939CAE);
    ImU32 faint = rgb(0x6B7487);

    ImU32 accent = rgb(0x3D85F5);
    ImU32 onAccent = rgb(0xFFFFFF); // Text on the accent.
    ImU32 current = rgb(0x5AD48C);  // Where the invocation stands.
    ImU32 changed = rgb(0xFFC85C);
    ImU32 warning = rgb(0xF0B24A);
    ImU32 error = rgb(0xFF7070);

    ImU32 keyword = rgb(0xF583B7);
    ImU32 type = rgb(0x6FD3E8);
    ImU32 function = rgb(0xB9A2FF);
    ImU32 number = rgb(0xE3CB86);
    ImU32 string = rgb(0xFF9580);
    ImU32 directive = rgb(0xFFA85C);
    ImU32 comment = rgb(0x77849A);
    ImU32 punctuation = rgb(0xAEB6C6);

    Fonts fonts;
    float scale = 1;
};

// Between frames. A new scale loads the fonts again.
void installTheme(float scale, bool isLight = false);
const Theme& theme();

// A length in pixels at the display's scale.
inline float px(float length) {
    return std::round(length * theme().scale);
}

class FontScope {
public:
    explicit FontScope(ImFont* font) { ImGui::PushFont(font); }
    FontScope(const FontScope&) = delete;
    FontScope& operator=(const FontScope&) = delete;
    ~FontScope() { ImGui::PopFont(); }
};

} // namespace reticle::window
