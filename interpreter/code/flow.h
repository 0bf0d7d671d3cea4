// The loops and dominators of Code's blocks.
#pragma once

#include "interpreter/code/code.h"

namespace reticle {

class Flow {
public:
    // Fails with "invalid-module" when loops do not nest.
    explicit Flow(const Code& code);

    const std::vector<Loop>& loops() const { return loops_; }
    const Loop& operator[](Handle<Loop> loop) const { return loops_[loop.index]; }
    Handle<Loop> loopOf(uint32_t block) const { return loopOf_[block]; }

    bool dominates(uint32_t above, uint32_t below) const {
        return preorder_[below] - preorder_[above] < subtreeSize_[above];
    }
    // Whether `to` lies outside a loop that holds `from`. Lanes leave a loop in different passes, and only
    // a cell keeps each one's value.
    bool leavesLoop(uint32_t from, uint32_t to) const {
        return loopOf_[from] && to > (*this)[loopOf_[from]].last;
    }
    // The outermost loop that holds `inside` but not `outside`, if any.
    Handle<Loop> loopAround(uint32_t inside, uint32_t outside) const;

private:
    void findLoops(const Code& code);
    void findDominators(const Code& code);

    std::vector<Loop> loops_;
    std::vector<Handle<Loop>> loopOf_;
    std::vector<uint32_t> preorder_;
    std::vector<uint32_t> subtreeSize_;
};

} // namespace reticle
