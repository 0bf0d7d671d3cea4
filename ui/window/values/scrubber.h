// The whole run as a strip, with its calls, on which the user drags the current step.
#pragma once

#include "ui/window/insight/insights.h"

namespace reticle::window {

class Scrubber {
public:
    void draw(Scene& scene, Box box, const LineValues& run);

private:
    std::optional<uint64_t> dragged_; // The step that was last asked for.
};

// The same for a function wherever it is drawn.
ImU32 colourOfFunction(const std::string& name);

} // namespace reticle::window
