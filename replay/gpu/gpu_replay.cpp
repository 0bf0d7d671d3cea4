#include "replay/gpu/gpu_replay.h"

#include "frame/access.h"
#include "frame/extents.h"
#include "frame/validate/validate.h"
#include "replay/gpu/worker_process.h"
#include "replay/gpu/worker_reuse.h"

#include <algorithm>
#include <mutex>

namespace reticle {
namespace {

// A pass that is cut short ends there, and resolves nothing.
void cutCommands(Frame& frame, size_t count) {
    if (count >= frame.commands.size())
        return;
    const std::optional<size_t> open = enclosingPass(frame, count);
    frame.commands.resize(count);
    if (!open || *open == count)
        return;
    auto& pass = std::get<BeginPass>(frame.commands[*open].action);
    for (Attachment& color : pass.colors)
        color.resolve = {};
    pass.depthStencil.resolve = {};
    frame.commands.push_back({EndPass{}});
}

// A trace loads its blobs on demand, so what the commands do not touch is not even read.
void dropUnneeded(GpuJob& job) {
    Frame& frame = job.frame;
    std::vector<bool> used(frame.resources.size());
    ListedArrays listed;
    for (size_t i = 0; i < frame.commands.size(); ++i)
        for (const Access& access : newAccessesOf(frame, i, listed))
            used[access.resource.index] = true;
    for (size_t i = 0; i < used.size(); ++i)
        if (Resource& resource = frame.resources[i];
            !used[i] && resource.image && resource.image->samples > 1)
            resource.contents = {};
        else if (!used[i])
            job.unread.insert(resource.contents.identity());
    for (Shader& shader : frame.shaders)
        shader.sources.clear();
    // An application enables far more than one frame uses, and what it does use is checked where it is used.
    if (frame.capture)
        frame.device = {.name = frame.device.name, .subgroupSize = frame.device.subgroupSize};
    frame.capture.reset();
}

// A frame that was captured on lavapipe must give the picture that the application saw there.
Filtering filteringFor(const Frame& frame) {
    return frame.capture && frame.device.name.starts_with("llvmpipe") ? Filtering::Default
                                                                      : Filtering::Precise;
}

// `work` is told whether a worker was killed or stopped before the one that it gets.
template <class Work>
auto withWorker(std::unique_ptr<WorkerProcess>& worker, const GpuOptions& options, Filtering filtering,
                const Work& work) {
    for (bool isLastTry = false;; isLastTry = true) {
        const bool wasLost = worker && !worker->isUsable();
        if (wasLost || (worker && worker->filtering() != filtering))
            worker.reset();
        if (!worker)
            worker = std::make_unique<WorkerProcess>(options, filtering);
        try {
            return work(*worker, wasLost || isLastTry);
        } catch (const WorkerInterrupted&) {
            worker.reset();
            if (isLastTry)
                throw;
        } catch (const Error&) {
            if (!worker->isUsable())
                worker.reset();
            throw;
        }
    }
}

struct SpareWorker {
    std::mutex mutex;
    int keepers = 0;
    GpuOptions options;
    std::unique_ptr<WorkerProcess> process;
};

SpareWorker spareWorker;

} // namespace

VulkanSurvey surveyVulkan(const std::vector<std::string>& variables) {
    return WorkerProcess::survey(variables);
}

GpuWorkerReuse::GpuWorkerReuse() {
    const std::lock_guard lock(spareWorker.mutex);
    ++spareWorker.keepers;
}

GpuWorkerReuse::~GpuWorkerReuse() {
    const std::lock_guard lock(spareWorker.mutex);
    if (--spareWorker.keepers == 0)
        spareWorker.process.reset();
}

GpuReplay::GpuReplay(GpuOptions options) : options_(std::move(options)) {
    const std::lock_guard lock(spareWorker.mutex);
    if (spareWorker.options.device == options_.device && spareWorker.options.timeout == options_.timeout)
        worker_ = std::move(spareWorker.process);
}

GpuReplay::~GpuReplay() {
    const std::lock_guard lock(spareWorker.mutex);
    if (spareWorker.keepers > 0 && worker_) {
        spareWorker.options = options_;
        spareWorker.process = std::move(worker_);
    }
}

const GpuDevice& GpuReplay::device() {
    if (!device_)
        device_ = withWorker(worker_, options_, worker_ ? worker_->filtering() : Filtering::Precise,
                             [](WorkerProcess& worker, bool /*isReplacement*/) { return worker.device({}); });
    return *device_;
}

int GpuReplay::workerId() const {
    return worker_ ? worker_->id() : 0;
}

ReplayResult GpuReplay::run(const Frame& frame, const ReplayRequest& request, Progress& progress) {
    progress.throwIfCancelled();
    validateFrame(frame);
    GpuJob job{.frame = frame, .repeat = std::max(request.repeat, 1U), .measuring = request.measuring};
    cutCommands(job.frame, request.commandCount.value_or(SIZE_MAX));
    dropUnneeded(job);
    const std::vector<bool> written = writtenResources(job.frame, SIZE_MAX);
    for (const ResourceId resource : std::set(request.wanted.begin(), request.wanted.end()))
        if (written.at(resource.index))
            job.wanted.push_back(resource);

    const auto runJob = [&](WorkerProcess& worker, bool isReplacement) {
        ReplayResult result = worker.run(job, progress);
        if (isReplacement)
            result.notices.emplace_back("the GPU worker was killed or stopped, so a new one ran the frame");
        return result;
    };
    ReplayResult result = withWorker(worker_, options_, filteringFor(frame), runJob);
    for (const ResourceId resource : request.wanted)
        if (!written[resource.index])
            result.contents[resource] = wholeContents(frame[resource]);
    return result;
}

} // namespace reticle
