// Runs a frame's commands on both back ends, a few at a time, each time from what the GPU left before.
//
// Each pass and dispatch runs alone, unless there are very many. What differs is halved until single commands
// are left, or the halvings are used up. So the replays are few, however many commands there are.
#pragma once

#include "debugger/compare/difference_totals.h"
#include "debugger/resources/replayer.h"
#include "debugger/tree/frame_tree.h"

namespace reticle {

// The worst difference of some commands, with what it takes to look into it.
struct DifferingSpot {
    size_t begin = 0;
    size_t end = 0;
    Frame part; // With the GPU's inputs.
    ComparedResult result;
    DifferenceCounter::Spot spot;
    Blob emulated;
    double error = 0;
    bool isOneCommand = false;
};

class CommandComparer {
public:
    CommandComparer(const Frame& frame, const FrameTree& tree, const TreeNode& scope, Replayer& replayer,
                    double tolerance, Progress& progress);

    // Adds the commands that differ, the device, the replays and the notices to the comparison.
    void run(Comparison& comparison, DifferenceTotals& totals);

    // After the run: the worst among those that were narrowed down to one command, or else of all.
    const std::optional<DifferingSpot>& worst() const { return worst_; }
    // As the scope leaves it, on the GPU and as the emulator last computed it.
    std::array<Blob, 2> contentsAfter(ResourceId id);

private:
    // A command that computes results, with those before it that do not.
    struct Work {
        size_t command = 0;
        size_t begin = 0;
        size_t end = 0;
        bool endsPass = true; // Or lies in none.
    };
    struct Counted {
        ComparedResult result;
        DifferenceCounter counter;
    };

    void listWork();
    Frame partWithInputs(size_t begin, size_t end);
    ReplayResult runOnGpu(const Frame& part);
    void keepResults(const ReplayResult& onGpu, const ReplayResult& emulated);
    std::vector<Counted> count(const Frame& part, std::vector<ComparedResult> results,
                               const ReplayResult& onGpu, const ReplayResult& emulated);
    // These take indexes of works, from the first to past the last.
    void compare(size_t first, size_t last);
    size_t middleOf(size_t first, size_t last) const;
    CommandDifference named(size_t first, size_t last) const;
    void book(size_t first, size_t last, const Frame& part, const std::vector<Counted>& counts,
              const ReplayResult& emulated);

    const Frame& frame_;
    const FrameTree& tree_;
    const TreeNode& scope_;
    Replayer& replayer_;
    double tolerance_;
    Progress& progress_;
    std::vector<Work> work_;
    std::optional<ResultChooser> chooser_;
    std::map<ResourceId, Blob> onGpu_;    // All that has been written so far.
    std::map<ResourceId, Blob> emulated_; // The emulator's version of some of them.
    size_t halvings_ = 0;
    bool ranLastCopies_ = false;
    Comparison* comparison_ = nullptr;
    DifferenceTotals* totals_ = nullptr;
    std::optional<DifferingSpot> worst_;
};

} // namespace reticle
