#include "base/error.h"

namespace reticle {
namespace {

std::string joinDiagnostics(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics)
        text += (text.empty() ? "" : "\n") + toString(diagnostic);
    return text;
}

} // namespace

std::string toString(const Diagnostic& diagnostic) {
    const char* severity = diagnostic.isError ? "error" : "warning";
    if (diagnostic.line == 0)
        return fmt::format("{}: {}: {}", diagnostic.file, severity, diagnostic.message);
    return fmt::format("{}:{}: {}: {}", diagnostic.file, diagnostic.line, severity, diagnostic.message);
}

Error::Error(std::string code, const std::string& message)
    : std::runtime_error(message), code_(std::move(code)) {}

Error::Error(std::string code, std::vector<Diagnostic> diagnostics)
    : std::runtime_error(joinDiagnostics(diagnostics)), code_(std::move(code)),
      diagnostics_(std::move(diagnostics)) {}

void failAt(const char* code, std::string file, int line, std::string message) {
    throw Error(code, std::vector<Diagnostic>{{std::move(file), line, std::move(message)}});
}

} // namespace reticle
