#include "capture/layer/control/schedule.h"

#include "base/error.h"
#include "capture/layer/control/destination.h"

#include <filesystem>

namespace reticle::layer {

FrameUnit Schedule::unitOf(const CaptureOrder& order) const {
    return order.perSubmit ? FrameUnit::Submission : counter_.unit();
}

Schedule::Job* Schedule::recordedJob() {
    const auto job = std::ranges::find(jobs_, Job::State::Recording, &Job::state);
    return job != jobs_.end() ? &*job : nullptr;
}

void Schedule::add(CaptureOrder order, ControllerHandle controller) {
    const FrameUnit unit = unitOf(order);
    jobs_.push_back({.order = std::move(order), .controller = std::move(controller), .unit = unit});
    advance();
}

void Schedule::withdraw(const Controller& controller) {
    for (Job& job : jobs_)
        if (job.controller.get() == &controller)
            stop(job, Job::State::Done);
    advance();
}

void Schedule::beginByHand(CaptureOrder order, ControllerHandle controller) {
    if (recording_)
        fail("busy", "another capture is being recorded");
    endedByLoss_.reset();
    start(jobs_.emplace_back(Job{.order = std::move(order),
                                 .controller = std::move(controller),
                                 .unit = counter_.unit(),
                                 .byHand = true}));
}

std::string Schedule::endByHand(bool keep) {
    if (endedByLoss_)
        return *std::exchange(endedByLoss_, std::nullopt);
    Job* job = recordedJob();
    if (job == nullptr || !job->byHand)
        fail("not-capturing", "no capture was begun");
    if (keep)
        finish(*job);
    else
        stop(*job, Job::State::Done);
    std::string failure = job->failure;
    advance();
    return failure;
}

void Schedule::advance() {
    for (Job& job : jobs_)
        if (job.unit != unitOf(job.order))
            changeUnit(job);
    if (Job* job = recordedJob(); job != nullptr && job->goesByFrames() &&
                                  counter_.frames(job->unit) - job->firstFrame >= job->order.count) {
        if (job->order.frame || recording_->hasWork())
            finish(*job);
        else
            stop(*job, Job::State::Waiting);
    }
    for (Job& job : jobs_)
        if (job.state == Job::State::Waiting && job.goesByFrames())
            startIfDue(job);
    jobs_.remove_if([](const Job& job) { return job.state == Job::State::Done; });
}

// The program has turned out to present, or to mark its own frames.
void Schedule::changeUnit(Job& job) {
    const FrameUnit before = std::exchange(job.unit, unitOf(job.order));
    if (before != FrameUnit::Submission)
        return; // The count goes on from the presents.
    const uint64_t now = counter_.frames(job.unit);
    if (job.state == Job::State::Recording) {
        if (job.goesByFrames() && job.firstFrame != 0)
            stop(job, Job::State::Waiting);
        job.firstFrame = 0;
    } else if (job.state == Job::State::SavedForNow && now <= job.order.frame) {
        job.state = Job::State::Waiting;
        std::error_code replacedLater;
        if (std::filesystem::is_regular_file(job.order.path, replacedLater))
            std::filesystem::remove(job.order.path, replacedLater);
        const char* reason = job.unit == FrameUnit::Present ? "now has a window" : "marks its own frames";
        job.controller->tell(CaptureNotice{
            fmt::format("the program {}, so its frames are not submissions after all; capturing again",
                        reason),
            true});
    } else if (job.state == Job::State::SavedForNow) {
        job.state = Job::State::Done;
        job.controller->tell(CaptureNotice{"the trace may hold only the start of frame 0: call "
                                           "reticleFrameBoundary() before the first frame too"});
    }
}

void Schedule::startIfDue(Job& job) {
    const uint64_t now = counter_.frames(job.unit);
    const uint64_t wanted = job.order.frame.value_or(now);
    if (now == wanted && counter_.isFresh(job.unit) && !recording_)
        start(job);
    else if (now > wanted)
        abort(job, "frame-gone",
              fmt::format("frame {} has gone by; the program is at frame {}", wanted, now));
}

void Schedule::start(Job& job) {
    recording_.emplace();
    job.state = Job::State::Recording;
    job.firstFrame = counter_.frames(job.unit);
    job.openScopes = job.closedScopes = 0;
}

void Schedule::stop(Job& job, Job::State next) {
    if (std::exchange(job.state, next) == Job::State::Recording)
        recording_.reset();
}

void Schedule::abort(Job& job, const std::string& code, const std::string& message) {
    stop(job, Job::State::Done);
    job.failure = code;
    job.controller->tell(CaptureFailed{code, message});
}

void Schedule::finish(Job& job, std::vector<std::string> warnings, const DeviceRecorder* lost) {
    if (!recording_->hasWork())
        return abort(job, "empty", "the program submitted nothing while the capture lasted");
    if (!claimOrder(job.order))
        return stop(job, Job::State::Done);
    job.order.claim.clear();
    try {
        CaptureSaved saved =
            saveCapture(recording_->finish(lost, warnings), job.order, job.firstFrame, lost != nullptr);
        saved.frames = counter_.frames(job.unit) - job.firstFrame;
        saved.warnings = std::move(warnings);
        const bool isGuess = job.unit == FrameUnit::Submission && !job.order.perSubmit && job.order.frame &&
                             job.goesByFrames() && lost == nullptr;
        stop(job, isGuess ? Job::State::SavedForNow : Job::State::Done);
        job.controller->tell(saved);
    } catch (const Error& error) {
        abort(job, error.code(), error.what());
    } catch (const std::exception& error) {
        abort(job, "capture-failed", error.what());
    }
}

void Schedule::scopeOpened(const std::string& label) {
    constexpr size_t mostScopesTold = 40;
    for (Job& job : jobs_) {
        if (job.order.scope.empty() || !job.isPending())
            continue;
        std::set<std::string>& told = job.controller->scopesTold;
        if ((told.size() < mostScopesTold || label == job.order.scope) && told.insert(label).second)
            job.controller->tell(ScopeSeen{label});
        if (label != job.order.scope)
            continue;
        if (!recording_ && counter_.frames(job.unit) >= job.order.frame.value_or(0))
            start(job);
        job.openScopes += job.state == Job::State::Recording ? 1 : 0;
    }
}

void Schedule::scopeClosed(const std::string& label) {
    Job* job = recordedJob();
    if (job == nullptr || job->order.scope != label || job->openScopes == 0 || --job->openScopes > 0)
        return;
    if (!recording_->hasWork())
        stop(*job, Job::State::Waiting);
    else if (++job->closedScopes >= job->order.count)
        finish(*job);
}

void Schedule::deviceLost(const DeviceRecorder& device) {
    if (Job* job = recordedJob(); job != nullptr && recording_->hasWorkOf(device)) {
        finish(*job, {}, &device);
        if (job->byHand)
            endedByLoss_ = job->failure;
    }
    for (const Job& job : jobs_) {
        if (job.state == Job::State::Done)
            continue;
        // A loss is noticed after the submission that caused it.
        const uint64_t now = counter_.frames(job.unit);
        const uint64_t frame = now > 0 && counter_.isFresh(job.unit) ? now - 1 : now;
        job.controller->tell(
            CaptureNotice{fmt::format("the device was lost in frame {} or just before", frame)});
    }
}

void Schedule::programEnding() {
    Job* job = recordedJob();
    if (job == nullptr || !recording_->hasWork())
        return;
    const uint64_t done =
        job->goesByFrames() ? counter_.frames(job->unit) - job->firstFrame : job->closedScopes;
    if (job->byHand || (job->openScopes > 0 && done == 0))
        finish(*job, {"the program ended before the capture did"});
    else if (done > 0)
        finish(*job, {fmt::format("the program ended after {} of the {} {}", done, job->order.count,
                                  job->goesByFrames() ? "frames" : "scopes")});
}

bool Schedule::awaitsFrames(const Controller& controller) const {
    return std::ranges::any_of(
        jobs_, [&](const Job& job) { return job.isPending() && job.controller.get() == &controller; });
}

bool Schedule::awaitsScope() const {
    return std::ranges::any_of(jobs_, [](const Job& job) { return !job.order.scope.empty(); });
}

bool Schedule::countsSubmissions() const {
    return std::ranges::any_of(jobs_, [](const Job& job) {
        return job.isPending() && !job.byHand &&
               (job.unit == FrameUnit::Submission || !job.order.scope.empty());
    });
}

} // namespace reticle::layer
