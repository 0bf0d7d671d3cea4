#include "base/process.h"

#include "base/error.h"
#include "base/leftovers.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

namespace reticle {
namespace {

class SpawnSettings {
public:
    explicit SpawnSettings(const std::map<int, int>& descriptors) {
        ::posix_spawn_file_actions_init(&actions);
        const int firstFree = descriptors.empty() ? 3 : std::max(3, descriptors.rbegin()->first + 1);
        for (const auto& [theirs, ours] : descriptors) {
            // One of ours may have the very number that another is to take in the child.
            copies_.emplace_back(::fcntl(ours, F_DUPFD_CLOEXEC, firstFree));
            ::posix_spawn_file_actions_adddup2(&actions, copies_.back().get(), theirs);
        }
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            if (!descriptors.contains(stream))
                ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
        ::posix_spawn_file_actions_addclosefrom_np(&actions, firstFree);

        ::posix_spawnattr_init(&attributes);
        ::posix_spawnattr_setflags(&attributes,
                                   POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
        sigset_t signals;
        sigemptyset(&signals);
        ::posix_spawnattr_setsigmask(&attributes, &signals);
        sigfillset(&signals);
        ::posix_spawnattr_setsigdefault(&attributes, &signals);
    }
    SpawnSettings(const SpawnSettings&) = delete;
    SpawnSettings& operator=(const SpawnSettings&) = delete;
    ~SpawnSettings() {
        ::posix_spawn_file_actions_destroy(&actions);
        ::posix_spawnattr_destroy(&attributes);
    }

    posix_spawn_file_actions_t actions{};
    posix_spawnattr_t attributes{};

private:
    std::vector<FileDescriptor> copies_;
};

} // namespace

FileDescriptor::~FileDescriptor() {
    if (number_ >= 0)
        ::close(number_);
}

FileDescriptor memoryFile(const char* purpose) {
    FileDescriptor file(::memfd_create(purpose, MFD_CLOEXEC));
    if (file.get() < 0)
        fail("cannot-write", "cannot make shared memory: {}", std::strerror(errno));
    return file;
}

std::string toString(const ProcessState& state) {
    switch (state.kind) {
    case ProcessState::Kind::Running: return "is running";
    case ProcessState::Kind::Stopped: return "was stopped";
    case ProcessState::Kind::Exited: return fmt::format("exited with status {}", state.number);
    case ProcessState::Kind::Signalled: break;
    }
    return fmt::format("was ended by signal {} ({})", state.number, ::strsignal(state.number));
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, const std::map<int, int>& descriptors) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    const SpawnSettings settings(descriptors);
    const int reason = ::posix_spawnp(&id_, arguments[0], &settings.actions, &settings.attributes,
                                      arguments.data(), environ);
    if (reason != 0)
        fail("cannot-run", "cannot run {}: {}", command[0], std::strerror(reason));
    addLeftoverChild(id_);
}

ChildProcess::~ChildProcess() {
    if (state().hasEnded())
        return;
    ::kill(id_, SIGKILL);
    awaitEnd();
    dropLeftoverChild(id_);
}

ProcessState ChildProcess::state() {
    if (state_.hasEnded())
        return state_;
    int status = 0;
    const pid_t changed = ::waitpid(id_, &status, WNOHANG | WUNTRACED | WCONTINUED);
    if (changed == 0)
        return state_;
    if (changed < 0) // With SIGCHLD ignored, the system keeps no status.
        state_ = {ProcessState::Kind::Exited, -1};
    else if (WIFEXITED(status))
        state_ = {ProcessState::Kind::Exited, WEXITSTATUS(status)};
    else if (WIFSIGNALED(status))
        state_ = {ProcessState::Kind::Signalled, WTERMSIG(status)};
    else
        state_ = {WIFSTOPPED(status) ? ProcessState::Kind::Stopped : ProcessState::Kind::Running};
    if (state_.hasEnded())
        dropLeftoverChild(id_);
    return state_;
}

ProcessState ChildProcess::awaitEnd() {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 1s;
    while (!state().hasEnded() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(1ms);
    return state_;
}

std::string programFolder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path().string();
}

} // namespace reticle
