#include "capture/layer/control/destination.h"

#include "base/error.h"
#include "base/process.h"
#include "base/user_folders.h"
#include "frame/trace/trace_file.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace reticle::layer {
namespace {

namespace fs = std::filesystem;

std::string settingOf(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

// A trace that was only asked to be shown should not litter the program's folder.
fs::path defaultFolder(bool toWindow) {
    fs::path folder = settingOf("RETICLE_CAPTURE_FOLDER");
    if (folder.empty() && toWindow)
        folder = userPath(UserFolder::Cache, "captures");
    if (folder.empty())
        return fs::current_path();
    std::error_code reportedOnWriting;
    fs::create_directories(folder, reportedOnWriting);
    return fs::absolute(folder);
}

std::string unusedPath(bool toWindow, uint64_t frame) {
    const std::string stem = defaultFolder(toWindow) / fmt::format("{}-frame{}", thisProgramName(), frame);
    std::string path = stem + ".rtrace";
    for (int copy = 2; ::access(path.c_str(), F_OK) == 0; ++copy)
        path = fmt::format("{}-{}.rtrace", stem, copy);
    return path;
}

template <class Kind>
uint64_t countOf(const Frame& frame) {
    return std::ranges::count_if(
        frame.commands, [](const Command& each) { return std::holds_alternative<Kind>(each.action); });
}

} // namespace

std::string thisProgramName() {
    return program_invocation_short_name;
}

void settlePath(CaptureOrder& order) {
    if (order.path.empty())
        return;
    const fs::path path = fs::absolute(order.path);
    std::error_code unknown;
    const bool isFolder = fs::is_directory(path, unknown);
    if (isFolder || ::access(path.parent_path().c_str(), W_OK) != 0)
        fail("cannot-write", "cannot write {}: {}", order.path, std::strerror(isFolder ? EISDIR : errno));
    order.path = path;
}

bool claimOrder(const CaptureOrder& order) {
    if (order.claim.empty())
        return true;
    const FileDescriptor file(::open(order.claim.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    return file.get() >= 0 || errno != EEXIST;
}

CaptureSaved saveCapture(Frame frame, const CaptureOrder& order, uint64_t firstFrame, bool deviceLost) {
    CaptureRecord& record = frame.capture ? *frame.capture : frame.capture.emplace();
    record.program = thisProgramName();
    record.firstFrame = firstFrame;
    record.deviceLost = record.deviceLost || deviceLost;
    const std::string path = order.path.empty() ? unusedPath(order.toWindow, firstFrame) : order.path;
    saveTrace(frame, path);
    return {.path = path,
            .device = frame.device.name,
            .firstFrame = firstFrame,
            .submissions = countOf<Submit>(frame),
            .draws = countOf<Draw>(frame),
            .dispatches = countOf<Dispatch>(frame),
            .deviceLost = record.deviceLost,
            .toWindow = order.toWindow,
            .unsupported = record.unsupported};
}

std::string findWindowProgram() {
    if (settingOf("DISPLAY").empty() && settingOf("WAYLAND_DISPLAY").empty())
        fail("no-window", "there is no display for Reticle's window");
    Dl_info layer{};
    ::dladdr(reinterpret_cast<void*>(&findWindowProgram), &layer);
    const fs::path folder = fs::path(layer.dli_fname != nullptr ? layer.dli_fname : "").parent_path();
    for (const char* place : {"../reticle", "../../bin/reticle"})
        if (::access((folder / place).c_str(), X_OK) == 0)
            return folder / place;
    fail("no-window", "the program 'reticle' is not beside its layer in {}", folder.string());
}

void openInNewWindow(const std::string& trace) {
    // The shell ends at once, so the application is left with no child to reap.
    const char* script = R"(unset VK_INSTANCE_LAYERS RETICLE_CONTROLLER LD_PRELOAD; "$0" "$1" &)";
    ChildProcess shell({"/bin/sh", "-c", script, findWindowProgram(), trace}, {});
    for (int tries = 0; tries < 30 && !shell.awaitEnd().hasEnded(); ++tries) {
    }
}

void printLine(const std::string& message) {
    // Not through stdio, whose state belongs to the application.
    const std::string line = "reticle: " + message + "\n";
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line.data(), line.size());
}

void printEvent(const ControlEvent& event) {
    if (const auto* saved = std::get_if<CaptureSaved>(&event)) {
        for (const std::string& warning : warningsOf(*saved))
            printLine("warning: " + warning);
        printLine("saved " + saved->path);
    } else if (const auto* failed = std::get_if<CaptureFailed>(&event)) {
        printLine("nothing was captured: " + failed->message);
    } else if (const auto* notice = std::get_if<CaptureNotice>(&event)) {
        printLine(notice->message);
    }
}

} // namespace reticle::layer
