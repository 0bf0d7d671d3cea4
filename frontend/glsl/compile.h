// Compiles GLSL to SPIR-V in this process, with debug info that is exact whichever glslang is linked.
#pragma once

#include "frontend/source.h"

namespace reticle {

enum class ShaderLanguage { Glsl, Hlsl, Slang, Other };
enum class Dialect { Vulkan, OpenGl, Shadertoy };

// A block stores a bool as a uint. So a loose bool uniform is a variable, set from a member with this prefix.
constexpr std::string_view storedBoolPrefix = "reticle_bool_";

// What a Shadertoy pass has beside its own text.
struct ShadertoyPass {
    std::optional<SourceFile> common;
    std::array<VkImageViewType, 4> channels{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D,
                                            VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D};
};

struct CompileRequest {
    SourceFile source;
    int firstLine = 1; // Of the text within its file, when it is embedded in a script.
    std::optional<VkShaderStageFlagBits> stage =
        VK_SHADER_STAGE_FRAGMENT_BIT; // With none, the content tells.
    uint32_t spirvVersion = 0; // As in a module's header. 0 takes the lowest at which the shader compiles.
    std::optional<Dialect> dialect = Dialect::Vulkan; // With none, the content tells.
    std::string entry; // A function to run in the place of main, mainImage or mainCubemap.
    // The locations of the stage before. An OpenGL shader's inputs take them by name.
    std::map<std::string, uint32_t> inputLocations;
    ShadertoyPass shadertoy;
    bool generated = false;     // By Reticle. It gets no debug info and no sources, so it never shows.
    std::optional<Blob> module; // The bytes of a SPIR-V file, whose `source` then has no text.
    std::string likelyEntry =
        "main"; // Settles it when a stage has several entry points and `entry` is empty.
    std::optional<ShaderLanguage> language; // With none, the file's extension tells.
    // For text out of a module or a trace: all the files that it can include. No other is read.
    std::optional<std::vector<SourceFile>> includes;
};

struct CompiledShader {
    // Embedded text is preceded by blank lines, which keep its line numbers.
    Shader shader;
    std::vector<Diagnostic> warnings;
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_FRAGMENT_BIT;
    Dialect dialect = Dialect::Vulkan;
    std::vector<NamedText> initialValues; // From the initializers of loose uniforms, as --set takes them.
    std::string entry = "main";
    bool hasRegisters = false; // It is from HLSL, whose bindings may overlap.
};

// Uses the options' defines, include directories and unsaved text. Fails with "compile-error".
CompiledShader compileGlsl(const CompileRequest& request, const SourceOptions& options);

} // namespace reticle
