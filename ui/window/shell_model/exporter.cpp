#include "ui/window/shell_model/exporter.h"

#include "base/saving/save.h"
#include "debugger/playing/sequence.h"
#include "frame/trace/trace_file.h"
#include "ui/window/shell_model/folders.h"

#include <future>
#include <utility>

namespace reticle::window {
namespace {

template <class T>
bool hasArrived(const std::future<T>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

} // namespace

struct Exporter::Job {
    Activity activity;
    std::future<Work> work;
    Progress progress;
    StatusMessage outcome;
    std::atomic<bool> done = false;
};

Exporter::~Exporter() {
    cancel();
    if (thread_.joinable())
        thread_.join();
}

void Exporter::prepare(Workspace& workspace, const char* label, std::function<Work(Session&)> gather) {
    const auto promise = std::make_shared<std::promise<Work>>();
    job_ = std::make_shared<Job>();
    job_->activity = {.label = label, .since = Clock::now()};
    job_->work = promise->get_future();
    const auto run = [promise, gather = std::move(gather)](Observer& observer) {
        promise->set_value(gather(observer.session()));
    };
    workspace.pause();
    workspace.ask({.label = label, .run = run, .lasting = true, .quiet = true});
}

void Exporter::savePicture(Workspace& workspace, const std::string& path) {
    const Work work = [preview = workspace.snapshot().preview, path](Progress&) {
        const Rendering& shown = preview->rendering;
        if (shown.picture)
            reticle::savePicture(path, *shown.picture);
        else
            saveBuffer(path, shown.bytes.bytes(), shown.wordFormat);
        return "Saved " + homelyPath(path);
    };
    std::promise<Work> ready;
    ready.set_value(work);
    job_ = std::make_shared<Job>();
    job_->activity = {.label = "Saving the picture", .since = Clock::now()};
    job_->work = ready.get_future();
}

void Exporter::saveFrames(Workspace& workspace, const std::string& path, uint32_t count) {
    prepare(workspace, "Saving frames", [path, count](Session& shown) -> Work {
        return [path, count, source = shown.path(), options = shown.options()](Progress& progress) {
            Session session(source, options);
            saveSequence(session, path, count, progress);
            return fmt::format("Saved {} frames, from {} on", count, homelyPath(sequenceFile(path, 0)));
        };
    });
}

void Exporter::saveTrace(Workspace& workspace, const std::string& path) {
    prepare(workspace, "Saving the trace", [path](Session& shown) -> Work {
        return [path, frame = shown.source().frame](Progress&) {
            reticle::saveTrace(frame, path);
            return "Saved " + homelyPath(path);
        };
    });
}

std::optional<StatusMessage> Exporter::update() {
    if (job_ && hasArrived(job_->work)) {
        thread_ = std::thread([job = job_, work = std::move(job_->work), wake = wake_]() mutable {
            try {
                job->outcome = {work.get()(job->progress)};
            } catch (const std::future_error&) {
                job->outcome = {"Nothing was saved, since the source was closed", true};
            } catch (const std::exception& error) {
                job->outcome = {job->progress.cancelled() ? "Cancelled" : error.what(),
                                !job->progress.cancelled()};
            }
            job->done = true;
            wake();
        });
    }
    if (!job_ || !job_->done)
        return std::nullopt;
    thread_.join();
    return std::exchange(job_, nullptr)->outcome;
}

std::optional<Activity> Exporter::activity() const {
    if (!job_)
        return std::nullopt;
    return Activity{job_->activity.label, job_->progress.fraction(), job_->activity.since};
}

void Exporter::cancel() {
    if (job_)
        job_->progress.cancel();
}

} // namespace reticle::window
