// The fixed-function tessellator: from a patch's levels to points of its domain, and how they join.
#pragma once

#include "replay/emulated/stages/subdivision.h"

#include <array>

namespace reticle::emulated {

enum class TessDomain : uint8_t { Triangles, Quads, Isolines };

struct TessMode {
    TessDomain domain = TessDomain::Triangles;
    Spacing spacing = Spacing::Equal;
    bool isClockwise = false; // With the domain's origin at the upper left.
    bool makesPoints = false;

    uint32_t corners() const { return makesPoints ? 1 : domain == TessDomain::Isolines ? 2 : 3; }
};

struct TessLevels {
    std::array<float, 4> outer{};
    std::array<float, 2> inner{};

    bool operator==(const TessLevels&) const = default;
};

// It is empty for a patch that is discarded.
struct TessellatedPatch {
    std::vector<std::array<float, 3>> points; // As gl_TessCoord: the border first, then ring after ring.
    std::vector<uint32_t> primitives;         // TessMode::corners() points for each.
};

TessellatedPatch tessellate(const TessMode& mode, const TessLevels& levels);

} // namespace reticle::emulated
