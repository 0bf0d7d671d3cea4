// The actions of the editor. EditingAids does those that only bring the source into view here.
#include "ui/window/code/code_keys.h"
#include "ui/window/shell/actions.h"

namespace reticle::window {
namespace {

bool hasDocument(const Scene& scene) {
    return scene.workspace.documents().current() != nullptr;
}

bool hasEdits(const Scene& scene) {
    return hasDocument(scene) && scene.workspace.documents().current()->modified();
}

void focusSource(Scene& scene) {
    scene.workspace.selection.view = View::Source;
    scene.focus = Focus::Source;
}

// For a key that the text takes itself, so that the menu and the palette can press it.
template <int Key, int Modifiers>
Action textKeyAction(const char* name) {
    const auto press = [](Scene& scene) {
        Document& document = *scene.workspace.documents().current();
        focusSource(scene);
        applyKeys({.key = KeyPress{Key, Modifiers}}, document.editor, document.readOnly());
    };
    return {.menu = "Edit",
            .name = name,
            .keys = {Key, Modifiers},
            .run = press,
            .enabled = hasDocument,
            .keysAreThePanels = true};
}

template <int Step>
void showNeighbouringFile(Scene& scene) {
    Documents& documents = scene.workspace.documents();
    std::list<Document>& all = documents.all();
    const auto shown = std::ranges::find(all, documents.current(), [](Document& each) { return &each; });
    const auto count = static_cast<ptrdiff_t>(all.size());
    documents.show(*std::next(all.begin(), (std::distance(all.begin(), shown) + count + Step) % count));
    focusSource(scene);
}

void revertFile(Scene& scene) {
    scene.workspace.documents().current()->revert();
    focusSource(scene);
}

} // namespace

std::span<const Action> editorActions() {
    constexpr int ctrl = GLFW_MOD_CONTROL;
    constexpr int shift = GLFW_MOD_SHIFT;
    static const Action table[] = {
        textKeyAction<GLFW_KEY_Z, ctrl>("Undo"),
        textKeyAction<GLFW_KEY_Z, ctrl | shift>("Redo"),
        textKeyAction<GLFW_KEY_X, ctrl>("Cut"),
        textKeyAction<GLFW_KEY_C, ctrl>("Copy"),
        textKeyAction<GLFW_KEY_V, ctrl>("Paste"),
        textKeyAction<GLFW_KEY_A, ctrl>("Select All"),
        textKeyAction<GLFW_KEY_SLASH, ctrl>("Toggle Comment"),
        textKeyAction<GLFW_KEY_D, ctrl>("Duplicate Lines"),
        textKeyAction<GLFW_KEY_K, ctrl | shift>("Delete Lines"),
        textKeyAction<GLFW_KEY_UP, GLFW_MOD_ALT>("Move Lines Up"),
        textKeyAction<GLFW_KEY_DOWN, GLFW_MOD_ALT>("Move Lines Down"),
        {"Edit", "Complete Name", {GLFW_KEY_SPACE, ctrl}, focusSource, hasDocument},
        {"Edit", "Find", {GLFW_KEY_F, ctrl}, focusSource, hasDocument},
        {"Edit", "Find and Replace", {GLFW_KEY_H, ctrl}, focusSource, hasDocument},
        {"Edit", "Find Next", {GLFW_KEY_F3}, focusSource, hasDocument},
        {"Edit", "Find Previous", {GLFW_KEY_F3, shift}, focusSource, hasDocument},
        {"Go", "Go to Line", {GLFW_KEY_G, ctrl}, focusSource, hasDocument},
        {"Go", "Go to Definition", {GLFW_KEY_F12}, focusSource, hasDocument},
        {"Go", "Go to Matching Bracket", {GLFW_KEY_M, ctrl}, focusSource, hasDocument},
        {"Go", "Go to Next Problem", {GLFW_KEY_F8}, focusSource, hasDocument},
        {"Go", "Go Back", {GLFW_KEY_LEFT, GLFW_MOD_ALT}, focusSource, hasDocument},
        {"Go", "Next File", {GLFW_KEY_TAB, ctrl}, showNeighbouringFile<1>, hasDocument},
        {"Go", "Previous File", {GLFW_KEY_TAB, ctrl | shift}, showNeighbouringFile<-1>, hasDocument},
        {"File", "Revert File", {}, revertFile, hasEdits},
    };
    return table;
}

} // namespace reticle::window
