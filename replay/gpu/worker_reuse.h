// While one of these lives, a GpuReplay that goes leaves its worker to the next one with the same options,
// so that a row of sources loads the driver once.
#pragma once

namespace reticle {

class GpuWorkerReuse {
public:
    GpuWorkerReuse();
    GpuWorkerReuse(const GpuWorkerReuse&) = delete;
    GpuWorkerReuse& operator=(const GpuWorkerReuse&) = delete;
    ~GpuWorkerReuse();
};

} // namespace reticle
