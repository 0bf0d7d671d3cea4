#include "frontend/glsl/compile.h"

#include "frontend/debug_info/annotate.h"
#include "frontend/dialect/translate.h"
#include "frontend/glsl/bool_members.h"
#include "frontend/glsl/glslang.h"
#include "frontend/glsl/mark.h"
#include "frontend/glsl/syntax.h"
#include "frontend/module/binary.h"

#include <algorithm>

namespace reticle {
namespace glsl {
namespace {

constexpr uint32_t spirvVersions[] = {0x10000, 0x10300, 0x10400, 0x10500, 0x10600};

// The text that glslang gets, and where each of its lines came from.
struct Listing {
    std::string text;
    std::vector<Place> lines;

    void addLine(std::string_view line, Place place) {
        text += lines.empty() ? "" : "\n";
        text += line;
        lines.push_back(place);
    }
};

Listing listingOf(const Translation& translation, TokenSpan code, bool marked) {
    Listing listing;
    listing.addLine(translation.versionLine, translation.versionPlace);
    for (const Tokens& directive : translation.directives)
        listing.addLine(spell(directive), directive[0].place);
    listing.addLine(marked ? "#extension GL_EXT_debug_printf : enable" : "", {});
    listing.addLine("", {});
    for (const Token& token : code) {
        if (token.place.file != listing.lines.back().file || token.place.line != listing.lines.back().line)
            listing.addLine("", token.place);
        listing.text += token.text;
        listing.text += ' ';
    }
    return listing;
}

std::vector<Diagnostic> diagnosticsOf(const CompilerOutput& output, const Listing& listing,
                                      const SourceSet& sources) {
    std::vector<Diagnostic> diagnostics;
    for (const CompilerMessage& message : output.messages) {
        // Generated code goes wrong only through what the user wrote before it, such as an open brace.
        Place place;
        for (size_t line = std::min<size_t>(message.line, listing.lines.size());
             line > 0 && place.generated(); line--)
            place = listing.lines[line - 1];
        diagnostics.push_back(sources.diagnostic(place, undisguised(message.text), message.isError));
    }
    if (!output.succeeded && std::ranges::none_of(diagnostics, &Diagnostic::isError))
        diagnostics.push_back(sources.diagnostic({}, "the compiler failed, and gave no reason"));
    return diagnostics;
}

// Checks the shader as the user wrote it, raising `version` from 0 for as long as that may help.
CompilerOutput check(const Listing& listing, VkShaderStageFlagBits stage, uint32_t& version) {
    if (version != 0)
        return runGlslang(listing.text, stage, version, CompilerGoal::Messages);
    const auto blamesVersion = [](const CompilerMessage& message) {
        return message.isError && message.text.find("SPIR-V") != std::string::npos;
    };
    CompilerOutput output;
    for (const uint32_t candidate : spirvVersions) {
        version = candidate;
        output = runGlslang(listing.text, stage, version, CompilerGoal::Messages);
        if (std::ranges::none_of(output.messages, blamesVersion))
            break;
    }
    return output;
}

CompiledShader compileSources(SourceSet& sources, const CompileRequest& request,
                              const SourceOptions& options) {
    const Translation translation = translate(sources, request, options);
    checkDepth(translation.code);
    const Listing plain = listingOf(translation, translation.code, false);
    uint32_t version = request.spirvVersion;
    const CompilerOutput checked = check(plain, translation.stage, version);
    std::vector<Diagnostic> diagnostics = diagnosticsOf(checked, plain, sources);
    if (!checked.succeeded)
        throw Error("compile-error", std::move(diagnostics));

    if (request.generated) {
        const CompilerOutput output =
            runGlslang(plain.text, translation.stage, version, CompilerGoal::Module);
        return {.shader = {request.source.name, markedAsGenerated(Blob::copyOf(output.spirv))},
                .stage = translation.stage};
    }

    const Annotations annotations{sources.files(),           translation.macros,
                                  translation.entryFunction, translation.unsetIsZero,
                                  translation.shownNames,    boolMembersIn(translation.code)};
    const MarkedCode marked = mark(translation.code);
    const CompilerOutput output = runGlslang(listingOf(translation, marked.code, true).text,
                                             translation.stage, version, CompilerGoal::Module);
    AnnotatedModule module;
    if (output.succeeded) {
        module = annotate(output.spirv, marked.outline, annotations);
    } else {
        module = relocateLines(
            runGlslang(plain.text, translation.stage, version, CompilerGoal::ModuleWithLines).spirv,
            plain.lines, annotations);
        diagnostics.push_back(sources.diagnostic(
            {}, "Reticle cannot find this shader's statements, so it steps by the compiler's line numbers",
            false));
    }
    return {{request.source.name, Blob::copyOf(module.spirv), sources.files()},
            std::move(diagnostics),
            translation.stage,
            translation.dialect,
            std::move(module.initialValues)};
}

} // namespace
} // namespace glsl

CompiledShader compileGlsl(const CompileRequest& request, const SourceOptions& options) {
    glsl::SourceSet sources(options, request.includes);
    SourceFile main = request.source;
    main.text.insert(0, std::max(request.firstLine - 1, 0), '\n');
    sources.add(std::move(main));
    try {
        return glsl::compileSources(sources, request, options);
    } catch (const glsl::SyntaxError& error) {
        throw Error("compile-error", std::vector{sources.diagnostic(error.place, error.message)});
    }
}

} // namespace reticle
