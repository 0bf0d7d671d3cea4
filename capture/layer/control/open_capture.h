// One capture while it is recorded. A trace holds one device's work, and which device matters shows only at
// the end, so each one that does any work is recorded.
#pragma once

#include "capture/layer/director.h"

namespace reticle::layer {

class OpenCapture {
public:
    OpenCapture() = default;
    OpenCapture(const OpenCapture&) = delete;
    OpenCapture& operator=(const OpenCapture&) = delete;
    ~OpenCapture();

    void include(DeviceRecorder& device) { partOf(device); }
    void submitting(DeviceRecorder& device) { ++partOf(device).submissions; }
    void presented(const DeviceRecorder& device);
    void deviceEnding(const DeviceRecorder& device);

    bool hasWork() const;
    bool hasWorkOf(const DeviceRecorder& device) const;

    // The work of the lost device, else of the one that presented, else of the busiest. There must be work.
    Frame finish(const DeviceRecorder* lost, std::vector<std::string>& warnings);

private:
    struct Part {
        DeviceRecorder* device = nullptr; // Null once it has stopped recording.
        uint64_t submissions = 0;
        uint64_t presents = 0;
        Frame frame;
        std::exception_ptr failure;
    };

    Part& partOf(DeviceRecorder& device);

    std::vector<Part> parts_;
};

} // namespace reticle::layer
