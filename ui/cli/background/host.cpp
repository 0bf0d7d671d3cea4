#include "ui/cli/background/host.h"

#include "ui/cli/arguments/command_line.h"
#include "ui/cli/commands/completion.h"

#include <fmt/format.h>
#include <unistd.h>

#include <thread>

namespace reticle {
namespace {

struct HostedCall {
    CommandScript script;
    bool json = false;
};

// None unless the words are a well-formed list of commands for this session.
std::optional<HostedCall> hostedCallOf(const MessageFields& words, const std::string& id) {
    try {
        const Call call = parseCommandLine(words);
        CommandScript script = scriptOf(call);
        if (call.text("--session") != id || call.has("--help") || script.commands.empty())
            return std::nullopt;
        return HostedCall{std::move(script), call.has("--json")};
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

// While it lives, the session is this visit's, and works in its caller's folder.
class SessionHost::Turn {
public:
    Turn(SessionHost& host, const Visit& visit, const SessionRequest& request, std::optional<double> patience)
        : host_(host) {
        const Clock::time_point start = Clock::now();
        std::unique_lock lock(host.mutex_);
        while (host.working_ != nullptr) {
            host.turnEnded_.wait_for(lock, std::chrono::milliseconds(20));
            if (visit.isCancelled())
                fail("cancelled", "cancelled");
            if (patience && std::chrono::duration<double>(Clock::now() - start).count() > *patience)
                fail("deadline", "session {} was busy with another caller for all of the --deadline of {} s",
                     host.id_, *patience);
        }
        // The second way leads even to a folder that has been removed.
        if (::chdir(request.folder.c_str()) != 0 &&
            ::chdir(fmt::format("/proc/{}/cwd", visit.callerId()).c_str()) != 0)
            fail("cannot-open", "session {} cannot enter the current folder", host.id_);
        host.working_ = &visit;
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    ~Turn() {
        std::error_code gone;
        std::filesystem::current_path(host_.folder_, gone);
        const std::lock_guard lock(host_.mutex_);
        host_.working_ = nullptr;
        host_.lastUsed_ = Clock::now();
        host_.turnEnded_.notify_all();
    }

private:
    SessionHost& host_;
};

SessionHost::SessionHost(Session& session, std::string id, std::optional<double> timeout)
    : session_(session), id_(std::move(id)), source_((folder_ / session.path()).lexically_normal()),
      timeout_(timeout), runner_(session, nobody_, CommandBounds()) {}

void SessionHost::answer(const SessionRequest& request, const LocalConnection& caller) {
    Visit visit(caller);
    const std::jthread worker([&] {
        switch (request.verb) {
        case SessionRequest::Verb::Run: return run(request, visit);
        case SessionRequest::Verb::Complete: return complete(request, visit);
        case SessionRequest::Verb::Describe: return visit.finish(fieldsOf(describe()));
        default: return visit.finish({});
        }
    });
    visit.deliver([&] {
        if (closed_)
            visit.cancel();
        if (visit.isCancelled())
            interrupt(visit);
        if (request.showsProgress && request.verb == SessionRequest::Verb::Run)
            reportProgress(visit);
    });
}

void SessionHost::run(const SessionRequest& request, Visit& visit) {
    const std::optional<HostedCall> hosted = hostedCallOf(request.words, id_);
    if (!hosted)
        return visit.finish({});
    const Console console = visit.console(request, hosted->json);
    RunEnding ending;
    try {
        const Turn turn(*this, visit, request, hosted->script.bounds.seconds);
        const CommandRunner::Outcome outcome = runCommands(hosted->script, visit, console);
        const bool failed = runner_.anyFailed() || outcome == CommandRunner::Outcome::Cancelled;
        ending = {failed, outcome, runner_.repeatable(), promptFor(session_)};
        const std::string path = session_.list().self.path;
        const std::string pick = session_.stop() ? runner_.lastPick() : "";
        const std::lock_guard lock(mutex_);
        path_ = path;
        pick_ = pick;
    } catch (const std::exception&) {
        console.failure(currentError());
    }
    if (closed_ && visit.isCancelled()) {
        console.failure({"session-ended", fmt::format("session {} was terminated", id_)});
        ending = {.outcome = CommandRunner::Outcome::Quit};
    }
    visit.finish(fieldsOf(ending));
}

CommandRunner::Outcome SessionHost::runCommands(const CommandScript& script, Visit& visit,
                                                const Console& console) {
    runner_.serve(console, script.bounds);
    runner_.whenStuck([&visit] {
        visit.cancel();
        visit.finish(fieldsOf(RunEnding()));
    });
    CommandRunner::Outcome last = CommandRunner::Outcome::Done;
    runScript(script, [&](const std::string& line) {
        session_.progress().reset();
        if (visit.isCancelled())
            return last = CommandRunner::Outcome::Cancelled;
        if (script.echo)
            echoCommand(session_, line, console);
        return last = runner_.run(line);
    });
    return last;
}

void SessionHost::complete(const SessionRequest& request, Visit& visit) {
    MessageFields ending;
    try {
        // Tab must not hang while somebody else's command runs.
        const Turn turn(*this, visit, request, 0.2);
        session_.progress().reset();
        ending = fieldsOf(completionsOf(session_, request.words.at(0)));
    } catch (const std::exception&) {
        ending.clear();
    }
    visit.finish(ending);
}

SessionDescription SessionHost::describe() const {
    const std::lock_guard lock(mutex_);
    return {source_, path_, pick_, working_ != nullptr, idleSeconds(), timeout_.value_or(0)};
}

bool SessionHost::hasExpired() const {
    const std::lock_guard lock(mutex_);
    return timeout_ && idleSeconds() > *timeout_;
}

void SessionHost::interrupt(const Visit& visit) {
    const std::lock_guard lock(mutex_);
    if (working_ == &visit)
        session_.progress().cancel();
}

void SessionHost::reportProgress(Visit& visit) const {
    const std::lock_guard lock(mutex_);
    if (working_ == &visit)
        visit.reportProgress("session " + id_, session_.progress().fraction());
    else if (working_ != nullptr)
        visit.reportProgress("waiting for another caller", -1);
}

double SessionHost::idleSeconds() const {
    return working_ != nullptr ? 0 : std::chrono::duration<double>(Clock::now() - lastUsed_).count();
}

} // namespace reticle
