#include "debugger/dependence/dependence_graph.h"

#include <algorithm>

namespace reticle {

// Breadth first. Whatever is asked later starts at the roots, so what is far from them now stays far.
std::vector<NodeId> DependenceGraph::nearestTo(const RootVisitor& forEachRoot) const {
    std::vector<bool> isKept(nodes_.size());
    std::vector<NodeId> kept;
    const auto keep = [&](NodeId id) {
        if (!isKept[id])
            kept.push_back(id);
        isKept[id] = true;
    };
    keep(noNode);
    keep(prunedNode);
    forEachRoot(keep);
    const size_t most = keptNodes + 3 * kept.size();
    for (size_t next = 0; next < kept.size() && kept.size() < most; ++next) {
        const TracedNode& node = nodes_[kept[next]];
        keep(node.first);
        keep(node.second);
    }
    std::ranges::sort(kept);
    return kept;
}

void DependenceGraph::prune(const RootVisitor& forEachRoot) {
    const std::vector<NodeId> kept = nearestTo(forEachRoot);
    std::vector<NodeId> newNode(nodes_.size(), prunedNode);
    std::vector<uint32_t> newEvent(events_.size());
    for (NodeId id = 0; id < kept.size(); ++id) {
        newNode[kept[id]] = id;
        newEvent[nodes_[kept[id]].event] = 1;
    }

    std::vector<StoredWord> words;
    uint32_t eventCount = 0;
    for (size_t index = 0; index < events_.size(); ++index) {
        if (newEvent[index] == 0)
            continue;
        TracedEvent moved = events_[index];
        const std::span<const StoredWord> own = wordsOf(moved);
        moved.firstWord = words.size();
        words.insert(words.end(), own.begin(), own.end());
        newEvent[index] = eventCount;
        events_[eventCount++] = moved;
    }
    events_.resize(eventCount);
    words_.assign(words.begin(), words.end());

    for (NodeId id = 0; id < kept.size(); ++id) {
        TracedNode& node = nodes_[id] = nodes_[kept[id]];
        node.first = newNode[node.first];
        node.second = newNode[node.second];
        node.event = newEvent[node.event];
    }
    nodes_.resize(kept.size());
    forEachRoot([&](NodeId& id) { id = newNode[id]; });
    fullSize_ = std::max(leastFullSize, 3 * (nodes_.size() + words_.size()));
}

} // namespace reticle
