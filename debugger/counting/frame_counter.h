// Watches an emulated run, and hands over the tallies of each command and the pixels of each render pass.
#pragma once

#include "debugger/counting/tally.h"
#include "replay/emulated/frame_watcher.h"

#include <mutex>

namespace reticle {

struct StageTally {
    ShaderId shader;
    std::shared_ptr<const Program> program;
    Tally tally;
};

struct CommandTally {
    size_t command = 0;
    InputCounts input; // Of a draw.
    std::vector<StageTally> stages;
};

class FrameCounter : public FrameWatcher {
public:
    struct Listener {
        std::function<void(const CommandTally&)> commandEnded;    // A draw or a dispatch.
        std::function<void(size_t, const PixelTally&)> passEnded; // With its BeginPass.
    };

    // Commands before `first` run uncounted.
    FrameCounter(const Frame& frame, size_t first, Listener listener);

    void commandStarts(size_t command, const Contents& contents) override;
    void drawStarts(const InputCounts& input) override { current_.input = input; }
    std::shared_ptr<GroupRunner> watch(const WatchedStage& stage) override;
    void commandEnded(size_t command, const Contents& contents) override;
    // Call it after the run, which may have ended inside a pass.
    void endPass();

private:
    class Runner;

    const Frame& frame_;
    size_t first_;
    Listener listener_;
    std::optional<size_t> pass_;
    PixelTally pixels_;

    std::mutex mutex_;
    CommandTally current_;
    std::map<std::shared_ptr<const Program>, CountedProgram> programs_;
};

} // namespace reticle
