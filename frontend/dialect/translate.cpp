#include "frontend/dialect/translate.h"

#include "frontend/dialect/assertion.h"
#include "frontend/dialect/detect.h"
#include "frontend/dialect/interface.h"
#include "frontend/dialect/old_names.h"
#include "frontend/dialect/own_functions.h"
#include "frontend/dialect/refusal.h"
#include "frontend/dialect/shadertoy.h"
#include "frontend/dialect/struct_samplers.h"
#include "frontend/dialect/taken_names.h"
#include "frontend/glsl/glslang.h"
#include "frontend/glsl/syntax.h"
#include "frontend/preprocessor/limits.h"

#include <algorithm>

namespace reticle::glsl {
namespace {

constexpr int vulkanVersion = 450;

// Extensions that the translation itself provides, and glslang need not hear of.
bool isProvidedExtension(const std::string& name, Dialect dialect) {
    const Token token{.text = name};
    return token.isAnyOf({"GL_GOOGLE_include_directive", "GL_GOOGLE_cpp_style_line_directive",
                          "GL_ARB_shading_language_include"}) ||
           (dialect != Dialect::Vulkan &&
            token.isAnyOf({"GL_OES_standard_derivatives", "GL_OES_texture_3D", "GL_EXT_shader_texture_lod",
                           "GL_ARB_shader_texture_lod", "GL_EXT_frag_depth", "GL_EXT_draw_buffers",
                           "GL_ARB_draw_buffers", "GL_EXT_gpu_shader4", "GL_EXT_texture_array",
                           "GL_OES_EGL_image_external", "GL_OES_EGL_image_external_essl3"}));
}

Version versionAssumed(Version written, Dialect dialect) {
    if (written.number != 0)
        return written;
    return dialect == Dialect::Vulkan ? Version{vulkanVersion}
                                      : Version{dialect == Dialect::Shadertoy ? 300 : 100, true};
}

std::vector<NamedText> predefinedMacros(const Version& version, Dialect dialect) {
    std::vector<NamedText> macros{{"__VERSION__", std::to_string(version.number)},
                                  {"GL_FRAGMENT_PRECISION_HIGH", "1"}};
    if (version.es)
        macros.push_back({"GL_ES", "1"});
    if (dialect == Dialect::Vulkan)
        macros.push_back({"VULKAN", "100"});
    if (dialect == Dialect::Shadertoy)
        macros.push_back({"HW_PERFORMANCE", "1"});
    return macros;
}

Translation preprocessAs(Dialect dialect, const Version& written, SourceSet& sources,
                         std::span<const int> files, const CompileRequest& request,
                         const SourceOptions& options) {
    const Version version = versionAssumed(written, dialect);
    const std::string versionLine = dialect == Dialect::Vulkan
                                        ? fmt::format("#version {} {}", version.number, version.profile)
                                        : fmt::format("#version {}", std::max(version.number, vulkanVersion));
    std::map<std::string, bool> answers;
    const auto hasExtension = [&](const std::string& name) {
        constexpr size_t mostQuestions = 1000;
        const auto [answer, isNew] = answers.try_emplace(name);
        if (answers.size() > mostQuestions)
            throw PastLimit{{{}, fmt::format("a shader can test for at most {} extensions", mostQuestions)}};
        if (isNew)
            answer->second = isProvidedExtension(name, dialect) || glslangDefines(name, versionLine);
        return answer->second;
    };
    MacroEnvironment environment{predefinedMacros(version, dialect), hasExtension, !request.includes};
    // The shortest shaders of Shadertoy's earlier years are nothing but this macro.
    if (dialect == Dialect::Shadertoy && request.entry.empty()) {
        environment.entryMacro = "mainImage";
        environment.entryHead = "void mainImage(out vec4 fragColor, vec2 fragCoord)";
        environment.entryArguments = "(fragColor, fragCoord)";
    }
    environment.defines.insert(environment.defines.end(), options.defines.begin(), options.defines.end());
    Translation translation{preprocess(sources, files, environment)};
    checkDepth(translation.code);
    translation.dialect = dialect;
    translation.versionLine = versionLine;
    translation.versionPlace = version.place;
    std::erase_if(translation.directives, [&](const Tokens& line) {
        return line.size() > 2 && line[1] == "extension" && isProvidedExtension(line[2].text, dialect);
    });
    return translation;
}

VkShaderStageFlagBits stageOf(const Translation& translation, const CompileRequest& request) {
    if (translation.dialect == Dialect::Shadertoy) {
        if (request.stage.value_or(VK_SHADER_STAGE_FRAGMENT_BIT) != VK_SHADER_STAGE_FRAGMENT_BIT)
            throw SyntaxError{{},
                              "a Shadertoy shader can only be a fragment shader; see --stage and --dialect"};
        return VK_SHADER_STAGE_FRAGMENT_BIT;
    }
    if (const auto stage = request.stage ? request.stage : detectStage(translation))
        return *stage;
    throw SyntaxError{{}, "cannot tell which stage this shader is for; name it with --stage"};
}

// Makes the user's entry function an ordinary one, which a generated main calls.
void callFromMain(Translation& translation, std::string_view afterwards) {
    Tokens call;
    append(call, translation.entryFunction + "();", *findCall(translation.code, translation.entryFunction));
    disguise(translation.code, "main");
    disguise(call, "main");
    append(translation.code, "void main() {");
    append(translation.code, call);
    append(translation.code, afterwards);
    append(translation.code, "}");
}

void makeEntry(Translation& translation, const CompileRequest& request) {
    const bool isOpenGlVertex = translation.dialect == Dialect::OpenGl &&
                                translation.stage == VK_SHADER_STAGE_VERTEX_BIT &&
                                std::ranges::count(translation.code, "gl_Position", &Token::text) > 0;
    if (translation.dialect == Dialect::Shadertoy) {
        disguise(translation.code, "main");
        wrapShadertoy(translation, request.shadertoy);
    } else if (isOpenGlVertex) {
        // OpenGL clips depth to -w..w, and Vulkan to 0..w.
        callFromMain(translation, "gl_Position.z = 0.5 * (gl_Position.z + gl_Position.w);");
    } else if (translation.entryFunction != "main") {
        callFromMain(translation, "");
    }
}

} // namespace

Translation translate(SourceSet& sources, const CompileRequest& request, const SourceOptions& options) {
    std::vector<int> files{0};
    if (request.shadertoy.common)
        files.insert(files.begin(), sources.add(*request.shadertoy.common));
    const Tokens written = tokenize(sources.files()[0].text, 0);
    const Version version = versionOf(written);

    // The dialect decides some macros, and macros and includes may decide the dialect.
    const Dialect guess = request.dialect ? *request.dialect : detectDialect(written, version);
    Translation translation = preprocessAs(guess, version, sources, files, request, options);
    const Dialect dialect = request.dialect ? guess : detectDialect(translation.code, version);
    if (dialect != guess)
        translation = preprocessAs(dialect, version, sources, files, request, options);

    translation.entryFunction = !request.entry.empty()          ? request.entry
                                : dialect == Dialect::Shadertoy ? "mainImage"
                                                                : "main";
    if (!findCall(translation.code, translation.entryFunction))
        throw SyntaxError{{},
                          fmt::format("there is no function '{}'{}; --entry names another",
                                      translation.entryFunction,
                                      !request.dialect && request.entry.empty() ? " or 'mainImage'" : "")};
    refuseUnsupportedKinds(translation, request.source.name, request.stage || detectStage(translation));
    translation.stage = stageOf(translation, request);
    makeEntry(translation, request);
    if (dialect != Dialect::Vulkan) {
        modernizeNames(translation, versionAssumed(version, dialect));
        refuseFixedFunction(translation.code);
        computeConstantsLate(translation.code);
        liftSamplersFromStructs(translation);
        translation.code = layOutInterface(translation.code, translation.stage, request.inputLocations);
        translation.unsetIsZero = translation.stage != VK_SHADER_STAGE_COMPUTE_BIT;
    }
    predefineAssert(translation.code);
    return translation;
}

} // namespace reticle::glsl
