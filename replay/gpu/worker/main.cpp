// reticle-gpu-worker DEVICE precise|default: runs frames for the Reticle that started it, and ends with it.
// reticle-gpu-worker DEVICE survey [NAME=VALUE]...: only tells it what Vulkan offers with those variables.
#include "replay/gpu/channel/messages.h"
#include "replay/gpu/worker/prepare/samples.h"
#include "replay/gpu/worker/prepare/widening.h"
#include "replay/gpu/worker/vulkan/executor.h"
#include "replay/gpu/worker/vulkan/surveying.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace reticle {
namespace {

// PR_SET_PDEATHSIG would fire as soon as the thread that started us ends. The socket lasts as long as the
// process does.
void exitWithParent() {
    std::thread([] {
        pollfd parent{.fd = workerSocketNumber, .events = POLLRDHUP};
        while (::poll(&parent, 1, -1) <= 0) {
        }
        ::_exit(0);
    }).detach();
}

// The loader passes over this variable when the user has named drivers with VK_DRIVER_FILES or
// VK_ICD_FILENAMES.
void offerExtraDrivers() {
#ifdef RETICLE_EXTRA_DRIVERS
    const char* theirs = std::getenv("VK_ADD_DRIVER_FILES");
    const std::string before = theirs != nullptr && *theirs != '\0' ? theirs + std::string(":") : "";
    ::setenv("VK_ADD_DRIVER_FILES", (before + RETICLE_EXTRA_DRIVERS).c_str(), 1);
#endif
}

// By default lavapipe filters 8-bit textures in 8 bits and only estimates the length of a gradient, which
// would make most textured pixels differ from the emulator's.
void askLavapipeForPreciseSampling() {
    ::setenv("GALLIVM_PERF", "no_aos_sampling,no_rho_approx", 0);
}

void answer(GpuJob job, Executor& executor, Channel& channel) {
    std::vector<std::string> notices =
        widenUnreadableTextures(job.frame, std::bind_front(&Executor::canRead, &executor));
    const SampleTransfers samples(job);
    startOutcome(channel);
    ReplayResult result = executor.run(
        job, samples.ownCommands(), [&] { channel.send(ChannelEvent::RunFinished); },
        [&](ResourceId resource, std::span<const std::byte> contents) {
            if (const auto gathered = samples.gather(resource, contents))
                addContents(channel, gathered->first, gathered->second);
            else
                addContents(channel, resource, contents);
        });
    for (std::string& notice : executor.takeNotices())
        notices.push_back(std::move(notice));
    result.notices = std::move(notices);
    sendOutcome(channel, result);
}

template <class Work>
void reportingFailure(Channel& channel, const char* unexpectedCode, const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        sendFailure(channel, error.code(), error.what());
    } catch (const std::bad_alloc&) {
        sendFailure(channel, unexpectedCode, "the GPU worker ran out of memory");
    } catch (const std::exception& error) {
        sendFailure(channel, unexpectedCode, error.what());
    }
}

[[noreturn]] void serve(const std::string& deviceName) {
    Channel channel{FileDescriptor(workerSocketNumber), FileDescriptor(workerMemoryNumber)};
    std::optional<Executor> executor;
    reportingFailure(channel, "no-gpu", [&] { sendDevice(channel, executor.emplace(deviceName).device()); });
    std::map<uint64_t, Blob> blobs;
    for (;;) {
        const ChannelEvent event = channel.await(std::chrono::hours(1));
        // Tearing a driver down is slow, and nothing is gained by it.
        if (event == ChannelEvent::Closed)
            ::_exit(0);
        if (event == ChannelEvent::Message)
            reportingFailure(channel, "gpu-lost",
                             [&] { answer(receiveJob(channel, blobs), executor.value(), channel); });
    }
}

[[noreturn]] void survey(std::span<char*> variables) {
    for (char* assignment : variables)
        ::putenv(assignment);
    offerExtraDrivers();
    Channel channel{FileDescriptor(workerSocketNumber), FileDescriptor(workerMemoryNumber)};
    reportingFailure(channel, "no-gpu", [&] { sendSurvey(channel, surveyThisProcess()); });
    ::_exit(0);
}

} // namespace
} // namespace reticle

int main(int count, char** arguments) {
    struct stat socket {};
    if (count < 3 || ::fstat(reticle::workerSocketNumber, &socket) != 0 || !S_ISSOCK(socket.st_mode)) {
        std::fputs("reticle-gpu-worker is started by reticle, and is of no use alone.\n", stderr);
        return 2;
    }
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // A driver's crash is reported to the user, and its core would take seconds to write.
    const rlimit noCore{};
    ::setrlimit(RLIMIT_CORE, &noCore);
    try {
        reticle::exitWithParent();
        if (std::string_view(arguments[2]) == "survey")
            reticle::survey({arguments + 3, arguments + count});
        reticle::offerExtraDrivers();
        if (std::string_view(arguments[2]) == "precise")
            reticle::askLavapipeForPreciseSampling();
        reticle::serve(arguments[1]);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
