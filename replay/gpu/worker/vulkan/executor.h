// Runs frames on one Vulkan device, and keeps what the next frame is likely to need again.
#pragma once

#include "replay/gpu/worker/prepare/samples.h"

namespace reticle {

// The bytes last only as long as the call.
using ContentsSink = std::function<void(ResourceId, std::span<const std::byte>)>;

class Executor {
public:
    // Fails with "no-gpu" or "no-such-device".
    explicit Executor(const std::string& deviceName);
    ~Executor();

    const GpuDevice& device() const;

    bool canRead(VkFormat format, bool isTexelBuffer) const;

    // Gives the least time that the `timed` commands took; or their measures alone, if the job asks.
    ReplayResult run(const GpuJob& job, CommandSpan timed, const std::function<void()>& onRunFinished,
                     const ContentsSink& sink);

    std::vector<std::string> takeNotices();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reticle
