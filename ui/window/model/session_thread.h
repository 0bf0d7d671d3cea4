// Runs a Session on a thread of its own and publishes snapshots, so that the window never waits for it.
//
// The thread loads the newest draft, then runs the queries in order, then renders if the picture is out of
// date. To show something new, add a member to Snapshot and post a Query that fills it in.
#pragma once

#include "ui/window/model/observer.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace reticle::window {

using Clock = std::chrono::steady_clock;

struct Query {
    std::string label; // Shown while it runs.
    std::function<void(Observer&)> run;
    std::string topic;    // If not empty, it replaces a waiting query on the same topic.
    bool lasting = false; // It is run again when an edit interrupts it, and Cancel leaves it waiting.
    bool redraws = false;
    bool quiet = false; // It leaves the last command's failure on show.
    // It runs when nothing else waits, gives way to whatever arrives, and then starts again.
    bool yields = false;
};

struct Activity {
    std::string label;
    float fraction = -1; // Negative when unknown.
    Clock::time_point since;
};

class SessionThread {
public:
    // `wake` is called, on the session's thread, whenever there is something new to show.
    SessionThread(std::string path, SessionOptions options, std::function<void()> wake);
    ~SessionThread();

    // Replaces a draft that still waits. With `interrupt`, the work in hand is abandoned too.
    void load(Draft draft, bool interrupt);
    void post(Query query);
    // Abandons the work in hand, and the moves that wait behind it.
    void cancel();

    std::shared_ptr<const Snapshot> snapshot() const;
    // Absent when there is nothing to do.
    std::optional<Activity> activity() const;

private:
    using Lock = std::unique_lock<std::mutex>;

    bool hasWork() const;
    void serve();
    void loadDraft(Lock& lock);
    void runQuery(Lock& lock, const std::deque<Query>::iterator& next);
    void renderPreview(Lock& lock);
    std::optional<Problem> attempt(Lock& lock, Problem::Stage stage, const Query& work);
    void interruptWork();

    Observer observer_;
    std::function<void()> wake_;

    mutable std::mutex mutex_;
    std::condition_variable workArrived_;
    std::optional<Draft> draft_;
    std::deque<Query> queries_;
    bool renderWanted_ = false;
    bool superseded_ = false; // A newer draft made the work in hand pointless.
    bool yielding_ = false;   // The work in hand is a query that yields.
    bool closing_ = false;
    Progress* progress_ = nullptr; // The Session's, once there is one.
    std::optional<Activity> activity_;
    std::shared_ptr<const Snapshot> published_ = std::make_shared<const Snapshot>();
    std::thread thread_;
};

} // namespace reticle::window
