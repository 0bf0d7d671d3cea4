// What the parts that build a project's frame share.
#pragma once

#include "frontend/inputs/binder.h"
#include "frontend/project/description.h"

namespace reticle::project {

struct Context {
    const Description& project;
    LoadedSource& loaded;
    SourceCache& cache;
    InputBinder& binder;
    Extent size;

    // Once, however often it is said.
    void warn(int line, const std::string& message) const;
    // An input that the project declares. It replaces what the binder has listed under that name.
    void list(const Input& input) const;
};

} // namespace reticle::project
