// Both back ends, and the rules by which each covers for the other.
#pragma once

#include "debugger/results.h"
#include "replay/emulated/emulated_replay.h"
#include "replay/gpu/gpu_replay.h"

namespace reticle {

class Replayer {
public:
    Replayer(GpuOptions gpu, EmulatorOptions emulator, Progress& progress);

    EmulatedReplay& emulator() { return emulator_; }

    // On that back end and no other. An endless loop fails with "step-limit" on either.
    ReplayResult runOnly(Backend backend, const Frame& frame, const ReplayRequest& request);
    // The emulator stands in for a GPU that is missing or cannot run the frame, and the GPU for the
    // emulator in each command that it cannot run. Either comes with a notice.
    ReplayResult run(Backend backend, const Frame& frame, const ReplayRequest& request);

    // In the emulator, with the same options as any other run. What it skips is not watched.
    ReplayResult runWatched(const Frame& frame, FrameWatcher& watcher, const ReplayRequest& request = {});
    // A frame in which the commands from the pass of `first` on find all as they would in the whole. Those
    // before do nothing, and keep their places.
    Frame excerpt(Backend backend, const Frame& frame, size_t first, size_t end);

    // Those resources once `commandCount` commands have run. The last answer is kept until `forget`.
    std::map<ResourceId, Blob> contentsAt(Backend backend, const Frame& frame, size_t commandCount,
                                          const std::vector<ResourceId>& wanted);
    // What the command uses, as it finds it.
    std::map<ResourceId, Blob> inputsOf(Backend backend, const Frame& frame, size_t command);
    // Those of the replays that the last two have made, each once.
    std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }
    void forget() { kept_ = {}; }

private:
    struct Kept {
        const Frame* frame = nullptr;
        size_t commandCount = 0;
        std::map<ResourceId, Blob> contents;
    };

    // Why this GPU's result would be wrong, if the emulator can tell.
    std::optional<std::string> distrustGpu(const Frame& frame);
    ReplayResult runEmulatedWithHelp(EmulatedReplay& emulator, const Frame& frame,
                                     const ReplayRequest& request);
    ReplayResult runWatchedOnGpu(const Frame& frame, const ReplayRequest& request);

    Progress& progress_;
    GpuReplay gpu_;
    EmulatorOptions emulatorOptions_;
    EmulatedReplay emulator_;
    Kept kept_;
    std::vector<std::string> notices_;
};

} // namespace reticle
