// Where a line went when its text was edited.
#pragma once

#include <string_view>

namespace reticle::window {

// Lines count from 1. A line that was deleted gives the one that took its place.
int followLine(std::string_view before, std::string_view after, int line);

} // namespace reticle::window
