#include "frontend/source.h"

#include "base/files.h"
#include "frame/trace/trace_file.h"
#include "frontend/amber/amber.h"
#include "frontend/bare/bare_shader.h"
#include "frontend/preprocessor/source_set.h"
#include "frontend/project/project.h"
#include "frontend/shadertoy/shadertoy.h"

namespace reticle {
namespace {

LoadedSource openTrace(const std::string& path, const SourceOptions& options) {
    if (!options.values.empty() || !options.textures.empty() || !options.buffers.empty())
        failAt("bad-input", path, 0,
               "a trace holds its own inputs, and takes no --set, --texture or --buffer");
    return {.frame = loadTrace(path), .files = {path}};
}

LoadedSource loadByExtension(const std::string& path, const SourceOptions& options, SourceCache& cache) {
    const std::string extension = extensionOf(path);
    if (extension == ".amber" || extension == ".vkscript")
        return loadAmber(readSource(path, options), options, cache);
    if (extension == ".toml")
        return loadProject(readSource(path, options), options, cache);
    if (extension == ".json")
        return loadShadertoy(path, options, cache);
    if (extension == ".rtrace")
        return openTrace(path, options);
    if (extension == ".hlsl" || extension == ".slang")
        failAt("unsupported", path, 0, fmt::format("{} files are not supported", extension));
    return loadBareShader(path, options, cache);
}

} // namespace

SourceLoader::SourceLoader() : cache_(std::make_unique<SourceCache>()) {}

SourceLoader::~SourceLoader() = default;

LoadedSource SourceLoader::load(const std::string& path, const SourceOptions& options) {
    LoadedSource loaded = loadByExtension(path, options, *cache_);
    cache_->dropUnused();
    return loaded;
}

} // namespace reticle
