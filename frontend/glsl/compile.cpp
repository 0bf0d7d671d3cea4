#include "frontend/glsl/compile.h"

#include "frontend/debug_info/annotate.h"
#include "frontend/dialect/translate.h"
#include "frontend/glsl/bool_members.h"
#include "frontend/glsl/channel_kinds.h"
#include "frontend/glsl/glslang.h"
#include "frontend/glsl/mark.h"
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

// Generated code goes wrong only through what the user wrote before it, such as an open brace.
Place placeOf(const CompilerMessage& message, const Listing& listing) {
    Place place;
    for (size_t line = std::min<size_t>(message.line, listing.lines.size()); line > 0 && place.generated();
         line--)
        place = listing.lines[line - 1];
    return place;
}

std::vector<Diagnostic> diagnosticsOf(const CompilerOutput& output, const Listing& listing,
                                      const SourceSet& sources) {
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(output.messages.size());
    for (const CompilerMessage& message : output.messages)
        diagnostics.push_back(
            sources.diagnostic(placeOf(message, listing), undisguised(message.text), message.isError));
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

// Gives the notices. The listing, and what the compiler says of it, follow the code.
std::vector<std::string> inferChannels(Translation& translation, Listing& listing, CompilerOutput& checked,
                                       uint32_t version) {
    return inferChannelKinds(translation.code, [&]() -> std::optional<Place> {
        if (Listing changed = listingOf(translation, translation.code, false); changed.text != listing.text) {
            listing = std::move(changed);
            checked = check(listing, translation.stage, version);
        }
        const auto error = std::ranges::find_if(checked.messages, &CompilerMessage::isError);
        return error == checked.messages.end() ? std::nullopt : std::optional(placeOf(*error, listing));
    });
}

// A string of the user's must not pass for a marker, even when it is spelled with numeric escapes.
bool resemblesMarker(const Token& token) {
    if (token.kind != Token::Kind::String)
        return false;
    const std::string_view text = std::string_view(token.text).substr(1);
    const auto [differs, expected] = std::ranges::mismatch(text, markerPrefix);
    const std::string_view rest = text.substr(differs - text.begin());
    return expected == markerPrefix.end() || (rest.starts_with('\\') && rest.find_first_of("nt\"\\", 1) != 1);
}

CompiledShader compileSources(SourceSet& sources, const CompileRequest& request,
                              const SourceOptions& options) {
    Translation translation = translate(sources, request, options);
    Listing plain = listingOf(translation, translation.code, false);
    uint32_t version = request.spirvVersion;
    CompilerOutput checked = check(plain, translation.stage, version);
    std::vector<std::string> notices;
    if (!checked.succeeded && translation.dialect == Dialect::Shadertoy && !request.source.path.empty())
        notices = inferChannels(translation, plain, checked, version);
    const auto require = [&](const CompilerOutput& output, const Listing& listing) {
        if (!output.succeeded)
            throw Error("compile-error", diagnosticsOf(output, listing, sources));
    };
    const auto plainModule = [&](CompilerGoal goal) {
        CompilerOutput output = runGlslang(plain.text, translation.stage, version, goal);
        require(output, plain);
        return std::move(output.spirv);
    };
    require(checked, plain);
    if (request.generated)
        return {.shader = {request.source.name,
                           markedAsGenerated(Blob::copyOf(plainModule(CompilerGoal::Module)))},
                .stage = translation.stage};

    const Annotations annotations{sources.files(),           translation.macros,
                                  translation.entryFunction, translation.unsetIsZero,
                                  translation.shownNames,    boolMembersIn(translation.code)};
    const MarkedCode marked = mark(translation.code);
    const Listing markedListing = listingOf(translation, marked.code, true);
    CompilerOutput output;
    if (std::ranges::none_of(translation.code, resemblesMarker))
        output = runGlslang(markedListing.text, translation.stage, version, CompilerGoal::Module);
    if (output.pastLimit)
        require(output, markedListing);
    AnnotatedModule module;
    if (output.succeeded) {
        module = annotate(output.spirv, marked.outline, annotations);
    } else {
        module = relocateLines(plainModule(CompilerGoal::ModuleWithLines), plain.lines, annotations);
        notices.emplace_back(
            "Reticle cannot find this shader's statements, so it steps by the compiler's line numbers");
    }
    std::vector<Diagnostic> diagnostics = diagnosticsOf(checked, plain, sources);
    for (const std::string& notice : notices)
        diagnostics.push_back(sources.diagnostic({}, notice, false));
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
