// Makes a module fit to be handed to a driver.
#pragma once

#include "replay/gpu/worker/prepare/abilities.h"

namespace reticle {

// The module without its debug info. Fails with "unsupported" when the device lacks its version, a capability
// or an extension, and with "invalid-spirv" when it does not validate.
std::vector<uint32_t> moduleForDriver(const Shader& shader, const Abilities& abilities);

} // namespace reticle
