// Cooper, Harvey and Kennedy's "A Simple, Fast Dominance Algorithm", on the reversed flow.
#include "debugger/dependence/branch_ends.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr uint32_t unreached = UINT32_MAX;

std::array<uint32_t, 2> successorsOf(const Program& program, uint32_t index) {
    const Block& block = program.blocks[index];
    const auto target = block.exit == Exit::End ? static_cast<uint32_t>(program.blocks.size()) : block.target;
    return {target, block.exit == Exit::Branch ? block.otherwise : target};
}

// Of the blocks that lead to the end, which comes last.
std::vector<uint32_t> postorderFromEnd(const Program& program) {
    const auto end = static_cast<uint32_t>(program.blocks.size());
    std::vector<std::vector<uint32_t>> unvisited(end + 1);
    for (uint32_t block = 0; block < end; ++block)
        for (const uint32_t successor : successorsOf(program, block))
            unvisited[successor].push_back(block);
    std::vector<bool> isSeen(end + 1);
    std::vector<uint32_t> order;
    for (std::vector<uint32_t> path{end}; !path.empty();) {
        std::vector<uint32_t>& predecessors = unvisited[path.back()];
        if (predecessors.empty()) {
            order.push_back(path.back());
            path.pop_back();
            continue;
        }
        if (!isSeen[predecessors.back()])
            path.push_back(predecessors.back());
        isSeen[predecessors.back()] = true;
        predecessors.pop_back();
    }
    return order;
}

} // namespace

std::vector<uint32_t> branchEndsOf(const Program& program) {
    const std::vector<uint32_t> order = postorderFromEnd(program);
    const uint32_t end = order.back();
    std::vector<uint32_t> rank(end + 1);
    for (uint32_t index = 0; index < order.size(); ++index)
        rank[order[index]] = index;
    std::vector<uint32_t> ends(end + 1, unreached);
    ends[end] = end;
    const auto meeting = [&](uint32_t a, uint32_t b) {
        if (ends[a] == unreached || ends[b] == unreached)
            return ends[a] == unreached ? b : a;
        while (a != b) {
            uint32_t& behind = rank[a] < rank[b] ? a : b;
            behind = ends[behind];
        }
        return a;
    };
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t index = order.size() - 1; index-- > 0;) {
            const auto [target, otherwise] = successorsOf(program, order[index]);
            const uint32_t met = meeting(target, otherwise);
            changed |= ends[order[index]] != met;
            ends[order[index]] = met;
        }
    }
    std::ranges::replace(ends, unreached, end);
    return ends;
}

} // namespace reticle
