#include "frontend/edit/decompile.h"

#include "frontend/glsl/compile.h"
#include "frontend/inputs/interface_names.h"
#include "frontend/module/binary.h"
#include "frontend/module/guarded.h"
#include "frontend/module/inlined_size.h"
#include "frontend/module/validation.h"
#include "frontend/spirv/assemble.h"

#include <spirv_cross/spirv_glsl.hpp>

#include <algorithm>
#include <bit>

namespace reticle {
namespace {

constexpr std::string_view decompiledMark = ".decompiled.";

// The stages' bits are in the order of SPIR-V's execution models.
spv::ExecutionModel modelOf(const PipelineStage& stage) {
    return static_cast<spv::ExecutionModel>(std::countr_zero<uint32_t>(stage.stage));
}

// GLSL keeps "gl_" for its built-ins, and SPIRV-Cross would put a long prefix before any other such name.
// Layers that run OpenGL on Vulkan give them to plain variables.
void dropReservedPrefixes(spirv_cross::Compiler& compiler, const spirv_cross::ShaderResources& all) {
    for (const auto* variables : {&all.stage_inputs, &all.stage_outputs}) {
        for (const spirv_cross::Resource& variable : *variables) {
            std::string name = compiler.get_name(variable.id);
            if (!name.starts_with("gl_"))
                continue;
            std::erase(name, ']');
            compiler.set_name(variable.id, "gl" + name.substr(3));
        }
    }
}

std::string glslOf(const Blob& module, const PipelineStage& stage) {
    const std::span<const uint32_t> words = module.as<uint32_t>();
    spirv_cross::CompilerGLSL compiler(words.data(), words.size());
    compiler.set_entry_point(stage.entry, modelOf(stage));
    spirv_cross::CompilerGLSL::Options options;
    options.version = 460;
    options.vulkan_semantics = true;
    compiler.set_common_options(options);
    nameInterface(compiler);
    // A block with no name of its own would take its variable's.
    const spirv_cross::ShaderResources all = compiler.get_shader_resources();
    for (const auto* blocks : {&all.uniform_buffers, &all.storage_buffers, &all.push_constant_buffers})
        for (const spirv_cross::Resource& block : *blocks)
            if (compiler.get_name(block.base_type_id).empty())
                compiler.set_name(block.base_type_id, fmt::format("Block{}", uint32_t{block.base_type_id}));
    dropReservedPrefixes(compiler, all);
    // Another entry point's resources may have the same bindings.
    if (entriesOf(module).size() > 1)
        compiler.set_enabled_interface_variables(compiler.get_active_interface_variables());
    std::string text = compiler.compile();
    if (const size_t gap = text.find("// unimplemented "); gap != std::string::npos)
        fail("cannot-decompile", "SPIRV-Cross has no GLSL for one of its instructions ({})",
             text.substr(gap + 3, text.find('\n', gap) - gap - 3));
    return text;
}

} // namespace

bool lacksSource(const Shader& shader) {
    return shader.sources.empty() && !isGeneratedModule(shader.spirv);
}

std::string decompiledName(const Frame& frame, const PipelineStage& stage) {
    constexpr std::array extensions{"vert", "tesc", "tese", "geom", "frag", "comp"};
    const Shader& shader = frame[stage.shader];
    const auto isNamesake = [&](const Shader& other) {
        return other.label == shader.label && other.spirv.identity() != shader.spirv.identity();
    };
    std::string name = shader.label.empty() ? "shader" : shader.label;
    if (shader.label.empty() || std::ranges::any_of(frame.shaders, isNamesake))
        name += fmt::format("-{}", stage.shader.index);
    if (stage.entry != "main")
        name += "." + stage.entry;
    const size_t model = modelOf(stage);
    return fmt::format("{}{}{}", name, decompiledMark,
                       model < extensions.size() ? extensions[model] : "glsl");
}

Shader decompile(const Shader& shader, const PipelineStage& stage, const std::string& name) {
    std::string text =
        "// Decompiled by SPIRV-Cross. This is not the source that the module was made from.\n";
    try {
        // SPIRV-Cross trusts what it is given.
        const Blob module = moduleFromBytes(shader.label, shader.spirv.bytes());
        validateModule(shader.label, module);
        const Blob plain = withoutDebugInfo(module);
        requireInlinable(plain, stage.entry);
        text += guardedOnModule("SPIRV-Cross", shader.label, [&] { return glslOf(plain, stage); });
    } catch (const std::exception& error) {
        fail("cannot-decompile", "it cannot be decompiled: {}", error.what());
    }
    try {
        return compileGlsl(
                   {.source = {name, "", text}, .stage = stage.stage, .includes = std::vector<SourceFile>()},
                   {})
            .shader;
    } catch (const Error& error) {
        const auto first = std::ranges::find_if(error.diagnostics(), &Diagnostic::isError);
        fail("cannot-decompile", "its decompiled GLSL does not compile: {}",
             first == error.diagnostics().end() ? error.what() : first->message);
    }
}

Shader disassembled(const Shader& shader, const std::string& decompiledName) {
    return shaderOfModule(decompiledName.substr(0, decompiledName.rfind(decompiledMark)),
                          withoutDebugInfo(shader.spirv));
}

} // namespace reticle
