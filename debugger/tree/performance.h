// A profile as the leaves of the folders in `performance`.
#pragma once

#include "debugger/tree/frame_tree.h"

namespace reticle {

struct PerformanceFolder {
    const char* name;
    const char* summary;
};

inline constexpr std::array<PerformanceFolder, 4> performanceFolders{{
    {"passes", "the longest first, with their counters"},
    {"commands", "draws, dispatches and copies, the longest first"},
    {"functions", "the costliest first"},
    {"lines", "the costliest first"},
}};

// Each is named by its rank, from 0.
std::vector<TreeSpot> performanceLeaves(const TreeNode& folder, const ProfileReport& report);

} // namespace reticle
