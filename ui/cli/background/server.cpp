#include "ui/cli/background/server.h"

#include "base/leftovers.h"
#include "ui/cli/background/host.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace reticle {
namespace {

using namespace std::chrono_literals;

// Leaves the starter's terminal and closes all its files, so that whoever reads its output sees the end.
LocalConnection detachFromStarter(const FileDescriptor& socket) {
    constexpr int kept = 3;
    ::setsid();
    ::dup2(socket.get(), kept);
    ::fcntl(kept, F_SETFD, FD_CLOEXEC);
    const int nowhere = ::open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        ::dup2(nowhere, stream);
    ::closefrom(kept + 1);
    return {FileDescriptor(kept), ::getppid()};
}

// The process id, which is not soon used again. Another container that shares the folder may have taken it.
std::string unusedSessionId() {
    pid_t number = ::getpid();
    while (connectLocal(fmt::format("{}/{}", sessionsFolder(), number)))
        ++number;
    return std::to_string(number);
}

class SessionServer {
public:
    SessionServer(const std::string& path, const Call& call, const Console& console)
        : session_(openSession(path, call, console)), host_(*session_, id_, timeoutOf(call)) {}

    const std::string& id() const { return id_; }

    [[noreturn]] void serve() {
        std::error_code gone;
        // With its socket removed, as at a logout, nobody could ever end it.
        while (!host_.isClosed() && !host_.hasExpired() && std::filesystem::exists(listener_.path(), gone))
            welcomeCaller();
        host_.close();
        std::filesystem::remove(listener_.path(), gone);
        // Those who are still here get a moment to hear of the end.
        for (int waits = 0; hasCallers() && waits < 200; ++waits)
            std::this_thread::sleep_for(5ms);
        std::_Exit(0);
    }

private:
    bool hasCallers() const { return presence_.use_count() > 1; }

    void welcomeCaller() {
        try {
            std::optional<LocalConnection> caller = listener_.accept(250ms);
            if (caller)
                std::thread([this, presence = presence_](LocalConnection taken) { attend(std::move(taken)); },
                            std::move(*caller))
                    .detach();
        } catch (const std::exception&) {
            // Out of descriptors or threads, until some callers have left.
            std::this_thread::sleep_for(50ms);
        }
    }

    void attend(LocalConnection caller) try {
        const std::optional<SessionRequest> request = unpackRequest(caller.receive(60s).value_or(""));
        if (!request)
            return;
        if (request->verb == SessionRequest::Verb::End) {
            // The copy stays open until the process has gone, which is what the caller waits for.
            ::fcntl(caller.descriptor(), F_DUPFD_CLOEXEC, 0);
            host_.close();
            listener_.stop();
            return;
        }
        host_.answer(*request, caller);
    } catch (const std::exception&) {
        // Out of memory or threads. That ends this caller's connection, and not the session.
        caller.end();
    }

    const std::string id_ = unusedSessionId();
    const std::unique_ptr<Session> session_;
    SessionHost host_;
    const LocalListener listener_{sessionsFolder() + "/" + id_};
    const std::shared_ptr<bool> presence_ = std::make_shared<bool>(); // Each caller's thread holds a copy.
};

[[noreturn]] void abandonOpening() {
    clearLeftovers();
    std::_Exit(1);
}

// Tells the starter the exit status and the id. The process ends here if the source cannot be opened, or if
// the starter goes first, since nobody would learn the id.
std::unique_ptr<SessionServer> openForStarter(const LocalConnection& starter, const SessionRequest& request,
                                              const std::string& path, const Call& call) {
    Visit visit(starter);
    const Console console = visit.console(request, call.has("--json"));
    const auto refuse = [&](const Error& error, ExitStatus status) {
        console.failure(error);
        visit.finish({std::to_string(static_cast<int>(status))});
    };
    std::unique_ptr<SessionServer> server;
    std::atomic<bool> isOpen = false;
    const std::jthread messenger([&] {
        visit.deliver([&] {
            if (visit.isCancelled() && !isOpen)
                abandonOpening();
            if (request.showsProgress)
                visit.reportProgress("opening", -1);
        });
        if (!isOpen)
            abandonOpening();
    });
    try {
        const Deadline deadline(call.deadline(), {},
                                [&](const Error& error) { refuse(error, ExitStatus::Failure); });
        server = std::make_unique<SessionServer>(path, call, console);
        isOpen = true;
        visit.finish({"0", server->id()});
    } catch (const std::exception&) {
        refuse(currentError(), ExitStatus::WrongCall);
    }
    return server;
}

} // namespace

std::optional<double> timeoutOf(const Call& call) {
    const std::optional<OptionValue> given = call.value("--timeout");
    if (!given)
        return 7200;
    return given->text == "0" ? std::nullopt : std::optional(given->seconds());
}

std::variant<std::string, ExitStatus> startSession(const std::string& path, const Call& call) {
    std::array<int, 2> pair{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, pair.data()) != 0)
        fail("no-socket", "cannot make a socket: {}", std::strerror(errno));
    FileDescriptor ours(pair[0]);
    FileDescriptor theirs(pair[1]);
    const SessionRequest here = requestFromHere(SessionRequest::Verb::Run);
    const pid_t child = ::fork();
    if (child < 0)
        fail("cannot-run", "cannot start a session: {}", std::strerror(errno));
    if (child == 0) {
        const std::unique_ptr<SessionServer> server =
            openForStarter(detachFromStarter(theirs), here, path, call);
        server->serve();
    }
    theirs = FileDescriptor();
    const std::optional<MessageFields> ending = relayAnswer(LocalConnection(std::move(ours), child));
    if (!ending)
        throw WrongCall({"session-died", fmt::format("the session died while it was opening {}", path)});
    if (ending->size() == 2)
        return ending->at(1);
    return static_cast<ExitStatus>(exitStatusIn(*ending));
}

} // namespace reticle
