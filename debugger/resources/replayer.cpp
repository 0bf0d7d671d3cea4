#include "debugger/resources/replayer.h"

#include "debugger/tree/frame_tree.h"
#include "frame/access.h"
#include "frame/validate/footprint.h"
#include "replay/emulated/frame_watcher.h"

#include <algorithm>
#include <future>
#include <set>

namespace reticle {
namespace {

// Old versions of lavapipe silently end an invocation's loops after this many passes in all.
constexpr uint64_t lavapipeMostPasses = 65535;

// A GPU that takes longer may be in an endless loop, which only the emulator can name. Uploading comes first.
std::chrono::milliseconds gpuPatience(const Frame& frame) {
    constexpr uint64_t slowBytesPerMillisecond = 32 << 10;
    uint64_t bytes = 0;
    for (const Resource& resource : frame.resources)
        bytes += resource.contents.size();
    return std::chrono::milliseconds(2000 + bytes / slowBytesPerMillisecond);
}

EmulatorOptions askingDevice(EmulatorOptions options, GpuReplay& gpu) {
    options.deviceSubgroupSize = [&gpu]() -> uint32_t {
        try {
            return gpu.device().subgroupSize;
        } catch (const Error&) {
            return 0;
        }
    };
    return options;
}

// Mesa 22 does and Mesa 26 does not. Those between count as doing it, which costs only time.
bool endsLongLoops(const GpuDevice& device) {
    const size_t version = device.driver.find_first_of("0123456789");
    return device.isLavapipe && (version == std::string::npos || device.driver.compare(version, 2, "26") < 0);
}

bool runsShaders(const Command& command) {
    return std::holds_alternative<Draw>(command.action) || std::holds_alternative<Dispatch>(command.action);
}

// One for each reason.
std::vector<std::string> noticesOfSkipped(const Frame& frame, const std::vector<SkippedCommand>& skipped) {
    if (skipped.empty())
        return {};
    std::map<std::string, std::vector<const SkippedCommand*>> byReason;
    for (const SkippedCommand& each : skipped)
        byReason[each.reason].push_back(&each);
    const FrameTree tree(frame);
    std::vector<std::string> notices;
    notices.reserve(byReason.size());
    for (const auto& [reason, commands] : byReason)
        notices.push_back(
            fmt::format("the emulator skipped {}{}, and took the result from {}: {}",
                        tree.nodeOf(commands.front()->command).row.path,
                        commands.size() == 1 ? "" : fmt::format(" and {} more", commands.size() - 1),
                        commands.front()->device, reason));
    return notices;
}

} // namespace

Replayer::Replayer(GpuOptions gpu, EmulatorOptions emulator, Progress& progress)
    : progress_(progress), gpu_(std::move(gpu)), emulatorOptions_(askingDevice(std::move(emulator), gpu_)),
      emulator_(emulatorOptions_) {}

ReplayResult Replayer::runWatched(const Frame& frame, FrameWatcher& watcher, const ReplayRequest& request) {
    EmulatorOptions options = emulatorOptions_;
    options.watcher = &watcher;
    if (watcher.needsOneThread())
        options.threads = 1;
    EmulatedReplay watched(std::move(options));
    return runEmulatedWithHelp(watched, frame, request);
}

Frame Replayer::excerpt(Backend backend, const Frame& frame, size_t first, size_t end) {
    Frame rest = frame;
    first = first < end ? enclosingPass(frame, first).value_or(first) : 0;
    const std::vector<bool> written = writtenResources(frame, first);
    std::set<ResourceId> wanted;
    for (size_t command = first; command < end; ++command)
        for (const Access& access : accessesOf(frame, command))
            if (written[access.resource.index])
                wanted.insert(access.resource);
    for (const auto& [id, contents] : contentsAt(backend, frame, first, {wanted.begin(), wanted.end()}))
        rest.resources[id.index].contents = contents;
    for (size_t command = 0; command < first; ++command)
        if (Action& action = rest.commands[command].action;
            !std::holds_alternative<BeginGroup>(action) && !std::holds_alternative<EndGroup>(action))
            action = Barrier{};
    return rest;
}

std::optional<std::string> Replayer::distrustGpu(const Frame& frame) {
    const bool endsLoops = endsLongLoops(gpu_.device());
    // Its memory is the host's, and it would be killed instead of refused.
    if (gpu_.device().isLavapipe)
        requireRoomToReplay(frame, frame.commands.size(), progress_);
    if (emulator_.probeLoops(frame, progress_) < lavapipeMostPasses || !endsLoops)
        return std::nullopt;
    return fmt::format("this lavapipe ends an invocation's loops after {} passes, and this frame makes more",
                       lavapipeMostPasses);
}

ReplayResult Replayer::runWatchedOnGpu(const Frame& frame, const ReplayRequest& request) {
    // Repeated runs are for timing, which a busy emulator would disturb.
    if (request.repeat > 1 || request.measuring != Measuring::None)
        return gpu_.run(frame, request, progress_);
    Progress gpuProgress(&progress_);
    Progress watchProgress(&progress_);
    std::promise<void> gpuDone;
    std::future<void> watch = std::async(std::launch::async, [&, done = gpuDone.get_future()] {
        if (done.wait_for(gpuPatience(frame)) == std::future_status::ready)
            return;
        try {
            emulator_.run(frame, {.commandCount = request.commandCount}, watchProgress);
        } catch (const Error& error) {
            if (error.code() != "step-limit")
                return;
            gpuProgress.cancel();
            throw;
        }
    });
    const auto endWatch = [&] {
        gpuDone.set_value();
        watchProgress.cancel();
        watch.get();
    };
    std::optional<ReplayResult> result;
    try {
        result = gpu_.run(frame, request, gpuProgress);
    } catch (...) {
        endWatch();
        throw;
    }
    endWatch();
    return std::move(*result);
}

ReplayResult Replayer::runOnly(Backend backend, const Frame& frame, const ReplayRequest& request) {
    if (backend == Backend::Emulator)
        return emulator_.run(frame, request, progress_);
    const std::optional<std::string> doubt = distrustGpu(frame);
    ReplayResult result = runWatchedOnGpu(frame, request);
    if (doubt)
        result.notices.push_back(*doubt);
    return result;
}

ReplayResult Replayer::runEmulatedWithHelp(EmulatedReplay& emulator, const Frame& frame,
                                           const ReplayRequest& request) {
    ReplayResult result = emulator.run(frame, request, &gpu_, progress_);
    for (std::string& notice : noticesOfSkipped(frame, result.skipped))
        result.notices.push_back(std::move(notice));
    return result;
}

ReplayResult Replayer::run(Backend backend, const Frame& frame, const ReplayRequest& request) {
    if (backend == Backend::Emulator)
        return runEmulatedWithHelp(emulator_, frame, request);
    std::optional<std::string> reason;
    try {
        reason = distrustGpu(frame);
        if (!reason)
            return runWatchedOnGpu(frame, request);
    } catch (const Error& error) {
        if (error.code() == "gpu-lost" || error.code() == "gpu-timeout")
            throw Error(error.code(), fmt::format("{}; '--on emulator' runs it with no GPU", error.what()));
        if (error.code() != "no-gpu" && error.code() != "unsupported")
            throw;
        reason = error.what();
    }
    try {
        ReplayResult result = runEmulatedWithHelp(emulator_, frame, request);
        result.notices.push_back("the emulator ran the frame instead of a GPU: " + *reason);
        return result;
    } catch (const Error& error) {
        if (error.code() != "unsupported" || std::string_view(error.what()).ends_with(*reason))
            throw;
        fail("unsupported", "{}; and {}", *reason, error.what());
    }
}

std::map<ResourceId, Blob> Replayer::contentsAt(Backend backend, const Frame& frame, size_t commandCount,
                                                const std::vector<ResourceId>& wanted) {
    if (kept_.frame != &frame || kept_.commandCount != commandCount)
        kept_ = {&frame, commandCount};
    const std::vector<bool> written = writtenResources(frame, commandCount);
    ReplayRequest request{.commandCount = commandCount};
    for (const ResourceId id : wanted) {
        if (!written[id.index] && frame[id].contents.size() == frame[id].size)
            kept_.contents[id] = frame[id].contents;
        if (!kept_.contents.contains(id) && std::ranges::count(request.wanted, id) == 0)
            request.wanted.push_back(id);
    }
    if (!request.wanted.empty()) {
        // Clears and copies come out the same anywhere, and need no driver to start.
        const bool needsBackend =
            std::any_of(frame.commands.begin(), frame.commands.begin() + commandCount, runsShaders);
        ReplayResult result = run(needsBackend ? backend : Backend::Emulator, frame, request);
        kept_.contents.merge(result.contents);
        for (std::string& notice : result.notices)
            if (std::ranges::count(notices_, notice) == 0)
                notices_.push_back(std::move(notice));
    }
    std::map<ResourceId, Blob> contents;
    for (const ResourceId id : wanted)
        contents[id] = kept_.contents.at(id);
    return contents;
}

std::map<ResourceId, Blob> Replayer::inputsOf(Backend backend, const Frame& frame, size_t command) {
    const std::vector<bool> written = writtenResources(frame, command);
    std::vector<ResourceId> wanted;
    for (const Access& access : accessesOf(frame, command))
        if (written[access.resource.index])
            wanted.push_back(access.resource);
    return contentsAt(backend, frame, command, wanted);
}

} // namespace reticle
