#include "frontend/versions/versions.h"

#include <fmt/core.h>
#include <glslang/Public/ShaderLang.h>
#include <spirv-tools/libspirv.h>

namespace reticle {

std::string glslangVersion() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

std::string spirvToolsVersion() {
    return spvSoftwareVersionString();
}

} // namespace reticle
