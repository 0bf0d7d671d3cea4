#include "ui/cli/commands/command.h"

namespace reticle {
namespace {

Json jsonOfBreakpoint(const Breakpoint& breakpoint) {
    Json json = Json::object({{"id", breakpoint.id}, {"file", breakpoint.file}, {"line", breakpoint.line}});
    if (!breakpoint.condition.empty())
        json.add("condition", breakpoint.condition);
    if (!breakpoint.hits.empty())
        json.add("hits", breakpoint.hits);
    if (!breakpoint.message.empty())
        json.add("message", breakpoint.message);
    if (!breakpoint.watched.empty())
        json.add("expression", breakpoint.watched);
    if (!breakpoint.note.empty())
        json.add("note", breakpoint.note);
    return json;
}

StyledText textOfBreakpoint(const Breakpoint& breakpoint) {
    StyledText text;
    if (!breakpoint.watched.empty())
        return text.add(fmt::format("Watchpoint {} on ", breakpoint.id))
            .line(breakpoint.watched, Style::Name);
    text.add(
        fmt::format("{} {} at ", breakpoint.message.empty() ? "Breakpoint" : "Log point", breakpoint.id));
    text.add(fmt::format("{}:{}", breakpoint.file, breakpoint.line), Style::Place);
    text.add(breakpoint.condition.empty() ? "" : " if " + breakpoint.condition);
    text.add(breakpoint.hits.empty() ? "" : ", hit " + breakpoint.hits);
    return text.line(breakpoint.message.empty() ? "" : ": " + breakpoint.message);
}

Reply replyWithBreakpoint(const Breakpoint& breakpoint) {
    Reply reply{jsonOfBreakpoint(breakpoint), textOfBreakpoint(breakpoint)};
    if (!breakpoint.note.empty())
        reply.text.line(breakpoint.note, Style::Warning);
    return reply;
}

Reply listBreakpoints(const Session& session) {
    const std::vector<Breakpoint> breakpoints = session.breakpoints();
    Reply reply{Json::object({{"breakpoints", Json::array(breakpoints, jsonOfBreakpoint)}})};
    for (const Breakpoint& breakpoint : breakpoints)
        reply.text.add(textOfBreakpoint(breakpoint));
    if (breakpoints.empty())
        reply.text.line("No breakpoints or watchpoints.");
    return reply;
}

// Where the word "if" stands, or the text's size. A file's name may hold blanks, so it is searched for.
size_t startOfCondition(const std::string& text) {
    for (size_t at = text.find("if"); at != std::string::npos; at = text.find("if", at + 1)) {
        const char after = text[at + 2];
        if ((at == 0 || blanks.find(text[at - 1]) != std::string_view::npos) &&
            (after == '\0' || after == '(' || blanks.find(after) != std::string_view::npos))
            return at;
    }
    return text.size();
}

Reply addBreakpoint(Request& request) {
    if (request.words.empty())
        return listBreakpoints(request.session);
    const std::string message = request.words.option("--log").value_or("");
    const std::string hits = request.words.option("--hit").value_or("");
    const std::string text = request.words.rest("PLACE");
    const size_t split = startOfCondition(text);
    const std::string place = unquoted(Words(text.substr(0, split)).rest("PLACE"));
    const std::string condition = split < text.size() ? Words(text.substr(split + 2)).rest("EXPR") : "";
    return replyWithBreakpoint(request.session.addBreakpoint(place, condition, hits, message));
}

Reply addWatchpoint(Request& request) {
    return replyWithBreakpoint(request.session.addWatchpoint(request.words.rest("EXPR")));
}

Reply deleteBreakpoints(Request& request) {
    std::vector<int> ids;
    if (request.words.empty()) {
        for (const Breakpoint& breakpoint : request.session.breakpoints())
            ids.push_back(breakpoint.id);
        request.session.deleteBreakpoints();
    } else {
        ids.push_back(request.words.number<int>("N", 1));
        request.words.expectEnd();
        request.session.deleteBreakpoint(ids[0]);
    }
    return {Json::object({{"deleted", Json::array(ids)}}),
            StyledText().line(fmt::format("Deleted {}.", counted(ids.size(), "breakpoint")))};
}

} // namespace

CommandTopic stoppingCommands() {
    return {
        "Stop",
        {
            {.name = "break",
             .aliases = {"b"},
             .arguments = "[PLACE [--hit N] [--log TEXT] [if EXPR]]",
             .help = "Stop at LINE, FILE:LINE or FUNCTION; alone, list the breakpoints",
             .handler = addBreakpoint,
             .completes = Completes::Places,
             .details = "A line with no code gives way to the next that has some. Breakpoints work in "
                        "both directions, and stay when another invocation is picked. `--hit` takes N, `\">= "
                        "N\"` or `\"% N\"`, counted from the start of the run. With `--log` it prints TEXT, "
                        "with each {EXPR} evaluated, and does not stop.",
             .example =
                 "break 36\nbreak lit.frag:55 if isnan(sun.x)\nbreak 36 --hit 40\nbreak 36 --log \"t = {t}\"",
             .result = "breakpoint | {breakpoints: [breakpoint]}"},
            {.name = "watch",
             .arguments = "EXPR",
             .help = "Stop at the first step after the value changes",
             .handler = addWatchpoint,
             .completes = Completes::Expressions,
             .details = "`reverse-continue` then stops just before the statement that last changed it, "
                        "which answers where a wrong value came from.",
             .example = "watch color.r",
             .result = "breakpoint"},
            {.name = "delete",
             .aliases = {"d"},
             .arguments = "[N]",
             .help = "Remove one breakpoint or watchpoint, or all",
             .handler = deleteBreakpoints,
             .details = "`break` alone lists their numbers.",
             .example = "delete 2",
             .result = "{deleted: [integer]}"},
        }};
}

} // namespace reticle
