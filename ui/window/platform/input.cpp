#include "ui/window/platform/input.h"

#include "ui/window/platform/imgui_version.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <cctype>

namespace reticle::window {
namespace {

constexpr int knownModifiers = GLFW_MOD_SHIFT | GLFW_MOD_CONTROL | GLFW_MOD_ALT;

bool isPrintable(int key) {
    return key <= GLFW_KEY_WORLD_2 || (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_ADD);
}

int modifierOf(int key) {
    switch (key) {
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return GLFW_MOD_SHIFT;
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return GLFW_MOD_CONTROL;
    case GLFW_KEY_LEFT_ALT: return GLFW_MOD_ALT;
    default: return 0;
    }
}

// GLFW names keys by their place on a US keyboard, but Ctrl+Z belongs to the key marked Z.
int asMarked(int key) {
    const char* name = key >= GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2 ? glfwGetKeyName(key, 0) : nullptr;
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? std::toupper(name[0]) : key;
}

} // namespace

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
    using Kind = Event::Kind;
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int modifiers) {
        // X11 reports the modifiers as they were before the event.
        modifiers = action == GLFW_RELEASE ? modifiers & ~modifierOf(key) : modifiers | modifierOf(key);
        push(from, {Kind::Key, asMarked(key), action, modifiers & knownModifiers});
    });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned character) {
        push(from, {Kind::Character, static_cast<int>(character)});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
            push(from, {Kind::Button, button, action, modifiers & knownModifiers});
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
        push(from, {.kind = Kind::Move, .x = x, .y = y});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int entered) {
        if (entered == 0)
            push(from, {Kind::Leave});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
        push(from, {.kind = Kind::Scroll, .x = x, .y = y});
    });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        static_cast<InputQueue*>(glfwGetWindowUserPointer(from))->dropped_.assign(paths, paths + count);
        push(from, {Kind::Drop});
    });
}

void InputQueue::push(GLFWwindow* window, const Event& event) {
    static_cast<InputQueue*>(glfwGetWindowUserPointer(window))->events_.push_back(event);
}

bool InputQueue::needsOwnFrame(const Event& event) {
    if (event.kind != Event::Kind::Key)
        return event.kind == Event::Kind::Button;
    const bool makesText = isPrintable(event.code) || modifierOf(event.code) == GLFW_MOD_SHIFT;
    return !makesText || (event.modifiers & ~GLFW_MOD_SHIFT) != 0;
}

Keystrokes InputQueue::deal() {
    Keystrokes keystrokes;
    bool hasDragged = false;
    while (!events_.empty()) {
        const Event event = events_.front();
        if (needsOwnFrame(event) && !keystrokes.text.empty())
            break;
        // A drag's last move counts only if a frame sees it with the button still down.
        if (event.kind == Event::Kind::Button && hasDragged)
            break;
        hasDragged |= event.kind == Event::Kind::Move && pointer_.buttons != std::array<bool, 3>{};
        events_.pop_front();
        apply(event, keystrokes);
        if (needsOwnFrame(event))
            break;
    }
    feedPointer(pointer_);
    return keystrokes;
}

void InputQueue::apply(const Event& event, Keystrokes& keystrokes) {
    switch (event.kind) {
    case Event::Kind::Key:
        pointer_.modifiers = event.modifiers;
        feedKey(window_, event.code, event.action);
        if (event.action != GLFW_REPEAT)
            keystrokes.changes.emplace_back(event.code, event.action == GLFW_PRESS);
        if (event.action != GLFW_RELEASE && needsOwnFrame(event))
            keystrokes.key = KeyPress{event.code, event.modifiers};
        break;
    case Event::Kind::Character:
        keystrokes.text += static_cast<char32_t>(event.code);
        ImGui_ImplGlfw_CharCallback(window_, event.code);
        break;
    case Event::Kind::Button:
        pointer_.modifiers = event.modifiers;
        pointer_.buttons[event.code] = event.action == GLFW_PRESS;
        break;
    case Event::Kind::Move:
        pointer_.position = {static_cast<float>(event.x), static_cast<float>(event.y)};
        break;
    case Event::Kind::Leave:
        if (!pointer_.buttons[0])
            pointer_.position.reset();
        break;
    case Event::Kind::Drop: keystrokes.dropped = dropped_; break;
    case Event::Kind::Scroll: ImGui_ImplGlfw_ScrollCallback(window_, event.x, event.y); break;
    }
}

} // namespace reticle::window
