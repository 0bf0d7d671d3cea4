#include "capture/client/capture_target.h"

#include "base/error.h"
#include "base/installation.h"
#include "capture/client/layer_environment.h"
#include "capture/client/processes.h"
#include "capture/client/ready_programs.h"

#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>

namespace reticle {
namespace {

using namespace std::chrono_literals;

constexpr auto messagePatience = 5s;
// What a program leaves behind may be the real program, or a daemon that never ends.
constexpr auto stragglerPatience = 15s;

std::string unusedRuntimePath() {
    static std::atomic<int> made = 0;
    return fmt::format("{}/{}-{}", runtimeFolder("launchers"), ::getpid(), made++);
}

// Unlike a ChildProcess it shares our terminal and descriptors, as if the shell had started it.
pid_t spawnInForeground(const ProgramLaunch& launch, const Environment& environment) {
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    if (launch.outputTo >= 0)
        ::posix_spawn_file_actions_adddup2(&actions, launch.outputTo, STDOUT_FILENO);
    if (launch.errorsTo >= 0)
        ::posix_spawn_file_actions_adddup2(&actions, launch.errorsTo, STDERR_FILENO);
    if (!launch.folder.empty())
        ::posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    pid_t process = 0;
    const int reason = ::posix_spawnp(&process, launch.command.at(0).c_str(), &actions, nullptr,
                                      TextArray(launch.command).get(), TextArray(environment).get());
    ::posix_spawn_file_actions_destroy(&actions);
    if (reason != 0)
        fail("cannot-run", "cannot run {}: {}", launch.command[0], std::strerror(reason));
    return process;
}

} // namespace

CaptureTarget::CaptureTarget(const ProgramLaunch& launch, std::vector<ControlRequest> opening,
                             std::string only)
    : opening_(std::move(opening)), only_(std::move(only)), claim_(unusedRuntimePath()) {
    ::unlink(claim_.c_str());
    Environment environment =
        withCaptureLayer(currentEnvironment(), findInstalled(InstalledPart::LayerFolder));
    environment[controllerVariable] = listener_.emplace(unusedRuntimePath()).path();
    process_ = spawnInForeground(launch, environment);
}

CaptureTarget::CaptureTarget(pid_t process, std::vector<ControlRequest> opening, std::string only)
    : process_(process), opening_(std::move(opening)), only_(std::move(only)), claim_(unusedRuntimePath()) {
    ::unlink(claim_.c_str());
    checkCanBeCaptured(process);
}

CaptureTarget::~CaptureTarget() {
    ::unlink(claim_.c_str());
}

bool CaptureTarget::hasBegunToSave() const {
    return ::access(claim_.c_str(), F_OK) == 0;
}

void CaptureTarget::admitNewcomers() {
    if (listener_) {
        while (std::optional<LocalConnection> caller = listener_->accept(0ms))
            peers_.push_back({std::move(*caller)});
    } else if (peers_.empty()) {
        for (LocalConnection& connection : connectToPrograms(process_))
            peers_.push_back({std::move(connection)});
    }
}

void CaptureTarget::greet(Peer& peer) {
    peer.isGreeted = true;
    for (ControlRequest request : opening_) {
        if (auto* order = std::get_if<CaptureOrder>(&request))
            order->claim = claim_;
        peer.connection.send(encodeMessage(request), messagePatience);
    }
    peer.connection.send(encodeMessage(StartProgram{}), messagePatience);
}

void CaptureTarget::receiveFrom(Peer& peer) {
    constexpr size_t mostQueued = 1000;
    while (events_.size() < mostQueued && peer.connection.awaitMessage(0ms)) {
        const std::optional<std::string> message = peer.connection.receive(messagePatience);
        if (!message) {
            peer.connection = {FileDescriptor(), 0};
            return;
        }
        ControlEvent event = decodeEvent(*message);
        if (const auto* status = std::get_if<ProgramStatus>(&event); status != nullptr && !peer.isGreeted) {
            if (!only_.empty() && status->program != only_) {
                peer.connection.end();
                continue;
            }
            greet(peer);
        }
        events_.push_back({peer.connection.peer(), std::move(event)});
    }
}

std::optional<TargetEvent> CaptureTarget::nextEvent(std::chrono::milliseconds patience) {
    if (events_.empty()) {
        std::vector<pollfd> watched{{.fd = listener_ ? listener_->descriptor() : -1, .events = POLLIN}};
        for (const Peer& peer : peers_)
            watched.push_back({.fd = peer.connection.descriptor(), .events = POLLIN});
        ::poll(watched.data(), watched.size(), static_cast<int>(patience.count()));
        admitNewcomers();
        for (Peer& peer : peers_)
            receiveFrom(peer);
        std::erase_if(peers_, [](const Peer& peer) { return peer.connection.descriptor() < 0; });
    }
    if (events_.empty())
        return std::nullopt;
    TargetEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
}

void CaptureTarget::send(const ControlRequest& request) {
    ::unlink(claim_.c_str());
    ControlRequest claimed = request;
    if (auto* order = std::get_if<CaptureOrder>(&claimed))
        order->claim = claim_;
    for (const Peer& peer : peers_)
        if (peer.isGreeted)
            peer.connection.send(encodeMessage(claimed), messagePatience);
}

void CaptureTarget::keepOnly(pid_t process) {
    opening_.clear();
    std::erase_if(peers_, [&](const Peer& peer) { return peer.connection.peer() != process; });
}

void CaptureTarget::signal(int number) {
    if (!listener_)
        return;
    std::vector<pid_t> family = processesWithVariable(controllerVariable, listener_->path());
    if (!hasProcessEnded() && std::ranges::find(family, process_) == family.end())
        family.push_back(process_);
    for (const pid_t process : family)
        ::kill(process, number);
}

bool CaptureTarget::hasProcessEnded() {
    if (!listener_)
        return !factsOfProcess(process_);
    int status = 0;
    if (!endedAt_ && ::waitpid(process_, &status, WNOHANG) != 0) {
        endedAt_ = std::chrono::steady_clock::now();
        state_ = WIFSIGNALED(status) ? ProcessState{ProcessState::Kind::Signalled, WTERMSIG(status)}
                                     : ProcessState{ProcessState::Kind::Exited, WEXITSTATUS(status)};
    }
    return endedAt_.has_value();
}

bool CaptureTarget::hasEnded(bool awaitsStragglers) {
    if (!hasProcessEnded() || !events_.empty() || !peers_.empty())
        return false;
    if (!listener_)
        return true;
    const bool mayCome = awaitsStragglers &&
                         std::chrono::steady_clock::now() < *endedAt_ + stragglerPatience &&
                         !processesWithVariable(controllerVariable, listener_->path()).empty();
    admitNewcomers();
    return peers_.empty() && !mayCome;
}

} // namespace reticle
