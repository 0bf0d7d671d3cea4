// Values as rows that open into their parts.
#pragma once

#include "debugger/value.h"
#include "ui/window/widgets/box.h"

#include <functional>
#include <span>

namespace reticle::window {

struct ValueTree {
    std::string section; // Rows are reported as SECTION.EXPRESSION.
    // Adds to a row's right-click menu, given the expression that names the row.
    std::function<void(const std::string&)> menu;
    // Draws the tooltip of a row in place of the plain one.
    std::function<void(const std::string&, const Value&)> hover;

    // What differs from `before`, which may be null, is highlighted.
    void draw(const Value& value, const Value* before, bool isNew = false) const;
    // Without `before` nothing is highlighted; with it, new variables are too.
    void draw(std::span<const Value> values, const std::vector<Value>* before) const;
};

// A swatch, if the value could be a colour, and then its text. Gives where the text ends.
float drawValue(Box box, const Value& value, ImU32 colour);
// Every digit, with a matrix as a grid.
void valueTooltip(const Value& value);

// A list in brackets that is too wide loses whole elements, since half a number would mislead.
std::string elidedList(const std::string& text, float width);

} // namespace reticle::window
