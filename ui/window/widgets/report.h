// A list of what the window has drawn, by name, for tests and scripts that drive it from outside. It is kept
// only when RETICLE_WINDOW_REPORT names a file; docs/window.md gives the format.
#pragma once

#include "ui/window/widgets/box.h"

#include <string_view>

namespace reticle::window {

void report(std::string_view name, const Box& box, std::string_view text = {});
// For text in the current window. It is listed as "clipped" if a part is lost, by an ellipsis that stands for
// `whole` or at the edge of a pane that cannot scroll to it, and as "overlap" if it lies on other text.
void reportText(const Box& box, std::string_view shown, std::string_view whole);
// At the end of a frame. The file is replaced only if the list has changed.
void publishReport();

} // namespace reticle::window
