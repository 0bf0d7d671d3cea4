// What the keyboard does in the editor.
#pragma once

#include "ui/window/editor/text_editor.h"
#include "ui/window/platform/input.h"

namespace reticle::window {

// True when the cursor should be brought into view.
bool applyKeys(const Keystrokes& keys, TextEditor& editor, bool readOnly = false, int rowsPerPage = 1);

} // namespace reticle::window
