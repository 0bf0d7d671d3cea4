#include "ui/cli/output/console.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace reticle {
namespace {

bool takesColour(FILE* stream) {
    const char* refused = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return ::isatty(fileno(stream)) != 0 && (refused == nullptr || *refused == '\0') && terminal != nullptr &&
           std::string_view(terminal) != "dumb";
}

// Flushed at once, so that a program on a pipe gets each answer before it sends the next command.
bool put(FILE* stream, const std::string& text) {
    return std::fputs(text.c_str(), stream) >= 0 && std::fflush(stream) == 0;
}

void complain(const StyledText& text) {
    put(stderr, text.render(takesColour(stderr)));
}

Json jsonOfDiagnostic(const Diagnostic& diagnostic) {
    return Json::object({{"file", diagnostic.file},
                         {"line", diagnostic.line},
                         {"severity", diagnostic.isError ? "error" : "warning"},
                         {"message", diagnostic.message}});
}

} // namespace

void Console::show(const Json& json, const StyledText& text) const {
    if (!put(stdout, json_ ? json.text() + '\n' : text.render(takesColour(stdout))))
        fail("cannot-write", "cannot write to standard output: {}", std::strerror(errno));
}

void Console::notice(std::string_view message) const {
    complain(StyledText("note: ", Style::Warning).line(message));
}

void Console::notices(const std::vector<Diagnostic>& diagnostics) const {
    for (const Diagnostic& diagnostic : diagnostics)
        complain(StyledText().line(toString(diagnostic), diagnostic.isError ? Style::Bad : Style::Warning));
}

void Console::failure(const Error& error, Json line) const {
    Json details = Json::object({{"code", error.code()}, {"message", error.what()}});
    if (error.diagnostics().empty()) {
        complain(StyledText("error: ", Style::Bad).line(error.what()));
    } else {
        notices(error.diagnostics());
        details.add("diagnostics", Json::array(error.diagnostics(), jsonOfDiagnostic));
    }
    line.add("ok", false);
    line.add("error", details);
    if (json_)
        put(stdout, line.text() + '\n');
}

Error currentError() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {"out-of-memory", "out of memory"};
    } catch (const std::exception& error) {
        return {"internal-error", fmt::format("a fault in Reticle itself: {}", error.what())};
    }
}

} // namespace reticle
