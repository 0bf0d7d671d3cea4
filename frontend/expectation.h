// A claim that a script or a project makes about resources at one place in its frame.
#pragma once

#include "frame/resource.h"

#include <map>

namespace reticle {

struct Expectation {
    std::string file;
    int line = 0;
    size_t commandsRun = 0;            // It holds once this many of the frame's commands have run.
    std::vector<ResourceId> resources; // What it looks at.
    // Given their contents, says what is wrong, or nothing when the claim holds.
    std::function<std::optional<std::string>(const std::map<ResourceId, Blob>&)> check;
};

} // namespace reticle
