// Dividing the window: panes at fixed places, the splitters between them, and their tabs.
#pragma once

#include "ui/window/widgets/box.h"

#include <optional>
#include <span>
#include <string>

namespace reticle::window {

// While it lives, what is drawn goes into this part of the window, which scrolls if `scrolls` says so.
class Pane {
public:
    Pane(const char* id, const Box& box, ImVec2 padding, bool scrolls);
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
    ~Pane();
};

enum class Axis { Across, Down };

// Two boxes with a gap between them that can be dragged. `share` is the first one's part of the whole.
std::pair<Box, Box> split(const char* id, const Box& box, Axis axis, float& share);

struct Tab {
    std::string title;
    std::string badge; // Such as a count.
    ImU32 badgeColour = 0;
};

// Draws a card with tabs at its top, and leaves `box` as the room below them. Gives the tab that was clicked.
std::optional<size_t> tabbedCard(const char* id, Box& box, std::span<const Tab> tabs, size_t selected);

} // namespace reticle::window
