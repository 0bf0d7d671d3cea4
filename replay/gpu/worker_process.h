// One life of the GPU worker, as Reticle sees it. Nothing that the worker does can make a call here hang.
#pragma once

#include "replay/gpu/channel/messages.h"

namespace reticle {

// The worker was stopped or killed from outside, which says nothing against the frame.
class WorkerInterrupted : public Error {
public:
    explicit WorkerInterrupted(const std::string& message) : Error("gpu-lost", message) {}
};

// How lavapipe filters textures, which it settles once for a process.
enum class Filtering : uint8_t { Precise, Default };

class WorkerProcess {
public:
    WorkerProcess(GpuOptions options, Filtering filtering);

    // Runs a worker that only looks around, and ends.
    static VulkanSurvey survey(const std::vector<std::string>& variables);

    // Waits for the worker to open its device, if it has not yet.
    const GpuDevice& device(const Progress& progress);
    ReplayResult run(const GpuJob& job, Progress& progress);

    // False once it has died, stopped or been left in the middle of a job.
    bool isUsable();
    pid_t id() const { return process_.id(); }
    Filtering filtering() const { return filtering_; }

private:
    struct Ends;
    WorkerProcess(GpuOptions options, Filtering filtering, const std::vector<std::string>& task, Ends ends);

    void awaitReply(const Progress& progress, const std::function<void()>& onRunFinished);
    [[noreturn]] void failAsEnded();

    GpuOptions options_;
    Filtering filtering_;
    FileDescriptor log_; // Its standard output and error.
    ChildProcess process_;
    Channel channel_;
    std::optional<GpuDevice> device_;
    JobSender jobs_;
    bool isBroken_ = false;
};

} // namespace reticle
