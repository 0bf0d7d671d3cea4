#include "ui/cli/output/console.h"

#include "base/escaping/printable.h"
#include "ui/cli/output/lines.h"
#include "ui/cli/relay/terminal.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace reticle {
namespace {

ConsoleStream streamOf(FILE* file) {
    return {[file](const std::string& text) { return putText(file, text); }, takesColour(file)};
}

Json jsonOfDiagnostic(const Diagnostic& diagnostic) {
    return Json::object({{"file", diagnostic.file},
                         {"line", diagnostic.line},
                         {"severity", diagnostic.isError ? "error" : "warning"},
                         {"message", diagnostic.message}});
}

StyledText textOfMessage(std::string_view message, Style style = Style::Plain) {
    return textOfLines(message, style, "  ");
}

} // namespace

Console::Console(bool json) : Console(json, streamOf(stdout), streamOf(stderr)) {}

void Console::show(const Json& json, const StyledText& text) const {
    if (!out_.write(json_ ? json.text() + '\n' : text.render(out_.coloured)))
        fail("cannot-write", "cannot write to standard output: {}", std::strerror(errno));
}

void Console::notice(std::string_view message) const {
    complain(StyledText("note: ", Style::Warning).add(textOfMessage(message)));
}

void Console::notices(const std::vector<Diagnostic>& diagnostics) const {
    for (Diagnostic diagnostic : diagnostics) {
        diagnostic.file = printable(diagnostic.file);
        complain(textOfMessage(toString(diagnostic), diagnostic.isError ? Style::Bad : Style::Warning));
    }
}

void Console::failure(const Error& error, Json line) const {
    Json details = Json::object({{"code", error.code()}, {"message", error.what()}});
    if (error.diagnostics().empty()) {
        complain(StyledText("error: ", Style::Bad).add(textOfMessage(error.what())));
    } else {
        notices(error.diagnostics());
        details.add("diagnostics", Json::array(error.diagnostics(), jsonOfDiagnostic));
    }
    line.add("ok", false);
    line.add("error", details);
    if (json_)
        out_.write(line.text() + '\n');
}

void Console::complain(const StyledText& text) const {
    err_.write(text.render(err_.coloured));
}

Error currentError() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return {"out-of-memory", "out of memory"};
    } catch (const std::filesystem::filesystem_error& error) {
        return {"cannot-open", fmt::format("{}: {}", error.path1().string(), error.code().message())};
    } catch (const std::exception& error) {
        return {"internal-error", fmt::format("a fault in Reticle itself: {}", error.what())};
    }
}

} // namespace reticle
