#include "frontend/amber/shaders.h"

#include "base/files.h"
#include "frontend/inputs/reflect.h"
#include "frontend/preprocessor/source_set.h"
#include "frontend/spirv/assemble.h"

namespace reticle::amber {
namespace {

constexpr const char* passthroughText = R"(#version 450
layout(location = 0) in vec4 position;

void main() {
    gl_Position = position;
}
)";

// The module's bytes, in the order of a little-endian file.
Bytes readHexModule(const SourceFile& source, int firstLine) {
    Bytes bytes;
    Words words(source.name, {source.text, firstLine});
    while (words.nextStatement()) {
        const std::string_view digits = words.word("a byte");
        const std::optional<Number> value =
            parseNumber(fmt::format("0x{}", digits.substr(digits.starts_with("0x") ? 2 : 0)));
        if (!value || *value > 0xff)
            words.fail("expected a byte in hexadecimal, found '{}'", digits);
        bytes.push_back(static_cast<std::byte>(static_cast<int>(*value)));
    }
    return bytes;
}

} // namespace

Shader ShaderCompiler::compileText(const ScriptShader& shader, const SourceFile& source,
                                   int firstLine) const {
    if (shader.language == ScriptShader::Language::Assembly)
        return assembleSpirv(source, firstLine, shader.spirvVersion);
    if (shader.language == ScriptShader::Language::Hex)
        return shaderOfModule(shader.name, Blob(readHexModule(source, firstLine)));
    CompileRequest request{source, firstLine, shader.stage, shader.spirvVersion};
    request.language =
        shader.language == ScriptShader::Language::Hlsl ? ShaderLanguage::Hlsl : ShaderLanguage::Glsl;
    CompiledShader compiled = cache.shader(request, options);
    loaded.notices.insert(loaded.notices.end(), compiled.warnings.begin(), compiled.warnings.end());
    return std::move(compiled.shader);
}

Shader ShaderCompiler::compileUnoptimized(const ScriptShader& shader) const {
    if (shader.language == ScriptShader::Language::Passthrough)
        return compileText(shader, {.name = "passthrough.vert", .text = passthroughText}, 1);
    if (shader.language == ScriptShader::Language::Binary) {
        loaded.files.push_back(script.fileNamed(shader.path, shader.line));
        return shaderOfModule(shader.name, Blob(readFile(loaded.files.back())));
    }
    if (!shader.path.empty()) {
        SourceFile file = readSource(script.fileNamed(shader.path, shader.line), options);
        file.name = shader.path;
        loaded.files.push_back(file.path);
        return compileText(shader, file, 1);
    }
    const SourceFile part{script.file.name, script.file.path, std::string(shader.source.text)};
    Shader compiled = compileText(shader, part, shader.source.firstLine);
    if (shader.language != ScriptShader::Language::Hex)
        compiled.sources.front() = script.file;
    return compiled;
}

Shader ShaderCompiler::compile(const AttachedShader& attached) const {
    const ScriptShader& declared = script[attached.shader];
    try {
        Shader shader = compileUnoptimized(declared);
        for (const SourceFile& file : shader.sources)
            if (!file.path.empty() && std::ranges::count(loaded.files, file.path) == 0)
                loaded.files.push_back(file.path);
        shader.label = declared.name;
        return attached.optimizations.empty() ? shader : optimizeSpirv(shader, attached.optimizations);
    } catch (const Error& error) {
        if (error.diagnostics().empty())
            failAt(error.code().c_str(), script.file.name, declared.line, error.what());
        // What concerns the shader as a whole is laid to its first line.
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        for (Diagnostic& diagnostic : diagnostics)
            if (diagnostic.file == script.file.name && diagnostic.line == 0)
                diagnostic.line = declared.line;
        throw Error(error.code(), std::move(diagnostics));
    }
}

void checkEntryPoint(const Shader& shader, const PipelineStage& stage) {
    const std::vector<std::string> names = entryPointsOf(shader.spirv, stage.stage);
    if (std::ranges::count(names, stage.entry) == 0)
        fail("bad-input", "the shader '{}' has no entry point '{}' for its stage; it has {}", shader.label,
             stage.entry, names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
}

BindingNames bindingNamesOf(const Frame& frame, const Pipeline& pipeline) {
    BindingNames names;
    for (const PipelineStage& stage : pipeline.stages) {
        try {
            for (const ShaderResource& resource : reflect(frame[stage.shader].spirv, stage).resources)
                if (resource.used || !names.contains({resource.set, resource.binding}))
                    names[{resource.set, resource.binding}] = resource.label();
        } catch (const Error&) {
            // A script says itself what is bound, so it runs without the names.
        }
    }
    return names;
}

} // namespace reticle::amber
