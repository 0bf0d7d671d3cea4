// The actions of the panels of values and findings.
#include "ui/window/shell/actions.h"

namespace reticle::window {

std::span<const Action> valueActions() {
    static const std::vector<Action> table{};
    return table;
}

} // namespace reticle::window
