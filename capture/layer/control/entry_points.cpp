// The ways into the director: from the recorder, from reticle_capture.h and from a debugger. No exception
// leaves them, and errno stays as it was.
#include "base/error.h"
#include "capture/include/reticle_capture.h"
#include "capture/layer/control/capture_key.h"
#include "capture/layer/control/control_channel.h"
#include "capture/layer/control/destination.h"

#include <pthread.h>

#include <cerrno>
#include <climits>
#include <cstring>

// A debugger stops the program anywhere, perhaps inside malloc or the layer. So it only leaves a note here,
// which the next submission or present picks up.
extern "C" {
[[gnu::visibility("default")]] char reticleCapturePath[PATH_MAX];
[[gnu::visibility("default")]] std::atomic<int> reticleCaptureCount;
}

namespace reticle::layer {
namespace {

// Never destroyed, since the application's threads may still call while the process exits.
struct DirectedProcess {
    ProcessDirector director;
    ControlChannel channel{director};
    CaptureKey key{[this] { director.captureNext({.toWindow = director.hasWindowController()}); }};
    std::once_flag opened;
};

std::atomic<DirectedProcess*> directedProcess = nullptr;
thread_local bool isInDirector = false;

ReticleResult resultOfCode(const std::string& code) {
    for (const auto& [name, result] : {std::pair("", RETICLE_OK),
                                       {"busy", RETICLE_BUSY},
                                       {"not-capturing", RETICLE_NOT_CAPTURING},
                                       {"bad-argument", RETICLE_BAD_ARGUMENT},
                                       {"cannot-write", RETICLE_CANNOT_WRITE},
                                       {"no-window", RETICLE_NO_WINDOW},
                                       {"empty", RETICLE_EMPTY}})
        if (code == name)
            return result;
    return RETICLE_FAILED;
}

DirectedProcess& thisProcess();

// A failure that the caller cannot learn from the result is printed.
template <class Work>
ReticleResult enter(const Work& work, bool hasCaller = false) noexcept {
    // As when the recorder, asked to end a capture, finds the device lost. It notes that in the frame itself.
    if (std::exchange(isInDirector, true))
        return RETICLE_BUSY;
    const int errorNumber = errno;
    ReticleResult result = RETICLE_OK;
    try {
        work(thisProcess());
    } catch (const std::exception& failure) {
        const auto* error = dynamic_cast<const Error*>(&failure);
        result = error != nullptr ? resultOfCode(error->code()) : RETICLE_FAILED;
        if (!hasCaller || result == RETICLE_FAILED)
            printLine(failure.what());
    }
    errno = errorNumber;
    isInDirector = false;
    return result;
}

void atProgramExit() {
    if (directedProcess != nullptr)
        enter([](DirectedProcess& process) {
            process.channel.removeSocket();
            process.director.programEnding();
        });
}

// The child has none of the threads and perhaps a locked mutex. If it uses Vulkan, it starts afresh.
void inForkedChild() {
    if (DirectedProcess* parent = directedProcess.exchange(nullptr))
        parent->channel.closeInForkedChild();
}

DirectedProcess& thisProcess() {
    if (directedProcess == nullptr) {
        auto fresh = std::make_unique<DirectedProcess>();
        if (DirectedProcess* none = nullptr; directedProcess.compare_exchange_strong(none, fresh.get()))
            std::ignore = fresh.release();
    }
    DirectedProcess& process = *directedProcess;
    std::call_once(process.opened, [&] {
        [[maybe_unused]] static const int registered = ::pthread_atfork(nullptr, nullptr, inForkedChild);
        std::atexit(atProgramExit);
        process.channel.open();
    });
    return process;
}

void takeDebuggersNote() {
    if (reticleCapturePath[0] == '\0')
        return;
    enter([](DirectedProcess& process) {
        static std::mutex taking;
        const std::scoped_lock lock(taking);
        const std::string path(reticleCapturePath, ::strnlen(reticleCapturePath, sizeof reticleCapturePath));
        std::memset(reticleCapturePath, 0, sizeof reticleCapturePath);
        const auto count = static_cast<uint64_t>(std::max(reticleCaptureCount.exchange(0), 1));
        if (!path.empty())
            process.director.captureNext({.path = path, .count = count});
    });
}

std::string requiredText(const char* text) {
    if (text == nullptr || *text == '\0')
        fail("bad-argument", "a scope needs a label");
    return text;
}

int endCapture(bool keep) {
    std::string failure;
    const ReticleResult result =
        enter([&](DirectedProcess& process) { failure = process.director.endCapture(keep); }, true);
    return result != RETICLE_OK ? result : resultOfCode(failure);
}

} // namespace

void director::deviceCreated(DeviceRecorder& device) {
    enter([&](DirectedProcess& process) {
        process.director.deviceCreated(device);
        // Handlers run last first, and the recorder needs the driver, which has by now registered its own.
        std::atexit(atProgramExit);
    });
}

void director::deviceEnding(DeviceRecorder& device) {
    enter([&](DirectedProcess& process) { process.director.deviceEnding(device); });
}

void director::deviceLost(DeviceRecorder& device) {
    enter([&](DirectedProcess& process) { process.director.deviceLost(device); });
}

void director::windowCreated(const NativeWindow& window) {
    enter([&](DirectedProcess& process) {
        process.director.windowCreated();
        if (window.system != NativeWindow::System::Other)
            process.key.watch(static_cast<uint32_t>(window.window));
    });
}

void director::beforeSubmit(DeviceRecorder& device, const std::function<SubmissionSummary()>& summary) {
    takeDebuggersNote();
    enter([&](DirectedProcess& process) { process.director.beforeSubmit(device, summary); });
}

void director::afterSubmit(DeviceRecorder& device) {
    enter([&](DirectedProcess& process) { process.director.afterSubmit(device); });
}

void director::afterPresent(DeviceRecorder& device) {
    takeDebuggersNote();
    enter([&](DirectedProcess& process) { process.director.afterPresent(device); });
}

void director::regionOpened(DeviceRecorder& device, const std::string& label) {
    enter([&](DirectedProcess& process) { process.director.regionOpened(device, label); });
}

void director::regionClosed(DeviceRecorder& device) {
    enter([&](DirectedProcess& process) { process.director.regionClosed(device); });
}

#pragma GCC visibility push(default)
extern "C" {

// For debuggers: captures the next `count` frames once the program goes on.
int reticleCaptureFrames(const char* path, int count) {
    if (path == nullptr || *path == '\0' || std::strlen(path) >= sizeof reticleCapturePath || count < 1)
        return RETICLE_BAD_ARGUMENT;
    if (reticleCapturePath[0] != '\0')
        return RETICLE_BUSY;
    reticleCaptureCount = count;
    // The first byte goes last, since other threads look at it.
    std::memcpy(reticleCapturePath + 1, path + 1, std::strlen(path));
    std::atomic_ref<char>(reticleCapturePath[0]).store(path[0]);
    return RETICLE_OK;
}

int reticleCaptureCheck(const char* /*unused*/, int /*unused*/) {
    return RETICLE_OK;
}

int reticleCaptureBegin(const char* path, int destination) {
    if (destination != RETICLE_TO_FILE && destination != RETICLE_TO_WINDOW)
        return RETICLE_BAD_ARGUMENT;
    const auto begin = [&](DirectedProcess& process) {
        process.director.beginCapture(
            {.path = path != nullptr ? path : "", .toWindow = destination == RETICLE_TO_WINDOW});
    };
    return enter(begin, true);
}

int reticleCaptureEnd(const char* /*unused*/, int /*unused*/) {
    return endCapture(true);
}

int reticleCaptureDiscard(const char* /*unused*/, int /*unused*/) {
    return endCapture(false);
}

int reticleCaptureBoundary(const char* /*unused*/, int /*unused*/) {
    return enter([](DirectedProcess& process) { process.director.frameBoundary(); }, true);
}

int reticleCaptureBeginScope(const char* label, int /*unused*/) {
    return enter([&](DirectedProcess& process) { process.director.scopeOpened(requiredText(label)); }, true);
}

int reticleCaptureEndScope(const char* label, int /*unused*/) {
    return enter([&](DirectedProcess& process) { process.director.scopeClosed(requiredText(label)); }, true);
}

} // extern "C"
#pragma GCC visibility pop

} // namespace reticle::layer
