// Mouse and keyboard events, dealt out to frames so that none is lost or reordered however slowly the frames
// come. Dear ImGui 1.86 would see only the state at each frame's start.
#pragma once

#include <GLFW/glfw3.h>

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace reticle::window {

struct KeyPress {
    int key = 0;       // GLFW's code. For a letter, the one printed on the key.
    int modifiers = 0; // GLFW_MOD_SHIFT, GLFW_MOD_CONTROL and GLFW_MOD_ALT.

    bool operator==(const KeyPress&) const = default;
};

// What one frame gets: some text, or one key that is not text.
struct Keystrokes {
    std::u32string text;
    std::optional<KeyPress> key;
    std::vector<std::pair<int, bool>> changes; // Every key that went down (true) or up, in order.
    std::vector<std::string> dropped;          // The paths of files that were dropped on the window.
};

struct PointerState {
    std::optional<std::array<float, 2>> position;
    std::array<bool, 3> buttons{};
    int modifiers = 0;
};

class InputQueue {
public:
    explicit InputQueue(GLFWwindow* window);
    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;

    bool empty() const { return events_.empty(); }
    // Hands the next frame's events to Dear ImGui too.
    Keystrokes deal();

private:
    struct Event {
        enum class Kind { Key, Character, Button, Move, Leave, Scroll, Drop };
        Kind kind = Kind::Key;
        int code = 0;
        int action = 0;
        int modifiers = 0;
        double x = 0;
        double y = 0;
    };

    static void push(GLFWwindow* window, const Event& event);
    static bool needsOwnFrame(const Event& event);
    void apply(const Event& event, Keystrokes& keystrokes);

    GLFWwindow* window_;
    std::deque<Event> events_;
    std::vector<std::string> dropped_;
    PointerState pointer_;
};

} // namespace reticle::window
