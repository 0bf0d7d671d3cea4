#include "frontend/dialect/refusal.h"

#include "base/error.h"

#include <algorithm>

namespace reticle::glsl {
namespace {

struct UnsupportedKind {
    const char* name;
    std::string_view inExtension; // Part of each of its extensions' names.
    std::vector<std::string_view> words;
};

const UnsupportedKind unsupportedKinds[] = {
    {"mesh and task shaders", "_mesh_shader", {"max_primitives", "EmitMeshTasksEXT", "gl_TaskCountNV"}},
    {"ray-tracing shaders and ray queries",
     "_ray_",
     {"accelerationStructureEXT", "accelerationStructureNV", "rayPayloadInEXT", "rayPayloadInNV",
      "callableDataInEXT", "hitAttributeEXT", "gl_LaunchIDEXT"}},
    {"cooperative matrices and vectors",
     "_cooperative_",
     {"coopmat", "fcoopmatNV", "icoopmatNV", "ucoopmatNV", "coopvecNV"}},
};

} // namespace

void refuseUnsupportedKinds(const Preprocessed& shader, const std::string& file, bool hasStage) {
    for (const UnsupportedKind& kind : unsupportedKinds) {
        const auto enables = [&](const Tokens& line) {
            return line.size() > 2 && line[1] == "extension" &&
                   line[2].text.find(kind.inExtension) != std::string::npos;
        };
        const auto givesAway = [&](const Token& token) {
            return std::ranges::count(kind.words, token.text) != 0;
        };
        if (std::ranges::any_of(shader.directives, enables) &&
            (!hasStage || std::ranges::any_of(shader.code, givesAway)))
            failAt("unsupported", file, 0, fmt::format("{} are not supported", kind.name));
    }
}

} // namespace reticle::glsl
