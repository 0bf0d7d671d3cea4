// Runs frames through Vulkan in a worker process, so that an endless loop, a driver's crash or a lost
// device costs only the worker. It starts on first use, and again after it has died.
#pragma once

#include "replay/replay.h"

#include <chrono>

namespace reticle {

struct GpuOptions {
    std::string device; // A part of its name. By default a real GPU, else lavapipe.
    std::chrono::milliseconds timeout{60'000};
};

struct GpuDevice {
    std::string name;
    std::string driver; // With its version.
    bool isLavapipe = false;
    uint32_t subgroupSize = 0;
};

class WorkerProcess;

class GpuReplay : public Replay {
public:
    explicit GpuReplay(GpuOptions options);
    ~GpuReplay() override;

    // Fails with "no-gpu" when there is no Vulkan driver, and "no-such-device" when none has that name.
    const GpuDevice& device();

    // Fails as device() does, or with "gpu-timeout" or "gpu-lost". A worker that was stopped or killed is
    // replaced, and the frame tried once more.
    ReplayResult run(const Frame& frame, const ReplayRequest& request, Progress& progress) override;

    // The worker's process id, or 0 while there is none.
    int workerId() const;

private:
    GpuOptions options_;
    std::optional<GpuDevice> device_;
    std::unique_ptr<WorkerProcess> worker_;
};

} // namespace reticle
