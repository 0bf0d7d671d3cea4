#include "frontend/source.h"

#include "base/files.h"
#include "frontend/amber/amber.h"
#include "frontend/bare/bare_shader.h"
#include "frontend/preprocessor/source_set.h"

namespace reticle {
namespace {

LoadedSource loadByExtension(const std::string& path, const SourceOptions& options, SourceCache& cache) {
    const std::string extension = extensionOf(path);
    if (extension == ".amber" || extension == ".vkscript")
        return loadAmber(readSource(path, options), options);
    if (extension == ".hlsl" || extension == ".slang" || extension == ".spv" || extension == ".spvasm")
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
