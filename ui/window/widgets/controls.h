// The small parts that panels are made of. Whatever text they are given is shown as it is: none is taken
// for a format or for one of Dear ImGui's ids.
#pragma once

#include "ui/window/widgets/box.h"
#include "ui/window/widgets/icons.h"
#include "ui/window/widgets/report.h"
#include "ui/window/widgets/theme.h"

#include <string>

namespace reticle::window {

ImVec2 sizeOf(std::string_view text);
// The first line, cut with an ellipsis to fit.
std::string shortened(std::string_view text, float width);

// At the left of the box and centred in its height, cut to fit. Gives where the text ends.
float drawText(const Box& box, ImU32 colour, std::string_view text);
void fill(const Box& box, ImU32 colour, float rounding = 0);

void label(std::string_view text, ImU32 colour = theme().text);
void wrappedLabel(std::string_view text, ImU32 colour = theme().text);
// For the last item.
void tooltip(std::string_view text, std::string_view keys = {});
// Fills an empty panel with what to do next.
void emptyState(std::string_view title, std::string_view advice);

// An area that takes the mouse. True when clicked.
bool hotspot(const char* id, const Box& box);
// Takes a row as wide as the window, lit while hovered. True when clicked; lastItemBox() is the row.
bool listRow(const char* id, bool selected = false);

// These are reported under their names.
bool iconButton(const char* name, Icon icon, bool enabled = true, ImU32 colour = theme().text);
bool button(const char* name, bool enabled = true);
bool primaryButton(const char* name, bool enabled = true);
float buttonWidth(const char* name);
// True when Enter is pressed in it.
bool textField(const char* name, const char* hint, std::string& text, float width);

// Puts the next item on the same line, ending at the window's right margin.
void alignRight(float width);

} // namespace reticle::window
