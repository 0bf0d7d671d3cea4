// The Session of a background process, which its callers use in turn. Any thread may call any method.
#pragma once

#include "ui/cli/background/endings.h"
#include "ui/cli/background/visit.h"
#include "ui/cli/programs/script.h"

namespace reticle {

class SessionHost {
public:
    // It expires after `timeout` idle seconds, or with none, never.
    SessionHost(Session& session, std::string id, std::optional<double> timeout);

    // Returns once the answer is sent. A caller's commands run with no other caller's between them.
    void answer(const SessionRequest& request, const LocalConnection& caller);

    // It does not wait for the turn.
    bool hasExpired() const;

    // From now on every visit is cancelled, and told why.
    void close() { closed_ = true; }
    bool isClosed() const { return closed_; }

private:
    class Turn;
    using Clock = std::chrono::steady_clock;

    // These finish the visit.
    void run(const SessionRequest& request, Visit& visit);
    void complete(const SessionRequest& request, Visit& visit);

    SessionDescription describe() const;
    // Stops the work in progress, if it is for this visit.
    void interrupt(const Visit& visit);
    void reportProgress(Visit& visit) const;
    CommandRunner::Outcome runCommands(const CommandScript& script, Visit& visit, const Console& console);
    double idleSeconds() const;

    Session& session_;
    const std::string id_;
    const std::filesystem::path folder_ = currentFolder();
    const std::string source_;
    const std::optional<double> timeout_;
    const Console nobody_{false};
    CommandRunner runner_;
    std::atomic<bool> closed_ = false;

    mutable std::mutex mutex_; // For the members below.
    std::condition_variable turnEnded_;
    const Visit* working_ = nullptr;
    Clock::time_point lastUsed_ = Clock::now();
    std::string path_ = "/";
    std::string pick_;
};

} // namespace reticle
