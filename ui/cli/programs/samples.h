// The samples that the window offers, in a place where they can be edited.
#pragma once

#include <string>

namespace reticle {

// A checkout's own. Installed ones belong to the package, so it gives the user's copy of them, in
// $XDG_DATA_HOME/reticle/samples, and adds what that lacks. If it cannot, it gives the installed ones.
std::string editableSamplesFolder();

} // namespace reticle
