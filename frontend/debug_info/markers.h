// Takes the marker calls, and all that only they needed, out of a module.
#pragma once

#include "frontend/debug_info/module.h"
#include "frontend/debug_info/outline.h"

namespace reticle::glsl {

struct FoundMarker {
    size_t position = 0; // It stood before this instruction of its function.
    MarkerKind kind = MarkerKind::Stop;
    int index = 0;
    // For a variable: its OpVariable or else its value, and the type of its value.
    Id operand = 0;
    Id type = 0;
    bool isPointer = false;
};

struct FoundMarkers {
    std::vector<std::vector<FoundMarker>> byFunction; // In the order of the module's functions.
    std::vector<FoundMarker> constants;
};

FoundMarkers extractMarkers(Module& module);

} // namespace reticle::glsl
