#include "ui/window/platform/imgui_version.h"

#include <GL/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdint>

namespace reticle::window {

#if IMGUI_VERSION_NUM >= 18900

void configureInput() {
    // InputQueue has spread the events over frames already, and an idle window draws no frames to blink in.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
}

void feedKey(GLFWwindow* window, int key, int action) {
    ImGui_ImplGlfw_KeyCallback(window, key, glfwGetKeyScancode(key), action, 0);
}

void feedPointer(const PointerState& pointer) {
    ImGuiIO& io = ImGui::GetIO();
    const auto [x, y] = pointer.position.value_or(std::array{-FLT_MAX, -FLT_MAX});
    io.AddMousePosEvent(x, y);
    for (int button = 0; button < 3; ++button)
        io.AddMouseButtonEvent(button, pointer.buttons[button]);
    io.AddKeyEvent(ImGuiMod_Shift, (pointer.modifiers & GLFW_MOD_SHIFT) != 0);
    io.AddKeyEvent(ImGuiMod_Ctrl, (pointer.modifiers & GLFW_MOD_CONTROL) != 0);
    io.AddKeyEvent(ImGuiMod_Alt, (pointer.modifiers & GLFW_MOD_ALT) != 0);
}

#else

void configureInput() {
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
}

void feedKey(GLFWwindow* window, int key, int action) {
    ImGui_ImplGlfw_KeyCallback(window, key, 0, action, 0);
}

void feedPointer(const PointerState& pointer) {
    ImGuiIO& io = ImGui::GetIO();
    const auto [x, y] = pointer.position.value_or(std::array{-FLT_MAX, -FLT_MAX});
    io.MousePos = {x, y};
    for (int button = 0; button < 3; ++button)
        io.MouseDown[button] = pointer.buttons[button];
    io.KeyShift = (pointer.modifiers & GLFW_MOD_SHIFT) != 0;
    io.KeyCtrl = (pointer.modifiers & GLFW_MOD_CONTROL) != 0;
    io.KeyAlt = (pointer.modifiers & GLFW_MOD_ALT) != 0;
}

#endif

void forgetFonts() {
    if (ImGui::GetIO().Fonts->Fonts.empty())
        return;
    ImGui::GetIO().Fonts->Clear();
#if IMGUI_VERSION_NUM < 19200
    // The next frame makes them again, with the new fonts' texture.
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
#endif
}

void keepPixelsSharp([[maybe_unused]] ImDrawData& data) {
#if IMGUI_VERSION_NUM >= 19280
    const auto isSharp = [](const ImDrawCmd& command) {
        if (command.UserCallback != nullptr || command.TexRef._TexData != nullptr)
            return false;
        GLint filter = 0;
        glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(command.GetTexID()));
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, &filter);
        return filter == GL_NEAREST;
    };
    ImDrawCmd nearest;
    nearest.UserCallback = ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest;
    ImDrawCmd linear;
    linear.UserCallback = ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear;
    for (ImDrawList* list : data.CmdLists) {
        for (int i = list->CmdBuffer.Size - 1; i >= 0; --i) {
            if (isSharp(list->CmdBuffer[i])) {
                list->CmdBuffer.insert(list->CmdBuffer.begin() + i + 1, linear);
                list->CmdBuffer.insert(list->CmdBuffer.begin() + i, nearest);
            }
        }
    }
#endif
}

ImTextureID textureIdOf(unsigned glName) {
#if IMGUI_VERSION_NUM >= 19140
    return glName;
#else
    return reinterpret_cast<ImTextureID>(uintptr_t{glName}); // NOLINT(performance-no-int-to-ptr)
#endif
}

void strokePath(ImDrawList& list, ImU32 colour, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    list.PathStroke(colour, thickness);
#else
    list.PathStroke(colour, 0, thickness);
#endif
}

void strokeRectangle(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 colour, float rounding,
                     float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    list.AddRect(min, max, colour, rounding, thickness);
#else
    list.AddRect(min, max, colour, rounding, 0, thickness);
#endif
}

} // namespace reticle::window
