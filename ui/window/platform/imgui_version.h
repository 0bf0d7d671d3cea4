// All that differs between Dear ImGui 1.86 and 1.92.
#pragma once

#include "ui/window/platform/input.h"

#include <imgui.h>

namespace reticle::window {

void configureInput();
void feedKey(GLFWwindow* window, int key, int action);
// After the back end's NewFrame, whose own reading of the mouse it overrides.
void feedPointer(const PointerState& pointer);

// Between frames, before others are loaded.
void forgetFonts();

// Before rendering: a texture whose own filter is GL_NEAREST gets no other from the back end.
void keepPixelsSharp(ImDrawData& data);
ImTextureID textureIdOf(unsigned glName);
void strokePath(ImDrawList& list, ImU32 colour, float thickness);
void strokeRectangle(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 colour, float rounding, float thickness);

} // namespace reticle::window
