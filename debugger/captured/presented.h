// Whether a captured frame replays to what its application presented.
#pragma once

#include "debugger/session.h"

namespace reticle {

struct PresentCheck {
    std::string path;
    uint64_t compared = 0; // Pixels. As in `compare`, one unit of a normalized value is no difference.
    uint64_t different = 0;
    std::optional<std::array<uint32_t, 2>> worst;
    std::string failure; // Why it could not be replayed.
};

PresentCheck checkPresent(const Resource& image, const Present& present, const Picture& replayed);
// Each needs a replay of its own, so only the last `most` of those that hold a picture are checked.
std::vector<PresentCheck> checkPresents(Session& session, size_t most);
size_t countShownPictures(const Frame& frame);

// What the record itself says against trusting the replay, as sentences.
std::vector<std::string> caveatsOf(const CaptureRecord& record);
// Those, and whether the resource, as the whole frame left it, differs from its last present.
std::vector<std::string> caveatsOf(const Frame& frame, ResourceId resource, const Rendering& rendering);

// A sentence on a check that found a difference or failed.
std::string describeDifference(const PresentCheck& check);

} // namespace reticle
