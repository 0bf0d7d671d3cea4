// The requests that wait for the one thread that uses the Session, and the way for a request to interrupt
// that thread's work.
#pragma once

#include "base/progress.h"
#include "ui/dap/protocol/channel.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>

namespace reticle::dap {

class Inbox {
public:
    enum class Treatment { Waits, Interrupts, WasAnswered };
    // It runs on any thread, and must not use the Session.
    using Triage = std::function<Treatment(const Message&)>;

    // While it lives, `cancel` and the triage can end the work that reports to a Progress.
    class Work {
    public:
        Work(Inbox& inbox, Progress& progress, Triage triage = {});
        Work(const Work&) = delete;
        Work& operator=(const Work&) = delete;
        ~Work();

    private:
        Inbox& inbox_;
    };

    void push(Message message);
    // Waits for one, which is then the request in hand.
    Message take();
    std::optional<Message> takeIf(const std::function<bool(const Message&)>& isWanted);

    void cancel(int64_t seq);
    // Whether the request in hand is no longer wanted.
    bool isCancelled();
    // Waits for close(). If that takes longer than `patience`, it cancels this work and all later work.
    void drain(std::chrono::milliseconds patience);
    void close();

private:
    // Whether it is still to be served.
    bool admit(const Message& message);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Message> waiting_;
    std::optional<int64_t> inHand_;
    bool isCancelled_ = false;
    bool isAbandoned_ = false;
    bool isClosed_ = false;
    Progress* progress_ = nullptr;
    Triage triage_;
};

} // namespace reticle::dap
