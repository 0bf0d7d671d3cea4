#include "frontend/amber/shaders.h"

#include "base/files.h"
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
    CompiledShader compiled = cache.shader({source, firstLine, shader.stage, shader.spirvVersion}, options);
    loaded.notices.insert(loaded.notices.end(), compiled.warnings.begin(), compiled.warnings.end());
    return std::move(compiled.shader);
}

Shader ShaderCompiler::compileUnoptimized(const ScriptShader& shader) const {
    if (shader.language == ScriptShader::Language::Passthrough)
        return compileText(shader, {.name = "passthrough.vert", .text = passthroughText}, 1);
    if (shader.language == ScriptShader::Language::Binary) {
        loaded.files.push_back(script.locate(shader.path));
        return shaderOfModule(shader.name, Blob(readFile(loaded.files.back())));
    }
    if (!shader.path.empty()) {
        SourceFile file = readSource(script.locate(shader.path), options);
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
        if (!attached.optimizations.empty())
            shader = shaderOfModule(declared.name + ".optimized",
                                    optimizeSpirv(shader.spirv, attached.optimizations));
        shader.label = declared.name;
        return shader;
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

} // namespace reticle::amber
