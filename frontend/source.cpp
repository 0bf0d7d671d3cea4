#include "frontend/source.h"

#include "base/files.h"
#include "frame/trace/trace_file.h"
#include "frontend/amber/amber.h"
#include "frontend/bare/bare_shader.h"
#include "frontend/edit/decompile.h"
#include "frontend/module/find_source.h"
#include "frontend/preprocessor/source_set.h"
#include "frontend/project/project.h"
#include "frontend/shadertoy/shadertoy.h"

#include <algorithm>

namespace reticle {
namespace {

LoadedSource openTrace(const std::string& path, const SourceOptions& options) {
    if (!options.values.empty() || !options.textures.empty() || !options.buffers.empty())
        failAt("bad-input", path, 0,
               "a trace holds its own inputs, and takes no --set, --texture or --buffer");
    LoadedSource loaded{.frame = loadTrace(path), .files = {path}};
    size_t missing = 0;
    for (Shader& shader : loaded.frame.shaders) {
        if (shader.sources.empty())
            findSources(shader, "", options, loaded.notices);
        missing += lacksSource(shader) ? 1 : 0;
    }
    if (missing != 0 && options.decompile)
        loaded.notices.push_back({path, 0,
                                  fmt::format("no source for {} of its {} shaders, so stepping there shows "
                                              "GLSL that SPIRV-Cross decompiled",
                                              missing, loaded.frame.shaders.size()),
                                  false});
    return loaded;
}

// A Shadertoy tab and a part of a script do not compile alone.
void listEditable(LoadedSource& loaded, const std::string& extension) {
    if (extension == ".json" || extension == ".amber" || extension == ".vkscript")
        return;
    for (const Shader& shader : loaded.frame.shaders)
        for (const SourceFile& file : shader.sources)
            if (file.path.empty())
                loaded.editable.push_back(file.name);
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
    return loadBareShader(path, options, cache);
}

} // namespace

void giveInput(SourceOptions& options, const std::vector<Input>& inputs, const std::string& name,
               const std::string& value) {
    const auto input = std::ranges::find(inputs, name, &Input::name);
    const Input::Kind kind = input == inputs.end() ? Input::Kind::Uniform : input->kind;
    std::vector<NamedText>& list = kind == Input::Kind::Texture  ? options.textures
                                   : kind == Input::Kind::Buffer ? options.buffers
                                                                 : options.values;
    std::erase_if(list, [&](const NamedText& earlier) { return earlier.name == name; });
    list.push_back({name, value});
}

SourceLoader::SourceLoader() : cache_(std::make_unique<SourceCache>()) {}

SourceLoader::~SourceLoader() = default;

LoadedSource SourceLoader::load(const std::string& path, const SourceOptions& options) {
    LoadedSource loaded = loadByExtension(path, options, *cache_);
    listEditable(loaded, extensionOf(path));
    cache_->dropUnused();
    return loaded;
}

} // namespace reticle
