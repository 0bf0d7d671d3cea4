#include "frontend/hlsl/hlsl.h"

#include "frontend/hlsl/compilers.h"
#include "frontend/hlsl/entry_points.h"
#include "frontend/preprocessor/token.h"

#include <algorithm>

namespace reticle {
namespace {

template <class Compile>
CompiledShader compileJob(CompileRequest request, const SourceOptions& options, const Compile& compile) {
    request.source.text.insert(0, std::max(request.firstLine - 1, 0), '\n');
    try {
        return compile(HlslJob{request, options, findHlslEntry(request, options)});
    } catch (const glsl::SyntaxError& error) {
        failAt("compile-error", request.source.name, error.place.file == 0 ? error.place.line : 0,
               error.message);
    }
}

// By a keyword, by one put together from pieces, or by a quoted name in a directive such as #line.
bool couldNameFile(std::string_view text) {
    for (const char* const sign : {"include", "import", "implementing", "embed", "\\", "##", "?\?"})
        if (text.find(sign) != std::string_view::npos)
            return true;
    for (size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at)) {
        const std::string_view directive = text.substr(at, text.find('\n', at) - at);
        if (directive.find('"') != std::string_view::npos || directive.find("/*") != std::string_view::npos ||
            directive.find('#', 1) != std::string_view::npos)
            return true;
        at += directive.size();
    }
    return false;
}

// Text that came out of a module or a trace, and the macros recorded with it, must not make another program
// read this machine's files. To a compiler, an argument that starts with @ is a file of arguments.
bool couldReadOtherFiles(const CompileRequest& request, const SourceOptions& options) {
    const auto isSuspect = [](const NamedText& define) {
        return define.name.starts_with('@') || couldNameFile("#" + define.name + " " + define.text);
    };
    return request.includes &&
           (couldNameFile(request.source.text) || std::ranges::any_of(options.defines, isSuspect));
}

} // namespace

CompiledShader compileHlsl(const CompileRequest& request, const SourceOptions& options) {
    return compileJob(request, options,
                      isOnPath("dxc") && !couldReadOtherFiles(request, options) ? compileWithDxc
                                                                                : compileWithGlslang);
}

CompiledShader compileSlang(const CompileRequest& request, const SourceOptions& options) {
    if (!isOnPath("slangc"))
        failAt(
            "unsupported", request.source.name, 0,
            "Slang needs its compiler, slangc, which is not on PATH; install it, or open a .spv that it made "
            "with -g2");
    if (couldReadOtherFiles(request, options))
        failAt("unsupported", request.source.name, 0,
               "embedded Slang that imports other files cannot be compiled again; use 'edit' with the real "
               "file");
    return compileJob(request, options, compileWithSlangc);
}

} // namespace reticle
