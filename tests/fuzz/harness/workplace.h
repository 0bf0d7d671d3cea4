// A folder of this process, for targets that read files. It goes when the process ends.
#pragma once

#include "tests/fuzz/harness/target.h"

namespace reticle::fuzz {

// Gives the file's path. The name may have folders.
std::string saveInWorkplace(const std::string& name, Input contents);

} // namespace reticle::fuzz
