#include "interpreter/code/flow.h"

#include "base/error.h"

namespace reticle {
namespace {

template <class Visit>
void forEachEdge(const Code& code, const Visit& visit) {
    for (uint32_t from = 0; from < code.blocks.size(); ++from) {
        const CodeBlock& block = code.blocks[from];
        if (block.exit != Exit::End)
            visit(from, block.target);
        if (block.exit == Exit::Branch && block.otherwise != block.target)
            visit(from, block.otherwise);
    }
}

} // namespace

Flow::Flow(const Code& code) {
    findLoops(code);
    findDominators(code);
    for (const Loop& loop : loops_)
        if (!dominates(loop.header, loop.last))
            fail("invalid-module", "a branch leads into the middle of a loop");
}

void Flow::findLoops(const Code& code) {
    std::map<uint32_t, uint32_t> backEdges;
    forEachEdge(code, [&](uint32_t from, uint32_t to) {
        if (to <= from && !backEdges.emplace(to, from).second)
            fail("invalid-module", "a loop has two back edges");
    });
    Handle<Loop> current;
    for (uint32_t block = 0; block < code.blocks.size(); ++block) {
        if (const auto edge = backEdges.find(block); edge != backEdges.end()) {
            if (current && edge->second >= (*this)[current].last)
                fail("invalid-module", "two loops overlap");
            loops_.push_back({block, edge->second, current, code.blocks[block].loopPlace});
            current = {static_cast<uint32_t>(loops_.size() - 1)};
        }
        loopOf_.push_back(current);
        if (current && (*this)[current].last == block)
            current = (*this)[current].parent;
    }
}

// One pass is enough, since every edge but a back edge leads forward.
void Flow::findDominators(const Code& code) {
    const size_t count = code.blocks.size();
    std::vector<std::optional<uint32_t>> parent(count);
    forEachEdge(code, [&](uint32_t from, uint32_t to) {
        if (to <= from)
            return;
        for (uint32_t other = parent[to].value_or(from); other != from;) {
            uint32_t& later = other > from ? other : from;
            later = parent[later].value_or(0);
        }
        parent[to] = from;
    });
    subtreeSize_.assign(count, 1);
    for (size_t block = count - 1; block > 0; --block)
        subtreeSize_[parent[block].value_or(0)] += subtreeSize_[block];
    preorder_.assign(count, 0);
    std::vector<uint32_t> nextChild(count, 1);
    for (size_t block = 1; block < count; ++block) {
        uint32_t& next = nextChild[parent[block].value_or(0)];
        preorder_[block] = next;
        nextChild[block] = next + 1;
        next += subtreeSize_[block];
    }
}

Handle<Loop> Flow::loopAround(uint32_t inside, uint32_t outside) const {
    Handle<Loop> outermost;
    for (Handle<Loop> loop = loopOf_[inside]; loop; loop = (*this)[loop].parent) {
        if ((*this)[loop].header <= outside && outside <= (*this)[loop].last)
            break;
        outermost = loop;
    }
    return outermost;
}

} // namespace reticle
