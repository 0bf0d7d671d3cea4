// The actions of the panels of values and findings.
#include "ui/window/shell/actions.h"

namespace reticle::window {
namespace {

void checkFrame(Scene& scene) {
    scene.workspace.pause();
    scene.workspace.selection.view = View::Source;
    scene.requests.tab = "Findings";
}

} // namespace

std::span<const Action> valueActions() {
    static const std::vector<Action> table{
        {"Debug", "Check Every Invocation", {GLFW_KEY_F8, GLFW_MOD_SHIFT}, checkFrame},
        {"Debug", "Show Calls", {}, [](Scene& scene) { scene.requests.tab = "Calls"; }},
    };
    return table;
}

} // namespace reticle::window
