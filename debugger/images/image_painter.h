// Watches the draws of a pass, or one dispatch, and puts what each invocation reads at its pixel.
#pragma once

#include "debugger/expression_image.h"
#include "debugger/images/probe_runner.h"
#include "replay/emulated/frame_watcher.h"

#include <mutex>

namespace reticle {

struct PaintJob {
    LineProbe probe;
    uint64_t hit = 1;
    bool byInstruction = false; // The expression names a SPIR-V id.
    uint32_t layer = 0;
    std::optional<uint32_t> flippedHeight; // Of a framebuffer whose first row is the lowest.
    bool skipsOtherWorkgroups = false;     // Those with no thread in the image.
};

class ImagePainter : public FrameWatcher {
public:
    // The image has its corner and its size.
    ImagePainter(const Frame& frame, PaintJob job, ExpressionImage& image);

    void adjust(LowerOptions& options) const override;
    // Fails as the expression does, if it means nothing at any of the line's stops.
    void commandStarts(size_t command, const Contents& contents) override;
    std::shared_ptr<GroupRunner> watch(const WatchedStage& stage) override;

    // Completes the image. False if no shader has a stop on the line.
    bool finish();

private:
    class FragmentRunner;
    class ThreadRunner;
    enum PixelFlag : uint8_t { Reached = 1, Covered = 2 };

    std::optional<size_t> indexOf(int64_t x, int64_t y) const;
    void paint(size_t pixel, const LaneReadings& readings, uint32_t lane);
    void describeResult(const ProbedProgram& probed);

    const Frame& frame_;
    PaintJob job_;
    ExpressionImage& image_;
    std::vector<uint8_t> flags_; // By pixel.
    bool hidesEarlier_ = false;  // The current draw replaces the colours that it covers.

    mutable std::mutex mutex_;
    // A program is known by its types, which it has from the start of its lowering.
    mutable std::map<std::shared_ptr<const std::deque<Type>>, ProbePlan> plans_;
    std::map<const Program*, ProbedProgram> programs_;
};

} // namespace reticle
