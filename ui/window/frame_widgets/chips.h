// Small controls for the bars of the frame's views. Each is reported under its name.
#pragma once

#include "ui/window/widgets/controls.h"

#include <span>

namespace reticle::window {

float chipWidth(std::string_view text);
// A button that is on or off. True when clicked.
bool chip(const std::string& name, std::string_view text, bool on, ImU32 colour = theme().accent);
// Text that can be clicked, taken off the left of the box.
bool link(const std::string& name, Box& box, std::string_view text, bool on = false);
// Chooses a number below `count`, on the same line as the last item. It is left out if there is no choice.
void stepper(const char* name, uint32_t& value, uint32_t count);
// Text that can be done without: as many of its parts between commas as fit, and never half of one.
void drawDetail(const Box& box, ImU32 colour, std::string_view text);
// Muted text that lines up with the controls beside it, which follow on the same line.
void caption(std::string_view text);

} // namespace reticle::window
