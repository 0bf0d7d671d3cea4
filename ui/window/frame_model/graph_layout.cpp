#include "ui/window/frame_model/graph_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace reticle::window {
namespace {

template <class Projection>
std::vector<size_t> edgesSortedBy(const FrameGraph& graph, Projection projection) {
    std::vector<size_t> order(graph.edges.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t edge) { return projection(graph.edges[edge]); });
    return order;
}

void assignLanes(GraphLayout& layout) {
    const auto firstColumn = [&](const FrameGraph::Edge& edge) { return layout.columnOf[edge.from]; };
    std::vector<size_t> freeFrom; // By lane: the column from which it is free.
    layout.laneOf.resize(layout.graph.edges.size());
    for (const size_t index : edgesSortedBy(layout.graph, firstColumn)) {
        const FrameGraph::Edge& edge = layout.graph.edges[index];
        if (layout.columnOf[edge.to] == firstColumn(edge) + 1)
            continue;
        const auto isFree = [&](size_t column) { return column <= firstColumn(edge); };
        const size_t lane = std::ranges::find_if(freeFrom, isFree) - freeFrom.begin();
        freeFrom.resize(std::max(freeFrom.size(), lane + 1));
        freeFrom[lane] = layout.columnOf[edge.to];
        layout.laneOf[index] = lane;
    }
    layout.lanes = freeFrom.size();
}

const char* verbOf(FrameGraph::Edge::Kind kind) {
    switch (kind) {
    case FrameGraph::Edge::Kind::Reads: return "to read";
    case FrameGraph::Edge::Kind::Overwrites: return "to overwrite";
    case FrameGraph::Edge::Kind::Semaphore: return "on";
    }
    return "";
}

} // namespace

GraphLayout layOut(FrameGraph graph) {
    GraphLayout layout{.graph = std::move(graph)};
    layout.columnOf.resize(layout.graph.passes.size());
    // Passes are in the frame's order, so a pass has its column before any that waits for it.
    for (const size_t index : edgesSortedBy(layout.graph, [](const auto& edge) { return edge.to; })) {
        const FrameGraph::Edge& edge = layout.graph.edges[index];
        layout.columnOf[edge.to] = std::max(layout.columnOf[edge.to], layout.columnOf[edge.from] + 1);
    }
    for (size_t pass = 0; pass < layout.columnOf.size(); ++pass) {
        layout.columns.resize(std::max(layout.columns.size(), layout.columnOf[pass] + 1));
        layout.columns[layout.columnOf[pass]].push_back(pass);
    }
    assignLanes(layout);
    return layout;
}

const std::string& titleOf(const FrameGraph::Pass& pass) {
    return pass.label.empty() ? pass.path : pass.label;
}

std::array<std::string, 2> describeWaits(const FrameGraph& graph, size_t pass) {
    std::string before;
    std::string after;
    for (const FrameGraph::Edge& edge : graph.edges) {
        if (edge.from != pass && edge.to != pass)
            continue;
        std::string& list = edge.to == pass ? before : after;
        list += fmt::format("{}{} ({} {})", list.empty() ? "" : ", ",
                            titleOf(graph.passes[edge.to == pass ? edge.from : edge.to]), verbOf(edge.kind),
                            edge.resource);
    }
    return {before.empty() ? "Waits for nothing." : "Waits for " + before + ".",
            after.empty() ? "Nothing waits for it." : "Awaited by " + after + "."};
}

} // namespace reticle::window
