#include "frontend/project/context.h"

namespace reticle::project {

void Context::warn(int line, const std::string& message) const {
    if (std::ranges::count(loaded.notices, message, &Diagnostic::message) == 0)
        loaded.notices.push_back({project.file.name, line, message, false});
}

void Context::list(const Input& input) const {
    const auto listed = std::ranges::find_if(loaded.inputs, [&](const Input& other) {
        return other.kind == input.kind && other.name == input.name;
    });
    if (listed == loaded.inputs.end())
        loaded.inputs.push_back(input);
    else
        *listed = input;
}

} // namespace reticle::project
