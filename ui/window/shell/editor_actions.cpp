// The actions of the editor.
#include "ui/window/shell/actions.h"

namespace reticle::window {

std::span<const Action> editorActions() {
    static const std::vector<Action> table{};
    return table;
}

} // namespace reticle::window
