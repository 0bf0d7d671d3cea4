// Checks a module that another compiler made, without holding the validator's age against it.
#pragma once

#include "base/blob.h"

#include <optional>
#include <string>

namespace reticle {

// Debug info is left out of the check. Fails with "compile-error". Where the module has something that the
// linked SPIRV-Tools does not know, it gives the reason why it was not checked instead.
std::optional<std::string> validateModule(const std::string& name, const Blob& module);

} // namespace reticle
