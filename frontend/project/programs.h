// Compiles the shaders of a project's draws and dispatches, and finds what each of their resources names.
#pragma once

#include "frontend/project/context.h"

namespace reticle::project {

// One descriptor that the project feeds.
struct Connection {
    ShaderResource resource;
    std::string slot; // As PassInputs::resources knows it.
    Located source;   // The project's name for it.

    bool writes() const { return resource.writable && resource.used; }
};

struct WorkProgram {
    const WorkSpec& spec;
    std::vector<LoadedStage> stages; // In the pipeline's order. A full-screen draw has no vertex stage yet.
    std::vector<NamedText> values;
    std::vector<Connection> connections;
    bool bottomUp = false; // Whether its shaders count rows as OpenGL does.

    const LoadedStage* find(VkShaderStageFlagBits stage) const;
    // The uniforms and push constants that have a value of their own.
    std::vector<Field> uniforms() const;
};

// By pass. It warns of uniforms and bindings that no shader takes.
std::vector<std::vector<WorkProgram>> compilePrograms(const Context& context);

} // namespace reticle::project
