#include "frontend/source_cache.h"

#include "base/files.h"
#include "frontend/dialect/detect.h"
#include "frontend/hlsl/hlsl.h"
#include "frontend/module/load_module.h"
#include "frontend/preprocessor/limits.h"
#include "frontend/preprocessor/source_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace reticle {
namespace {

// Parts are ended by a character that no name has.
template <class... Parts>
std::string cacheKey(const Parts&... parts) {
    return ((fmt::to_string(parts) + '\0') + ...);
}

std::string keyOf(const CompileRequest& request, const SourceOptions& options) {
    std::string key = cacheKey(request.source.name, request.source.path, request.source.text,
                               request.firstLine, request.stage ? static_cast<int>(*request.stage) : -1,
                               request.dialect ? static_cast<int>(*request.dialect) : -1,
                               request.spirvVersion, request.entry, request.likelyEntry, request.generated);
    key += cacheKey(static_cast<int>(request.language.value_or(ShaderLanguage::Other)), options.decompile,
                    request.includes.has_value());
    for (const SourceFile& file : request.includes.value_or(std::vector<SourceFile>()))
        key += cacheKey(file.name, file.text);
    if (request.module)
        key.append(request.module->as<char>().begin(), request.module->as<char>().end());
    for (const NamedText& map : options.sourceMaps)
        key += cacheKey("--source-map", map.name, map.text);
    for (const auto& [name, location] : request.inputLocations)
        key += cacheKey(name, location);
    for (const VkImageViewType channel : request.shadertoy.channels)
        key += cacheKey(static_cast<int>(channel));
    if (request.shadertoy.common)
        key += cacheKey(request.shadertoy.common->name, request.shadertoy.common->text);
    for (const NamedText& define : options.defines)
        key += cacheKey("-D", define.name, define.text);
    for (const std::string& folder : options.includeDirectories)
        key += cacheKey("-I", folder);
    return key;
}

std::string keyOf(const TextureStyle& style) {
    return cacheKey(static_cast<int>(style.view), static_cast<int>(style.format), style.bottomUp, style.srgb,
                    style.mipmaps);
}

// It changes when one of the files does.
std::string stampOf(std::span<const std::string> paths) {
    std::string stamp;
    for (const std::string& path : paths) {
        std::error_code missing;
        stamp += cacheKey(path, std::filesystem::file_size(path, missing),
                          std::filesystem::last_write_time(path, missing).time_since_epoch().count());
    }
    return stamp;
}

bool includesAreUnchanged(const Shader& shader, const CompileRequest& request, const SourceOptions& options) {
    if (request.includes)
        return true;
    try {
        for (const SourceFile& file : shader.sources)
            if (!file.path.empty() && file.path != request.source.path &&
                readSource(file.path, options).text != file.text)
                return false;
        return true;
    } catch (const Error&) {
        return false;
    }
}

CompiledShader compileAnyShader(const CompileRequest& request, const SourceOptions& options) {
    if (request.module)
        return loadModule(request, options);
    const std::string extension = extensionOf(request.source.name);
    const auto isIn = [&](ShaderLanguage language, std::initializer_list<std::string_view> extensions) {
        return request.language ? request.language == language
                                : std::ranges::count(extensions, extension) > 0;
    };
    if (extension == ".spvasm")
        return loadAssembly(request, options);
    if (isIn(ShaderLanguage::Hlsl, {".hlsl", ".fx"}))
        return compileHlsl(request, options);
    if (isIn(ShaderLanguage::Slang, {".slang"}))
        return compileSlang(request, options);
    return compileGlsl(request, options);
}

} // namespace

CompiledShader SourceCache::shader(const CompileRequest& request, const SourceOptions& options) {
    const std::string key = keyOf(request, options);
    auto entry = shaders_.find(key);
    if (entry == shaders_.end() || !includesAreUnchanged(entry->second.value.shader, request, options))
        entry =
            shaders_.insert_or_assign(key, Entry<CompiledShader>{compileAnyShader(request, options)}).first;
    entry->second.used = true;
    return entry->second.value;
}

std::vector<CompiledShader> SourceCache::withSeparateRegisters(std::vector<CompiledShader> stages) {
    if (std::ranges::none_of(stages, &CompiledShader::hasRegisters))
        return stages;
    std::string key = "registers";
    for (const CompiledShader& stage : stages)
        key += cacheKey(stage.shader.spirv.identity(), stage.entry);
    return remembered<std::vector<CompiledShader>>(key, [&](std::vector<std::string>& /*files*/) {
        separateRegisters(stages);
        return stages;
    });
}

Resource SourceCache::image(const std::string& key, const std::function<Resource()>& make) {
    auto entry = images_.find(key);
    if (entry == images_.end())
        entry = images_.emplace(key, Entry<Resource>{make()}).first;
    entry->second.used = true;
    return entry->second.value;
}

Resource SourceCache::texture(std::span<const std::string> paths, const TextureStyle& style) {
    return image(keyOf(style) + stampOf(paths), [&] { return loadTexture(paths, style); });
}

Resource SourceCache::pattern(const TextureStyle& style, uint32_t width, uint32_t height) {
    return image(keyOf(style) + cacheKey(width, height), [&] { return testPattern(style, width, height); });
}

const std::any& SourceCache::rememberedValue(const std::string& key,
                                             const std::function<std::any(std::vector<std::string>&)>& make) {
    auto entry = others_.find(key);
    if (entry == others_.end() || entry->second.value.stamp != stampOf(entry->second.value.files)) {
        Remembered made;
        made.value = make(made.files);
        made.stamp = stampOf(made.files);
        entry = others_.insert_or_assign(key, Entry<Remembered>{std::move(made)}).first;
    }
    entry->second.used = true;
    return entry->second.value.value;
}

void SourceCache::dropUnused() {
    const auto sweep = [](auto& entries) {
        std::erase_if(entries, [](const auto& entry) { return !entry.second.used; });
        for (auto& entry : entries)
            entry.second.used = false;
    };
    sweep(shaders_);
    sweep(images_);
    sweep(others_);
}

CompileRequest readShaderFile(const std::string& path, const SourceOptions& options) {
    // A pipe can be read only once, and text that was never saved not at all.
    std::error_code missing;
    const bool isNamedSo = extensionOf(path) == ".spv";
    checkSourceSize(path);
    if (isNamedSo || std::filesystem::is_regular_file(path, missing))
        if (Bytes bytes = readFile(path); isNamedSo || isSpirv(bytes))
            return {.source = {path, path}, .module = Blob(std::move(bytes))};
    return {.source = readSource(path, options)};
}

CompileRequest requestForFile(const std::string& path, const SourceOptions& options) {
    CompileRequest request = readShaderFile(path, options);
    request.stage = !options.stage.empty() ? stageNamed(options.stage)
                    : request.module       ? std::nullopt
                                           : stageOfPath(path);
    request.dialect = options.dialect.empty() ? std::nullopt : std::optional(dialectNamed(options.dialect));
    request.entry = options.entry;
    return request;
}

} // namespace reticle
