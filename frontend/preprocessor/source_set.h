// The files of one shader. Each has a name of its own, even where two #includes are spelled alike.
#pragma once

#include "frontend/preprocessor/token.h"
#include "frontend/source.h"

namespace reticle {

// The file's text, or the unsaved text that stands in for it.
SourceFile readSource(const std::string& path, const SourceOptions& options);

namespace glsl {

class SourceSet {
public:
    // With `embedded`, files are found only among those, and never on disk.
    explicit SourceSet(const SourceOptions& options, std::optional<std::vector<SourceFile>> embedded = {})
        : options_(options), embedded_(std::move(embedded)) {}

    int add(SourceFile file);
    // Looks beside the including file, and in the include directories.
    std::optional<int> find(const std::string& name, int includer);

    const std::vector<SourceFile>& files() const { return files_; }
    // What is wrong in generated code is laid to the main file as a whole.
    Diagnostic diagnostic(Place place, std::string message, bool isError = true) const;

private:
    std::optional<int> findEmbedded(const std::string& name);

    const SourceOptions& options_;
    std::optional<std::vector<SourceFile>> embedded_;
    std::vector<SourceFile> files_;
};

} // namespace glsl
} // namespace reticle
