// Checks a project's [[expect]], and words what is wrong.
#pragma once

#include "frontend/project/description.h"

namespace reticle::project {

// It holds after the commands that the frame has so far.
Expectation expectationOf(const Description& project, const ExpectSpec& spec, const Frame& frame,
                          ResourceId resource);

} // namespace reticle::project
