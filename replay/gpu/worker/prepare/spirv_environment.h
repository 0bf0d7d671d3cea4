// What a device needs in order to accept each SPIR-V capability and extension: the tables of the Vulkan
// specification's appendix "Vulkan Environment for SPIR-V", less what a Frame cannot express.
#pragma once

#include <cstdint>
#include <string>

namespace reticle {

// Names as Abilities has them, between spaces, of which any one will do. Null when it is not supported.
const char* enablersOfCapability(uint32_t capability);
const char* enablersOfExtension(const std::string& extension);

} // namespace reticle
