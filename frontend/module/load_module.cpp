#include "frontend/module/load_module.h"

#include "frontend/dialect/detect.h"
#include "frontend/module/embedded_source.h"
#include "frontend/module/find_source.h"
#include "frontend/module/validation.h"
#include "frontend/spirv/assemble.h"

#include <fmt/format.h>
#include <spirv/unified1/spirv.hpp>

#include <algorithm>

namespace reticle {
namespace {

std::string listOfEntries(const std::vector<ModuleEntry>& entries) {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const ModuleEntry& entry : entries)
        names.push_back(fmt::format("{} ({})", entry.name, nameOfStage(entry.stage)));
    return names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "));
}

void refuseMissingFeatures(const Blob& module, const std::string& name) {
    for (const ModuleInstruction& in : declarationsOf(module)) {
        const std::string extension = in.opcode == spv::OpExtension ? in.text(0) : "";
        if (extension.find("_cooperative_") != std::string::npos)
            failAt("unsupported", name, 0,
                   fmt::format("cooperative matrices and vectors ({}) are not supported", extension));
        if (extension == "SPV_KHR_ray_query")
            failAt("unsupported", name, 0,
                   fmt::format("ray-tracing queries ({}) are not supported", extension));
    }
}

// Says which kind it is, where a module has nothing else to offer.
void refuseMissingStages(const Blob& module, const std::string& name) {
    const std::vector<ModuleEntry> entries = entriesOf(module);
    if (std::ranges::any_of(entries,
                            [](const ModuleEntry& entry) { return entry.stage != VK_SHADER_STAGE_ALL; }))
        return;
    for (const ModuleInstruction& in : declarationsOf(module)) {
        const std::string extension = in.opcode == spv::OpExtension ? in.text(0) : "";
        if (extension.ends_with("_mesh_shader"))
            failAt("unsupported", name, 0,
                   fmt::format("mesh and task shaders ({}) are not supported", extension));
        if (extension.ends_with("_ray_tracing"))
            failAt("unsupported", name, 0,
                   fmt::format("ray-tracing shaders ({}) are not supported", extension));
    }
}

CompiledShader shaderWithSources(const Blob& module, const CompileRequest& request,
                                 const SourceOptions& options) {
    refuseMissingStages(module, request.source.name);
    const ModuleEntry entry = chooseEntry(entriesOf(module), request);
    refuseMissingFeatures(module, request.source.name);
    CompiledShader compiled{
        .shader = {request.source.name, module}, .stage = entry.stage, .entry = entry.name};
    const ShaderLanguage language = embeddedSourceOf(module).language;
    compiled.hasRegisters = language == ShaderLanguage::Hlsl || language == ShaderLanguage::Slang;
    findSources(compiled.shader, request.source.path, options, compiled.warnings);
    return compiled;
}

} // namespace

ModuleEntry chooseEntry(const std::vector<ModuleEntry>& entries, const CompileRequest& request) {
    std::vector<ModuleEntry> left = entries;
    std::erase_if(left, [&](const ModuleEntry& entry) {
        return (request.stage && entry.stage != *request.stage) ||
               (!request.entry.empty() && entry.name != request.entry);
    });
    if (const auto usual = std::ranges::find(left, request.likelyEntry, &ModuleEntry::name);
        usual != left.end() && request.stage)
        left = {*usual};
    const std::string& file = request.source.name;
    if (left.empty())
        failAt("bad-input", file, 0,
               fmt::format("there is no {}{}entry point{}; it has {}",
                           request.stage ? nameOfStage(*request.stage) : "", request.stage ? " " : "",
                           request.entry.empty() ? "" : " '" + request.entry + "'", listOfEntries(entries)));
    if (left.size() > 1)
        failAt("bad-input", file, 0,
               fmt::format("there are several entry points: {}; choose one with --entry or --stage",
                           listOfEntries(left)));
    if (left[0].stage == VK_SHADER_STAGE_ALL)
        failAt("unsupported", file, 0,
               fmt::format("'{}' is a mesh, task, ray-tracing or OpenCL entry point, which is not supported",
                           left[0].name));
    return left[0];
}

CompiledShader loadModule(const CompileRequest& request, const SourceOptions& options) {
    const Blob module = moduleFromBytes(request.source.name, request.module->bytes());
    const std::optional<std::string> unchecked = validateModule(request.source.name, module);
    CompiledShader compiled = shaderWithSources(module, request, options);
    if (compiled.shader.sources.empty() && options.decompile)
        compiled.warnings.push_back({request.source.name, 0,
                                     "it has no source, so stepping shows GLSL that SPIRV-Cross decompiled",
                                     false});
    if (unchecked)
        compiled.warnings.push_back({request.source.name, 0, *unchecked, false});
    return compiled;
}

CompiledShader loadAssembly(const CompileRequest& request, const SourceOptions& options) {
    const AssembledModule assembled = assembleModule(request.source);
    CompiledShader compiled = shaderWithSources(assembled.asWritten, request, options);
    if (compiled.shader.sources.empty())
        compiled.shader = {request.source.name, assembled.withOwnLines, {request.source}};
    return compiled;
}

} // namespace reticle
