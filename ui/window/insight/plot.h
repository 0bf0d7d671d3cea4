// A line for each component of a series of values.
#pragma once

#include "ui/window/insight/numbers.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

struct PlotPoint {
    // A point may stand for several values, so each component has a range.
    std::array<NumberRange, 4> components;
    bool isBad = false; // It holds a NaN or an infinity.
    bool isMarked = false;
};

struct Plot {
    std::vector<PlotPoint> points;
    size_t components = 1;
    NumberRange range;
    std::string firstLabel;
    std::string lastLabel;

    // To the last point.
    void add(size_t component, double number);
};

// Gives the point under the mouse. The plot is the last item, so a caller can ask whether it is pressed.
std::optional<size_t> drawPlot(const char* name, Box box, const Plot& plot);

} // namespace reticle::window
