// Arranges a frame's passes in columns, so that every edge leads to the right.
#pragma once

#include "debugger/frame_views.h"

namespace reticle::window {

struct GraphLayout {
    FrameGraph graph;
    std::vector<std::vector<size_t>> columns; // Passes, each just right of the last that it waits for.
    std::vector<size_t> columnOf;
    // By edge. One that passes over a column runs in a lane above them all, which it shares with no edge
    // beside it.
    std::vector<std::optional<size_t>> laneOf;
    size_t lanes = 0;
};

GraphLayout layOut(FrameGraph graph);
// Its label, or else its path.
const std::string& titleOf(const FrameGraph::Pass& pass);
// What the pass waits for and what waits for it, with the reasons, as two sentences.
std::array<std::string, 2> describeWaits(const FrameGraph& graph, size_t pass);

} // namespace reticle::window
