#include "ui/window/shell/actions.h"

#include "ui/window/panels/common_parts.h"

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

const Action actionTable[] = {
    {"Run Back",
     "Ctrl+F5",
     {GLFW_KEY_F5, ctrlKey},
     moveBy<Motion::ReverseContinue>,
     isMovable,
     Icon::ReverseContinue,
     true},
    {"Step Back Out",
     "Ctrl+Shift+F11",
     {GLFW_KEY_F11, ctrlKey | shiftKey},
     moveBy<Motion::ReverseFinish>,
     isMovable,
     Icon::ReverseOut},
    {"Step Back Into",
     "Ctrl+F11",
     {GLFW_KEY_F11, ctrlKey},
     moveBy<Motion::ReverseStep>,
     isMovable,
     Icon::ReverseInto},
    {"Step Back Over",
     "Ctrl+F10",
     {GLFW_KEY_F10, ctrlKey},
     moveBy<Motion::ReverseNext>,
     isMovable,
     Icon::ReverseOver},
    {"Step Over", "F10", {GLFW_KEY_F10}, moveBy<Motion::Next>, isMovable, Icon::StepOver, true},
    {"Step Into", "F11", {GLFW_KEY_F11}, moveBy<Motion::Step>, isMovable, Icon::StepInto},
    {"Step Out", "Shift+F11", {GLFW_KEY_F11, shiftKey}, moveBy<Motion::Finish>, isMovable, Icon::StepOut},
    {"Continue", "F5", {GLFW_KEY_F5}, continueOrStart, canContinueOrStart, Icon::Continue},
    {"Stop Debugging",
     "Shift+F5",
     {GLFW_KEY_F5, shiftKey},
     [](Scene& scene) { scene.workspace.leave(); },
     isDebugging,
     Icon::Stop,
     true},
    {"Toggle Breakpoint", "F9", {GLFW_KEY_F9}, toggleBreakpointAtCursor},
    {"Save", "Ctrl+S", {GLFW_KEY_S, ctrlKey}, [](Scene& scene) { scene.workspace.saveAll(); }},
    {"Reload", "Ctrl+R", {GLFW_KEY_R, ctrlKey}, [](Scene& scene) { scene.workspace.reload(); }},
    {"Play or Pause",
     "Ctrl+Space",
     {GLFW_KEY_SPACE, ctrlKey},
     [](Scene& scene) { scene.workspace.togglePlaying(); }},
};

} // namespace

std::span<const Action> actions() {
    return actionTable;
}

void runPressedAction(Scene& scene) {
    if (!scene.keys.key)
        return;
    KeyPress press = *scene.keys.key;
    // Desktops take one or the other with the function keys, so Alt does as well as Ctrl.
    if (press.key >= GLFW_KEY_F1 && press.key <= GLFW_KEY_F12 && (press.modifiers & GLFW_MOD_ALT) != 0)
        press.modifiers = (press.modifiers & shiftKey) | ctrlKey;
    for (const Action& action : actionTable) {
        if (action.keys == press && action.enabled(scene))
            action.run(scene);
    }
}

} // namespace reticle::window
