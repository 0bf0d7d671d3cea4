#include "ui/cli/commands/source_command.h"

#include "base/files.h"
#include "ui/cli/output/listing.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

struct LineRange {
    std::string file;
    int first = 1;
    int last = std::numeric_limits<int>::max();
};

LineRange linesAround(const std::string& file, int line) {
    constexpr int reach = 5;
    return {file, std::max(1, line - reach), line + std::min(reach, LineRange().last - line)};
}

// The text is FILE, [FILE:]LINE or [FILE:]FIRST-LAST.
LineRange askedLines(const std::string& text, const std::string& currentFile) {
    const size_t colon = text.rfind(':');
    const std::string numbers = text.substr(colon + 1);
    if (numbers.find_first_not_of("0123456789-") != std::string::npos)
        return {text};
    const std::string file = colon == std::string::npos ? currentFile : text.substr(0, colon);
    const size_t dash = numbers.find('-');
    const int first = wholeNumber(numbers.substr(0, dash), "LINE", 1);
    if (dash == std::string::npos)
        return linesAround(file, first);
    return {file, first, wholeNumber(numbers.substr(dash + 1), "LAST", first)};
}

// By its whole name, or by an end of it that no other file has.
const SourceFile& fileNamed(const std::vector<SourceFile>& files, const std::string& name) {
    std::vector<const SourceFile*> matches;
    std::vector<std::string> names;
    for (const SourceFile& file : files) {
        if (file.name == name)
            return file;
        if (file.name.ends_with("/" + name))
            matches.push_back(&file);
        names.push_back(file.name);
    }
    if (matches.size() != 1)
        fail("unknown-file", "'{}' does not name one source file; they are {}", name, fmt::join(names, ", "));
    return *matches[0];
}

Reply saveSource(const Session& session, const SourceFile& file, const std::string& out) {
    if (std::error_code missing; std::filesystem::equivalent(out, session.path(), missing))
        fail("cannot-write", "{} is the source that is open; name another file", out);
    writeFile(out, file.text);
    return {Json::object({{"file", file.name}, {"out", out}}),
            StyledText().line(fmt::format("Wrote {} to {}.", file.name, out))};
}

} // namespace

Reply showSource(Request& request) {
    Session& session = request.session;
    const std::optional<std::string> out = request.words.option("--out");
    const std::vector<SourceFile> files = session.files();
    if (files.empty())
        fail("no-source", "{} has no source text", session.path());
    StackFrame here{.file = files[0].name};
    if (const std::optional<Stop> stop = session.stop()) {
        const std::vector<StackFrame> stack = session.backtrace();
        here = stack.empty() ? stop->place : stack.at(session.selectedFrame());
    }
    LineRange range = here.line == 0 ? LineRange{here.file} : linesAround(here.file, here.line);
    if (!request.words.empty())
        range = askedLines(unquoted(request.words.rest("PLACE")), here.file);

    const SourceFile& file = fileNamed(files, range.file);
    if (out)
        return saveSource(session, file, *out);
    const std::vector<std::string_view> lines = linesOf(file);
    if (static_cast<size_t>(range.first) > lines.size())
        fail("no-such-line", "{} has only {}", file.name, counted(lines.size(), "line"));
    const size_t total = std::min<size_t>(range.last, lines.size()) - range.first + 1;
    const size_t shown = request.limit == 0 ? total : std::min(total, request.limit);

    const std::vector<Breakpoint> breakpoints = session.breakpoints();
    Reply reply{Json::object({{"file", file.name}, {"line", file.name == here.file ? here.line : 0}})};
    Json rows = Json::array();
    for (int line = range.first; line < range.first + static_cast<int>(shown); ++line) {
        const bool breaks = std::ranges::any_of(
            breakpoints, [&](const Breakpoint& each) { return each.file == file.name && each.line == line; });
        const bool current = file.name == here.file && line == here.line;
        reply.text.add(
            listedLine(line, lines[line - 1], std::string{breaks ? '*' : ' ', current ? '>' : ' '}));
        rows.append(Json::object({{"line", line}, {"text", lines[line - 1]}}));
    }
    reply.json.add("lines", rows);
    markIfCut(reply, shown, total);
    return reply;
}

} // namespace reticle
