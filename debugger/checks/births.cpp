#include "debugger/checks/births.h"

#include <set>

namespace reticle {

BirthId BirthTable::add(const Birth& birth) {
    nodes_.push_back({.birth = static_cast<uint32_t>(births_.size()),
                      .origins = uint64_t{1} << (birth.place.origin * 0x9e3779b1U >> 26),
                      .isWeak = birth.isWeak,
                      .mayBeAnything = birth.kind == Finding::Kind::Uninitialized});
    births_.push_back(birth);
    return nodes_.size() - 1;
}

// An invocation counts once for a line, so its first birth there stands for the later ones.
bool BirthTable::covers(BirthId whole, BirthId part, int& patience) const {
    const BirthNode& node = nodes_[whole];
    if (whole == part)
        return true;
    if ((nodes_[part].origins & ~node.origins) != 0 || --patience < 0)
        return false;
    if (node.left != noBirth)
        return covers(node.right, part, patience) || covers(node.left, part, patience);
    if (nodes_[part].left != noBirth)
        return false;
    const Birth& a = births_[node.birth];
    const Birth& b = births_[nodes_[part].birth];
    return a.kind == b.kind && a.place.origin == b.place.origin && a.place.program == b.place.program &&
           a.invocation == b.invocation && a.place.invocation == b.place.invocation &&
           a.isSilent == b.isSilent;
}

BirthId BirthTable::join(BirthId first, BirthId second) {
    if (first == noBirth || second == noBirth || first == second)
        return first != noBirth ? first : second;
    if (first > second)
        std::swap(first, second);
    constexpr int nearest = 12;
    if (int patience = nearest; covers(first, second, patience))
        return first;
    if (int patience = nearest; covers(second, first, patience))
        return second;
    // Past this size, only a birth from another place is worth the memory.
    constexpr uint32_t mostJoined = 1 << 14;
    const BirthNode a = nodes_[first];
    const BirthNode b = nodes_[second];
    if (a.size + b.size > mostJoined && (b.origins & ~a.origins) == 0 && a.size >= b.size)
        return first;
    if (a.size + b.size > mostJoined && (a.origins & ~b.origins) == 0)
        return second;
    nodes_.push_back({.left = first,
                      .right = second,
                      .size = std::min(a.size + b.size, mostJoined),
                      .origins = a.origins | b.origins,
                      .mayBeAnything = a.mayBeAnything || b.mayBeAnything});
    return nodes_.size() - 1;
}

void BirthTable::visitNew(BirthId id, const std::function<void(Birth&)>& visit) {
    std::vector<BirthId> waiting;
    while (true) {
        BirthNode& node = nodes_[id];
        const bool isNew = !std::exchange(node.isVisited, true);
        if (isNew && node.left == noBirth)
            visit(births_[node.birth]);
        else if (isNew)
            waiting.insert(waiting.end(), {node.right, node.left});
        if (waiting.empty())
            return;
        id = waiting.back();
        waiting.pop_back();
    }
}

std::vector<Birth> BirthTable::listed(BirthId id) const {
    std::vector<Birth> found;
    std::set<BirthId> waiting{id};
    while (!waiting.empty()) {
        const BirthNode& node = nodes_[waiting.extract(std::prev(waiting.end())).value()];
        if (node.left == noBirth)
            found.push_back(births_[node.birth]);
        else
            waiting.insert({node.left, node.right});
    }
    return found;
}

void BirthTable::clear() {
    nodes_.resize(1);
    births_.clear();
    room_ = leastRoom;
}

void BirthTable::compact(const std::function<void(const std::function<void(BirthId&)>&)>& forEachUse) {
    std::vector<BirthId> moved(nodes_.size(), noBirth);
    forEachUse([&](BirthId& id) { moved[id] = id; });
    for (BirthId id = nodes_.size(); id-- > 1;)
        if (const BirthNode& node = nodes_[id]; moved[id] != noBirth) {
            moved[node.left] = node.left;
            moved[node.right] = node.right;
        }
    BirthId nodes = 1;
    uint32_t births = 0;
    for (BirthId id = 1; id < moved.size(); ++id) {
        if (moved[id] == noBirth)
            continue;
        BirthNode node = nodes_[id];
        if (node.left == noBirth) {
            births_[births] = births_[node.birth];
            node.birth = births++;
        }
        node.left = moved[node.left];
        node.right = moved[node.right];
        moved[id] = nodes;
        nodes_[nodes++] = node;
    }
    nodes_.resize(nodes);
    births_.resize(births);
    room_ = leastRoom + 2 * size_t{nodes};
    forEachUse([&](BirthId& id) { id = moved[id]; });
}

} // namespace reticle
