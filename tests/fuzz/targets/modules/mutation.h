// Changes to a SPIR-V module that leave its instructions whole.
#pragma once

#include "tests/fuzz/harness/target.h"

namespace reticle::fuzz {

void mutateCode(Bytes& module, Random& random);
// Touches only what validation does not see: lines, sources and the instructions of a debug set.
void mutateDebugInfo(Bytes& module, Random& random);

} // namespace reticle::fuzz
