#include "replay/gpu/worker_process.h"

#include "base/installation.h"

#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace reticle {
namespace {

using namespace std::chrono_literals;
using WorkerClock = std::chrono::steady_clock;

// A cancelled job that ends within this time leaves the worker and its compiled pipelines alive.
constexpr auto cancelGrace = 300ms;
// Loading a driver from a cold disk is slow, however short the time allowed for a frame.
constexpr std::chrono::milliseconds leastStartTime = 30s;

std::string lastWordsIn(const FileDescriptor& log) {
    std::string text(600, '\0');
    const off_t start = std::max<off_t>(::lseek(log.get(), 0, SEEK_CUR) - static_cast<off_t>(text.size()), 0);
    text.resize(std::max<ssize_t>(::pread(log.get(), text.data(), text.size(), start), 0));
    text.erase(text.find_last_not_of('\n') + 1);
    return text;
}

std::vector<std::string> workerCommand(const std::string& device, const std::vector<std::string>& task) {
    std::vector<std::string> command{findInstalled(InstalledPart::GpuWorker), device};
    command.insert(command.end(), task.begin(), task.end());
    return command;
}

} // namespace

struct WorkerProcess::Ends {
    Ends() {
        std::array<int, 2> pair{};
        if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair.data()) != 0)
            fail("no-gpu", "cannot make a socket for the GPU worker: {}", std::strerror(errno));
        ours = FileDescriptor(pair[0]);
        theirs = FileDescriptor(pair[1]);
    }

    FileDescriptor ours;
    FileDescriptor theirs;
    FileDescriptor memory = memoryFile("reticle-gpu-channel");
};

WorkerProcess::WorkerProcess(GpuOptions options, Filtering filtering)
    : WorkerProcess(std::move(options), filtering, {filtering == Filtering::Precise ? "precise" : "default"},
                    Ends()) {}

WorkerProcess::WorkerProcess(GpuOptions options, Filtering filtering, const std::vector<std::string>& task,
                             Ends ends)
    : options_(std::move(options)), filtering_(filtering), log_(memoryFile("reticle-gpu-log")),
      process_(workerCommand(options_.device, task), {{STDOUT_FILENO, log_.get()},
                                                      {STDERR_FILENO, log_.get()},
                                                      {workerSocketNumber, ends.theirs.get()},
                                                      {workerMemoryNumber, ends.memory.get()}}),
      channel_(std::move(ends.ours), std::move(ends.memory)) {}

VulkanSurvey WorkerProcess::survey(const std::vector<std::string>& variables) {
    std::vector<std::string> task{"survey"};
    task.insert(task.end(), variables.begin(), variables.end());
    WorkerProcess worker({.timeout = leastStartTime}, Filtering::Default, task, Ends());
    worker.awaitReply({}, {});
    VulkanSurvey survey = receiveSurvey(worker.channel_);
    survey.lastWords = lastWordsIn(worker.log_);
    return survey;
}

bool WorkerProcess::isUsable() {
    return !isBroken_ && process_.state().kind == ProcessState::Kind::Running;
}

const GpuDevice& WorkerProcess::device(const Progress& progress) {
    if (!device_) {
        awaitReply(progress, {});
        isBroken_ = true; // It stays so if there is no device.
        try {
            device_ = receiveDevice(channel_);
        } catch (const Error& error) {
            if (error.code() == "no-gpu")
                fail("no-gpu", "{}; 'reticle doctor' says how to mend that", error.what());
            throw;
        }
        isBroken_ = false;
    }
    return *device_;
}

ReplayResult WorkerProcess::run(const GpuJob& job, Progress& progress) {
    const std::string name = device(progress).name;
    progress.throwIfCancelled();
    jobs_.send(channel_, job);
    float finished = 0;
    awaitReply(progress,
               [&] { progress.report(std::min(++finished / static_cast<float>(job.repeat), 1.0F)); });
    try {
        ReplayResult result = receiveOutcome(channel_);
        progress.throwIfCancelled();
        result.device = name;
        return result;
    } catch (const Error& error) {
        isBroken_ = error.code() == "gpu-lost";
        throw;
    }
}

void WorkerProcess::awaitReply(const Progress& progress, const std::function<void()>& onRunFinished) {
    const auto allowed = device_ ? options_.timeout : std::max(options_.timeout, leastStartTime);
    auto deadline = WorkerClock::now() + allowed;
    auto lastWanted = WorkerClock::now();
    isBroken_ = true;
    for (ChannelEvent event{}; event != ChannelEvent::Message; event = channel_.await(10ms)) {
        const auto now = WorkerClock::now();
        if (!progress.cancelled())
            lastWanted = now;
        if (now - lastWanted > cancelGrace) {
            isBroken_ = device_.has_value(); // One that is still starting may as well go on.
            progress.throwIfCancelled();
        }
        if (event == ChannelEvent::RunFinished && onRunFinished) {
            deadline = now + allowed;
            onRunFinished();
        }
        if (event == ChannelEvent::Question) {
            jobs_.answer(channel_);
            deadline = WorkerClock::now() + allowed;
        }
        if (event == ChannelEvent::Closed)
            failAsEnded();
        if (process_.state().kind == ProcessState::Kind::Stopped)
            throw WorkerInterrupted("the GPU worker was stopped");
        if (now > deadline)
            fail("gpu-timeout", "the GPU did not {} within {:g} s", device_ ? "finish the frame" : "start",
                 std::chrono::duration<double>(allowed).count());
    }
    isBroken_ = false;
}

void WorkerProcess::failAsEnded() {
    const ProcessState state = process_.awaitEnd();
    const std::string words = lastWordsIn(log_);
    const std::string message = fmt::format("the GPU worker {}{}{}", toString(state),
                                            words.empty() ? "" : "; it last wrote: ", words);
    constexpr std::array fromOutside{SIGKILL, SIGTERM, SIGHUP};
    if (state.kind == ProcessState::Kind::Signalled && std::ranges::count(fromOutside, state.number) != 0)
        throw WorkerInterrupted(message);
    // Newer lavapipes keep their memory in a file, and do not notice when it fails to grow.
    if (rlimit limit{}; state.kind == ProcessState::Kind::Signalled && state.number == SIGBUS &&
                        ::getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        fail("unsupported", "{}, as some drivers are under a limit on a file's size (ulimit -f)", message);
    throw Error(device_ ? "gpu-lost" : "no-gpu", message);
}

} // namespace reticle
