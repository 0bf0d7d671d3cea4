// What the checker finds in every invocation of the frame. It runs only while its tab is in front.
#pragma once

#include "ui/window/panels/panel.h"

namespace reticle::window {

std::unique_ptr<Panel> makeFindingsPanel();

} // namespace reticle::window
