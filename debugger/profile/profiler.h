// Puts a profile together from the GPU's measures and the emulator's tallies, pass by pass.
#pragma once

#include "debugger/profile/ledger.h"
#include "debugger/tree/frame_tree.h"
#include "replay/replay.h"

namespace reticle {

class Profiler {
public:
    // Only the commands of `scope` count. All three must outlive it.
    Profiler(const Frame& frame, const FrameTree& tree, const TreeNode& scope);

    void addMeasures(const std::vector<Measure>& measures);
    void addTally(const CommandTally& tally);
    void addPixels(size_t pass, const PixelTally& pixels);

    // Fills in all but the device, the runs and the notices.
    void finish(ProfileReport& report);

private:
    struct CommandRecord {
        std::vector<double> starts; // By run.
        std::vector<double> durations;
        std::vector<Counter> counters;
        WorkCosts costs;
    };
    struct PassRecord {
        std::vector<const TreeNode*> commands;
        std::optional<PixelCosts> pixels;
        std::optional<uint64_t> coveredPixels;
    };

    std::optional<GpuTime> timeOf(const TreeNode& pass, const PassRecord& record);
    WorkProfile describe(const TreeNode& node, const WorkCosts& costs, TreeRow::Kind kind) const;
    PassProfile describePass(const TreeNode& pass, PassRecord& record);

    const Frame& frame_;
    const FrameTree& tree_;
    const TreeNode& scope_;
    Ledger ledger_;
    std::map<size_t, CommandRecord> commands_;
    std::map<size_t, std::pair<const TreeNode*, PassRecord>> passes_; // By their first command.
    std::map<LineKey, size_t> lineRanks_;
};

} // namespace reticle
