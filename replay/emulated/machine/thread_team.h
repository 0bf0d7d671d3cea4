// Spreads numbered pieces of work over threads.
#pragma once

#include "base/progress.h"

#include <functional>
#include <memory>

namespace reticle::emulated {

class ThreadTeam {
public:
    // No two calls with one `worker`, which is below size(), overlap. Long work polls `stop`.
    using Work = std::function<void(uint64_t item, uint32_t worker, const Progress& stop)>;

    // 0 takes every core.
    explicit ThreadTeam(uint32_t threads);
    ~ThreadTeam();

    uint32_t size() const { return size_; }

    // Items start in order. The first failure stops the others, and is thrown here.
    void forEach(uint64_t items, const Progress& progress, const Work& work);

private:
    struct Arena;
    uint32_t size_;
    std::unique_ptr<Arena> arena_;
};

} // namespace reticle::emulated
