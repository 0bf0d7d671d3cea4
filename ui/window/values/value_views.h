// What shows the picked invocation's whole run.
#pragma once

#include "ui/window/panels/source_overlay.h"
#include "ui/window/widgets/value_tree.h"

namespace reticle::window {

// The values beside the lines, and the scrubber.
std::unique_ptr<SourceOverlay> makeValuesOverlay();
std::unique_ptr<Panel> makeValuePanel();
std::unique_ptr<Panel> makeCallsPanel();

// Gives the rows their pictures, and adds to their menus what opens the Value panel.
void offerInsights(Scene& scene, ValueTree& tree);

} // namespace reticle::window
