#include "frontend/hlsl/hlsl.h"

#include "frontend/hlsl/compilers.h"
#include "frontend/hlsl/entry_points.h"
#include "frontend/preprocessor/token.h"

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

// Text that came out of a module or a trace must not make another program read this machine's files.
bool couldReadOtherFiles(const CompileRequest& request) {
    const std::string& text = request.source.text;
    return request.includes &&
           (text.find("include") != std::string::npos || text.find("import") != std::string::npos ||
            text.find('\\') != std::string::npos);
}

} // namespace

CompiledShader compileHlsl(const CompileRequest& request, const SourceOptions& options) {
    return compileJob(request, options,
                      isOnPath("dxc") && !couldReadOtherFiles(request) ? compileWithDxc : compileWithGlslang);
}

CompiledShader compileSlang(const CompileRequest& request, const SourceOptions& options) {
    if (!isOnPath("slangc"))
        failAt(
            "unsupported", request.source.name, 0,
            "Slang needs its compiler, slangc, which is not on PATH; install it, or open a .spv that it made "
            "with -g2");
    if (couldReadOtherFiles(request))
        failAt("unsupported", request.source.name, 0,
               "embedded Slang that imports other files cannot be compiled again; use 'edit' with the real "
               "file");
    return compileJob(request, options, compileWithSlangc);
}

} // namespace reticle
