// One capture, from its beginning to its Frame. While it lasts the application's work runs one batch at a
// time, and each is waited for. All of this needs Device::mutex.
#pragma once

#include "capture/layer/contents/captured_resources.h"
#include "capture/layer/flatten/captured_pipelines.h"
#include "capture/layer/queues/queue.h"

namespace reticle::layer {

class Capture {
public:
    explicit Capture(Device& device);

    // Before anything is read for a call of the application's. `queue` is null if the call has none.
    void enter(QueueObject* queue, std::vector<VkSemaphore> waits);
    // Before they can start.
    void record(const std::vector<SubmittedBatch>& released);
    void readAhead() { resources_.readAhead(); }
    // Waits for them to end.
    void complete(const std::vector<SubmittedBatch>& released);
    void recordPresent(const std::shared_ptr<ImageObject>& image);
    void recordCall(std::string function, std::string arguments);
    void unsupported(const std::string& what) { noteUnsupported(frame_, what); }

    // Names a failure in the frame, instead of passing it on.
    void attempt(const char* what, const std::function<void()>& work) noexcept;

    Frame finish();

private:
    void recordBatch(const SubmittedBatch& batch);
    void appendHostWrites();

    Device& device_;
    Frame frame_;
    ResourceReader reader_;
    CapturedResources resources_;
    CapturedPipelines pipelines_;
    std::map<const QueueObject*, std::vector<std::string>> openGroups_;
    std::map<size_t, std::vector<uint64_t>> barrierObjects_; // By command.
    std::map<size_t, BufferRange> deviceWrites_;
};

} // namespace reticle::layer
