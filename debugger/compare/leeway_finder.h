// Watches a frame for operations whose result Vulkan leaves to the device, to explain a comparison.
#pragma once

#include "replay/emulated/frame_watcher.h"

#include <mutex>

namespace reticle {

class LeewayFinder : public FrameWatcher {
public:
    std::shared_ptr<GroupRunner> watch(const WatchedStage& stage) override;

    // "FILE:LINE: what it does and why a GPU may differ", the likeliest causes first, and only a few.
    std::vector<std::string> explanations() const;

private:
    class Runner;
    using Site = std::tuple<size_t, std::string, int>; // The cause, the file and the line.

    std::mutex mutex_;
    std::map<Site, float> worst_; // The largest operand that was met.
};

} // namespace reticle
