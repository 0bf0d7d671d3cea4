// Feeds the uniforms that have the usual names of a camera's or a model's matrices.
#pragma once

#include "frontend/project/programs.h"

namespace reticle::project {

class Cameras {
public:
    explicit Cameras(const Context& context) : context_(context) {}

    // For every pass, in order. A camera has the shape of the first pass that looks through it.
    void notePass(const PassSpec& pass, Extent size);

    // Adds to `values` those of the program's uniforms that it knows.
    void feed(const PassSpec& pass, const WorkProgram& program, Extent size, AutomaticValues& values);

private:
    // With what --set says of it.
    const CameraSpec& camera(const std::string& name);

    const Context& context_;
    std::map<std::string, Extent> sizes_;
    std::map<std::string, CameraSpec> used_;
};

} // namespace reticle::project
