#include "ui/window/shell/actions.h"

#include "ui/window/model/playback.h"
#include "ui/window/panels/common_parts.h"

#include <utility>

namespace reticle::window {
namespace {

constexpr int ctrlKey = GLFW_MOD_CONTROL;
constexpr int shiftKey = GLFW_MOD_SHIFT;

template <Motion Way>
void moveBy(Scene& scene) {
    scene.workspace.move(Way);
}

bool isMovable(const Scene& scene) {
    return scene.workspace.canMove();
}

bool isDebugging(const Scene& scene) {
    return scene.snapshot().inspection != nullptr;
}

bool canContinueOrStart(const Scene& scene) {
    return isMovable(scene) ||
           (scene.workspace.aim && scene.snapshot().source && !scene.snapshot().outdated());
}

void continueOrStart(Scene& scene) {
    if (isDebugging(scene))
        scene.workspace.move(Motion::Continue);
    else
        startDebugging(scene, *scene.workspace.aim);
}

void toggleBreakpointAtCursor(Scene& scene) {
    if (const Document* document = scene.workspace.documents().current()) {
        const TextEditor& editor = document->editor;
        scene.workspace.marks().toggle(document->name(),
                                       editor.buffer().rowOf(editor.caret().position()) + 1);
    }
}

bool isAnimated(const Scene& scene) {
    return scene.snapshot().source && scene.snapshot().source->animated;
}

void stepFrame(Scene& scene) {
    scene.workspace.pause();
    scene.workspace.playback().step();
}

// Those on the toolbar come first. A menu lists its actions in this order.
const Action actionTable[] = {
    {"Debug",
     "Run Back",
     {GLFW_KEY_F5, ctrlKey},
     moveBy<Motion::ReverseContinue>,
     isMovable,
     Icon::ReverseContinue,
     true},
    {"Debug",
     "Step Back Out",
     {GLFW_KEY_F11, ctrlKey | shiftKey},
     moveBy<Motion::ReverseFinish>,
     isMovable,
     Icon::ReverseOut},
    {"Debug",
     "Step Back Into",
     {GLFW_KEY_F11, ctrlKey},
     moveBy<Motion::ReverseStep>,
     isMovable,
     Icon::ReverseInto},
    {"Debug",
     "Step Back Over",
     {GLFW_KEY_F10, ctrlKey},
     moveBy<Motion::ReverseNext>,
     isMovable,
     Icon::ReverseOver},
    {"Debug", "Step Over", {GLFW_KEY_F10}, moveBy<Motion::Next>, isMovable, Icon::StepOver, true},
    {"Debug", "Step Into", {GLFW_KEY_F11}, moveBy<Motion::Step>, isMovable, Icon::StepInto},
    {"Debug", "Step Out", {GLFW_KEY_F11, shiftKey}, moveBy<Motion::Finish>, isMovable, Icon::StepOut},
    {"Debug", "Continue", {GLFW_KEY_F5}, continueOrStart, canContinueOrStart, Icon::Continue},
    {"Debug",
     "Stop Debugging",
     {GLFW_KEY_F5, shiftKey},
     [](Scene& scene) { scene.workspace.leave(); },
     isDebugging,
     Icon::Stop,
     true},
    {"Debug", "Toggle Breakpoint", {GLFW_KEY_F9}, toggleBreakpointAtCursor},

    {"Picture",
     "Play or Pause",
     {GLFW_KEY_F7},
     [](Scene& scene) { scene.workspace.togglePlaying(); },
     isAnimated},
    {"Picture", "Next Frame", {GLFW_KEY_F6}, stepFrame, isAnimated},
    {"Picture",
     "Reset Time and Buffers",
     {GLFW_KEY_F7, shiftKey},
     [](Scene& scene) { scene.workspace.playback().reset(); },
     isAnimated},
    {"Picture", "Fit Picture"},
    {"Picture", "Actual Size"},
    {"Picture", "Zoom to Pixels"},
};

const Action* actionForKeys(KeyPress press, const Scene* scene) {
    // Desktops take one or the other with the function keys, so Alt does as well as Ctrl.
    if (press.key >= GLFW_KEY_F1 && press.key <= GLFW_KEY_F12 && (press.modifiers & GLFW_MOD_ALT) != 0)
        press.modifiers = (press.modifiers & shiftKey) | ctrlKey;
    // Other editors' keys for the same things. In the source, Ctrl+Space completes a name.
    if (press == KeyPress{GLFW_KEY_F1} || press == KeyPress{GLFW_KEY_P, ctrlKey | shiftKey})
        press = {GLFW_KEY_P, ctrlKey};
    if (press == KeyPress{GLFW_KEY_EQUAL, ctrlKey | shiftKey} || press == KeyPress{GLFW_KEY_KP_ADD, ctrlKey})
        press = {GLFW_KEY_EQUAL, ctrlKey};
    if (press == KeyPress{GLFW_KEY_SPACE, ctrlKey} && scene != nullptr && scene->focus != Focus::Source)
        press = {GLFW_KEY_F7};
    for (const Action& action : actions()) {
        if (action.keys == press && !action.keysAreThePanels)
            return &action;
    }
    return nullptr;
}

} // namespace

std::span<const Action> actions() {
    static const std::vector<Action> all = [] {
        std::vector<Action> joined(std::begin(actionTable), std::end(actionTable));
        for (const std::span<const Action> more : {shellActions(), editorActions(), valueActions()})
            joined.insert(joined.end(), more.begin(), more.end());
        return joined;
    }();
    return all;
}

std::string keysText(const KeyPress& keys) {
    static const std::map<int, const char*> names{
        {GLFW_KEY_SPACE, "Space"},   {GLFW_KEY_ENTER, "Enter"},        {GLFW_KEY_ESCAPE, "Esc"},
        {GLFW_KEY_TAB, "Tab"},       {GLFW_KEY_LEFT, "Left"},          {GLFW_KEY_RIGHT, "Right"},
        {GLFW_KEY_UP, "Up"},         {GLFW_KEY_DOWN, "Down"},          {GLFW_KEY_HOME, "Home"},
        {GLFW_KEY_END, "End"},       {GLFW_KEY_PAGE_UP, "PageUp"},     {GLFW_KEY_PAGE_DOWN, "PageDown"},
        {GLFW_KEY_DELETE, "Delete"}, {GLFW_KEY_BACKSPACE, "Backspace"}};
    if (keys.key == 0)
        return "";
    const std::string name = names.contains(keys.key)  ? names.at(keys.key)
                             : keys.key >= GLFW_KEY_F1 ? fmt::format("F{}", keys.key - GLFW_KEY_F1 + 1)
                                                       : std::string(1, static_cast<char>(keys.key));
    return fmt::format("{}{}{}{}", (keys.modifiers & ctrlKey) != 0 ? "Ctrl+" : "",
                       (keys.modifiers & GLFW_MOD_ALT) != 0 ? "Alt+" : "",
                       (keys.modifiers & shiftKey) != 0 ? "Shift+" : "", name);
}

bool canRun(const Action& action, const Scene* scene) {
    return scene != nullptr ? action.enabled(*scene) : !action.needsSource;
}

std::string_view runChosenAction(const Keystrokes& keys, ShellRequests& requests, Scene* scene) {
    const Action* chosen = keys.key ? actionForKeys(*keys.key, scene) : nullptr;
    if (chosen == nullptr) {
        const std::string requested = std::exchange(requests.action, "");
        for (const Action& action : actions())
            chosen = action.name == requested ? &action : chosen;
    }
    if (chosen == nullptr || !canRun(*chosen, scene))
        return {};
    if (scene != nullptr) {
        scene->action = chosen->name;
        if (chosen->run != nullptr)
            chosen->run(*scene);
    }
    return chosen->name;
}

} // namespace reticle::window
