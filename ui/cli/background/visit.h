// One caller's stay at a background session. The thread that works for it never waits for it to read, so a
// caller that is slow or stopped holds up nobody else.
#pragma once

#include "ui/cli/output/console.h"
#include "ui/cli/relay/progress_line.h"
#include "ui/cli/relay/relay.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace reticle {

class Visit {
public:
    explicit Visit(const LocalConnection& caller) : caller_(caller) {}

    // Any thread may call these. What follows the first `finish` is dropped.
    Console console(const SessionRequest& request, bool json);
    void finish(const MessageFields& ending);
    void cancel() { cancelled_ = true; }
    // Also when the caller has asked for that, or has gone.
    bool isCancelled() const { return cancelled_; }

    // Sends the answer as it comes, until it is finished. Meanwhile it calls `tick` every few milliseconds.
    void deliver(const std::function<void()>& tick);
    // From `tick`. The caller hears of it only as often as a bar is drawn.
    void reportProgress(const std::string& label, float fraction);

    pid_t callerId() const { return caller_.peer(); }

private:
    void post(AnswerPart part, const std::string& text);

    const LocalConnection& caller_;
    ProgressPace pace_;
    std::atomic<bool> cancelled_ = false;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::deque<std::string> outbox_;
    bool finished_ = false;
};

} // namespace reticle
