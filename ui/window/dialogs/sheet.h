// A box over the whole window, which takes the mouse until it is closed.
#pragma once

#include "ui/window/widgets/controls.h"

#include <functional>
#include <optional>

namespace reticle::window {

// Call it in each frame while the sheet is up. `contents` gives whether it stays up, and so does this. With a
// `top` it hangs from there, and else it is centred.
bool drawSheet(const char* id, float width, std::optional<float> top, const std::function<bool()>& contents);
void sheetTitle(std::string_view text);

// Moves a selection in a list by the arrow and page keys. True if it moved.
bool moveByKeys(int key, int& selected, size_t count);
// Scrolls the current window to a listRow().
void scrollToRow(int row);

} // namespace reticle::window
