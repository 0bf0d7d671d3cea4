// A runner that is also told which invocations of a draw its lanes are. What it is given lasts for one run.
#pragma once

#include "interpreter/run/group.h"

#include <functional>

namespace reticle {

namespace emulated {
class FragmentPipeline;
struct Quad;
} // namespace emulated

struct LaneSource {
    std::array<uint32_t, 3> id{}; // As LaneIdentity has it.
    // The shaded vertices that a control or a geometry shader reads.
    std::span<const uint32_t* const> vertices;
};
using LaneSources = std::function<LaneSource(uint32_t lane)>;

class LaneWatcher : public GroupRunner {
public:
    // In a stage before the rasterizer.
    virtual void willRun(const LaneSources& sources) = 0;
    virtual void willShade(const emulated::FragmentPipeline& pipeline,
                           std::span<const emulated::Quad> quads) = 0;
    // They have been tested, and their colours stored.
    virtual void quadsWritten() = 0;
};

inline LaneWatcher* laneWatcherOf(const Group& group) {
    return dynamic_cast<LaneWatcher*>(group.runner());
}

} // namespace reticle
