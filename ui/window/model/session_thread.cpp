#include "ui/window/model/session_thread.h"

#include <algorithm>
#include <utility>

namespace reticle::window {

SessionThread::SessionThread(std::string path, SessionOptions options, std::function<void()> wake)
    : observer_(std::move(path), std::move(options)), wake_(std::move(wake)), thread_([this] { serve(); }) {}

SessionThread::~SessionThread() {
    {
        const Lock lock(mutex_);
        closing_ = true;
        interruptWork();
    }
    workArrived_.notify_one();
    thread_.join();
}

void SessionThread::load(Draft draft, bool interrupt) {
    const Lock lock(mutex_);
    draft_ = std::move(draft);
    if (interrupt || yielding_) {
        superseded_ = true;
        interruptWork();
    }
    workArrived_.notify_one();
}

void SessionThread::post(Query query) {
    const Lock lock(mutex_);
    if (!query.topic.empty())
        std::erase_if(queries_, [&](const Query& waiting) { return waiting.topic == query.topic; });
    if (yielding_) {
        superseded_ = true;
        interruptWork();
    }
    queries_.push_back(std::move(query));
    workArrived_.notify_one();
}

void SessionThread::cancel() {
    const Lock lock(mutex_);
    std::erase_if(queries_, [](const Query& waiting) { return !waiting.lasting; });
    interruptWork();
}

void SessionThread::interruptWork() {
    if (progress_ != nullptr)
        progress_->cancel();
}

std::shared_ptr<const Snapshot> SessionThread::snapshot() const {
    const Lock lock(mutex_);
    return published_;
}

std::optional<Activity> SessionThread::activity() const {
    const Lock lock(mutex_);
    if (!activity_)
        return hasWork() ? std::optional(Activity{.since = Clock::now()}) : std::nullopt;
    return Activity{activity_->label, progress_ != nullptr ? progress_->fraction() : -1, activity_->since};
}

bool SessionThread::hasWork() const {
    return draft_ || renderWanted_ || (progress_ != nullptr && !queries_.empty());
}

void SessionThread::serve() {
    Lock lock(mutex_);
    bool redrawOwed = false; // The stream of values from a slider must not keep the picture waiting.
    while (true) {
        workArrived_.wait(lock, [this] { return closing_ || hasWork(); });
        if (closing_)
            return;
        const auto urgent = std::ranges::find(queries_, false, &Query::yields);
        const bool wasQuery = !draft_;
        if (draft_)
            loadDraft(lock);
        else if (urgent != queries_.end() && !(urgent->redraws && redrawOwed))
            runQuery(lock, urgent);
        else if (renderWanted_)
            renderPreview(lock);
        else
            runQuery(lock, queries_.begin());
        redrawOwed = renderWanted_ && (redrawOwed || wasQuery);
        if (observer_.isOpen())
            observer_.collectNotices();
        published_ = std::make_shared<const Snapshot>(observer_.snapshot());
        wake_();
    }
}

std::optional<Problem> SessionThread::attempt(Lock& lock, Problem::Stage stage, const Query& work) {
    activity_ = Activity{.label = work.label, .since = Clock::now()};
    superseded_ = false;
    if (progress_ != nullptr)
        progress_->reset();
    lock.unlock();
    std::optional<Problem> problem;
    try {
        work.run(observer_);
    } catch (const Error& error) {
        problem = Problem{stage, error.code(), error.diagnostics()};
        if (problem->diagnostics.empty())
            problem->diagnostics.push_back({.message = error.what()});
    } catch (const std::exception& error) {
        // Whatever goes wrong here, the user's unsaved text must outlive it.
        problem = Problem{stage, "internal", {{.message = error.what()}}};
    }
    lock.lock();
    activity_.reset();
    if (observer_.isOpen())
        progress_ = &observer_.session().progress();
    return problem;
}

void SessionThread::loadDraft(Lock& lock) {
    const Draft draft = *std::exchange(draft_, std::nullopt);
    std::optional<Problem> problem =
        attempt(lock, Problem::Stage::Load, {"Compiling", [&](Observer& observer) { observer.load(draft); }});
    renderWanted_ = !problem;
    // A failure to render stays on show until the next attempt has an outcome.
    if (problem ? !superseded_ : observer_.snapshot().outdated())
        observer_.snapshot().problem = std::move(problem);
}

void SessionThread::runQuery(Lock& lock, const std::deque<Query>::iterator& next) {
    Query query = std::move(*next);
    queries_.erase(next);
    yielding_ = query.yields;
    std::optional<Problem> problem = attempt(lock, Problem::Stage::Command, query);
    yielding_ = false;
    if (problem && superseded_) {
        if (query.yields && std::ranges::count(queries_, query.topic, &Query::topic) == 0)
            queries_.push_back(std::move(query));
        else if (query.lasting && !query.yields)
            queries_.push_front(std::move(query));
        return;
    }
    renderWanted_ = renderWanted_ || (query.redraws && !problem && !observer_.snapshot().outdated());
    if (problem || !query.quiet)
        observer_.snapshot().commandProblem = std::move(problem);
}

void SessionThread::renderPreview(Lock& lock) {
    renderWanted_ = false;
    Snapshot& snapshot = observer_.snapshot();
    std::shared_ptr<const Preview> shown = snapshot.preview;
    std::optional<Problem> problem = attempt(lock, Problem::Stage::Render, {"Rendering", &Observer::render});
    if (!superseded_)
        snapshot.problem = std::move(problem);
    else if (shown)
        snapshot.preview = std::move(shown);
}

} // namespace reticle::window
