// What the keyboard does in the editor.
#pragma once

#include "ui/window/model/document.h"
#include "ui/window/platform/input.h"

namespace reticle::window {

// True when the cursor should be brought into view.
bool applyKeys(const Keystrokes& keys, Document& document, int rowsPerPage);

} // namespace reticle::window
