// SPIRV-Cross follows every call anew, so it must not be shown a module whose calls multiply without bound.
#pragma once

#include "base/blob.h"

#include <string>

namespace reticle {

// Of a module with no debug info. Fails with "too-large".
void requireInlinable(const Blob& module, const std::string& entry);

} // namespace reticle
