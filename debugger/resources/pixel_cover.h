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
    std::vector<PixelFragment> fragmentsOf(const PixelWriter& draw);
    // For a search that takes every draw, from the last back to one that passed. Hidden draws cost no replay,
    // and only the outcomes of their fragments are right.
    std::vector<PixelFragment> fragmentsGoingBack(const PixelWriter& draw);

private:
    void enterPassOf(size_t command);
    // Without its attachments. Absent if the pass itself writes one of the others.
    std::optional<std::map<ResourceId, Blob>> inputsOf(size_t command);
    std::vector<PixelFragment> drawAlone(const PixelWriter& draw, const std::map<ResourceId, Blob>& inputs);
    // Its fragments, if the depth that a later draw found shows that none of them passed.
    std::optional<std::vector<PixelFragment>> hiddenFragments(const PixelWriter& draw);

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

    // The attachments as a later draw found them. No draw from `command` to that one passed at the pixel.
    struct Unchanged {
        size_t command = 0;
        std::map<ResourceId, Blob> contents;
    };
    std::optional<Unchanged> unchanged_;
};

} // namespace reticle
