// Some of a frame's commands as a frame of their own, which is quick to check and to send to a GPU.
#pragma once

#include "frame/frame.h"

#include <functional>

namespace reticle {

struct StandIn;

struct FramePart {
    // Its resources keep their ids and their first contents. It has only the pipelines that it uses.
    Frame frame;
    std::vector<size_t> places; // Of each of its commands, in the whole frame.
};

// Gives what is to run in the place of a stage's shader, or null.
using StandInChoice = std::function<const StandIn*(const PipelineStage&)>;

// A pass that began earlier loads its attachments, and one that is still open at `end` ends there. The
// commands that only give structure are left out.
FramePart partOfFrame(const Frame& frame, size_t begin, size_t end, const StandInChoice& standInFor = {});

// Keeps the draw to the pixels between the left, top, right and bottom edges. It keeps whole tiles, so that
// the same fragments share a subgroup as in the whole picture.
void scissorTo(Draw& draw, const VkRect2D& area, std::array<int64_t, 4> edges);

// Each once.
std::vector<ResourceId> resourcesUsedBy(const Frame& frame);

} // namespace reticle
