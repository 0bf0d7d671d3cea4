// A list of what the window has drawn, by name, for tests and scripts that drive it from outside. It is kept
// only when RETICLE_WINDOW_REPORT names a file; docs/window.md gives the format.
#pragma once

#include "ui/window/widgets/box.h"

#include <string_view>

namespace reticle::window {

void report(std::string_view name, const Box& box, std::string_view text = {});
// At the end of a frame. The file is replaced only if the list has changed.
void publishReport();

} // namespace reticle::window
