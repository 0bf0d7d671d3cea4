// Which of many draws reach a pixel. What a draw does there depends on its attachments, which takes a replay
// for each draw. Whether it gets there does not, so all the draws of a pass can share their inputs.
#pragma once

#include "debugger/resources/pixel_writers.h"
#include "debugger/resources/replayer.h"

#include <set>

namespace reticle {

class PixelCover {
public:
    PixelCover(const Frame& frame, Replayer& replayer, Backend backend, Progress& progress);

    // False only if the draw surely has no fragment at its pixel. Ask for the draws of a pass together.
    bool mayCover(const PixelWriter& draw);

private:
    void enterPassOf(size_t command);
    // Without its attachments. Absent if the pass itself writes one of the others.
    std::optional<std::map<ResourceId, Blob>> inputsOf(size_t command);

    const Frame& frame_;
    Replayer& replayer_;
    Backend backend_;
    Progress& progress_;
    Frame loneDraw_; // A pass with one draw, which is quick to validate.
    size_t passBegin_ = 0;
    size_t passEnd_ = 0;
    std::vector<bool> writtenBefore_;
    std::set<ResourceId> writtenWithin_;
    std::map<ResourceId, Blob> atPassBegin_;
};

} // namespace reticle
