// Turns SPIR-V assembly into a module that can be stepped through that assembly.
#pragma once

#include "base/error.h"
#include "frame/pipeline.h"

namespace reticle {

// `source.text` starts at `firstLine` of its file. The module gets the lowest version, from `leastVersion`
// on, at which it is valid. Fails with "compile-error", or with "unsupported" when the module needs an
// extension whose words the linked SPIRV-Tools does not know.
Shader assembleSpirv(const SourceFile& source, int firstLine = 1, uint32_t leastVersion = 0);

struct AssembledModule {
    Blob asWritten;
    Blob withOwnLines; // Its debug info is replaced by the lines of the assembly.
};
AssembledModule assembleModule(const SourceFile& source, int firstLine = 1, uint32_t leastVersion = 0);

// A module with no source. Its disassembly, under the name `name`.spvasm, stands in for that.
Shader shaderOfModule(const std::string& name, const Blob& module);

// Takes spirv-opt's flags. The source no longer describes the result, so its disassembly stands in.
Shader optimizeSpirv(const Shader& shader, const std::vector<std::string>& flags);

// Of a well-formed module.
std::vector<std::string> entryPointsOf(const Blob& module, VkShaderStageFlagBits stage);

} // namespace reticle
