// Watches one draw or dispatch for the stores and atomic operations that reach some elements.
#pragma once

#include "debugger/writers/element.h"
#include "replay/emulated/frame_watcher.h"

#include <atomic>
#include <mutex>

namespace reticle {

// One instruction's, in one invocation.
struct ShaderStore {
    spv::ExecutionModel stage = spv::ExecutionModelGLCompute;
    std::array<uint32_t, 3> identity{}; // As Origins::identity.
    uint32_t earlierFragments = 0;      // Those that were shaded at its pixel before it.
    uint64_t step = 0;
    std::string file;
    int line = 0;
    bool isAtomic = false;
    Bytes after; // The whole element.
};

struct ElementStores {
    std::vector<ShaderStore> first; // In the order in which they ran.
    std::optional<ShaderStore> last;
    uint64_t total = 0;
};

class StoreWatcher : public FrameWatcher {
public:
    // The frame's last draw or dispatch is its only one. With `mayRace`, a run fails with "contended" once
    // two groups have written one element, since threads then decide their order.
    StoreWatcher(const Frame& frame, std::vector<StoredElement> elements, size_t kept, bool mayRace);

    void adjust(LowerOptions& options) const override { options.forStepping = true; }
    std::shared_ptr<GroupRunner> watch(const WatchedStage& stage) override;

    // By element.
    std::vector<ElementStores> take() { return std::move(stores_); }

private:
    class StoreRunner;

    void add(size_t element, uint64_t run, ShaderStore store);
    uint32_t countFragment(uint32_t x, uint32_t y);

    const Frame& frame_;
    const ShaderInputs* inputs_ = nullptr;
    std::vector<StoredElement> elements_;
    size_t kept_;
    bool mayRace_;
    std::atomic<uint64_t> runs_ = 0;
    size_t width_ = 0;
    std::vector<std::atomic<uint32_t>> fragmentsAt_;

    std::mutex mutex_;
    std::vector<ElementStores> stores_;
    std::vector<uint64_t> runOfElement_;
};

} // namespace reticle
