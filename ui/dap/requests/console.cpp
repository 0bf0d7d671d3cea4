// Hover, watch, and the debug console, which takes both expressions and the terminal's commands.
#include "ui/cli/commands/command_runner.h"
#include "ui/cli/commands/completion.h"
#include "ui/dap/requests/requests.h"

#include <algorithm>

namespace reticle::dap {
namespace {

// All that makes the client's view of a stop out of date.
struct Standpoint {
    explicit Standpoint(Session& session) : source(&session.source()) {
        if (const std::optional<Stop> stop = session.stop()) {
            pick = session.pickedInvocation().pick;
            lane = session.pickedInvocation().lane;
            place = fmt::format("{} {}:{} {} {}", stop->step, stop->place.file, stop->place.line,
                                static_cast<int>(stop->reason), stop->instruction);
        }
    }
    bool operator==(const Standpoint&) const = default;

    const LoadedSource* source;
    std::optional<PickedInvocation::Identity> pick;
    size_t lane = 0;
    std::string place;
};

std::string_view firstWordOf(std::string_view line) {
    return line.substr(0, std::min(line.find_first_of(blanks), line.find('(')));
}

// No abbreviation and no lone letter counts: `d` must not delete the breakpoints where `d` is out of scope.
bool startsWithCommand(const std::string& line) {
    const std::string_view word = firstWordOf(line);
    const DebugCommand* const command = findCommand(word);
    return command != nullptr && (line.size() > 1 || line == "?") &&
           (command->name == word || std::ranges::count(command->aliases, word) > 0);
}

Json evaluateExpression(Adapter& adapter, const Viewpoint& view, const std::string& text, bool hex) {
    const Inbox::Work work(adapter.inbox, adapter.session().progress());
    Json body = Json::object();
    adapter.variables.describe(body, "result", view, {evaluateFrom(adapter, view, text), text}, hex);
    return body;
}

// Shaders have variables called `p`, `n` and `next`, and a function called `step`.
std::optional<Json> evaluateUnlessCommand(Adapter& adapter, const Viewpoint& view, const std::string& line,
                                          bool hex) {
    if (!startsWithCommand(line))
        return evaluateExpression(adapter, view, line, hex);
    const std::string_view word = firstWordOf(line);
    if (word == "step" && line.substr(word.size()).starts_with('('))
        return evaluateExpression(adapter, view, line, hex);
    if (!adapter.session().stop() || std::ranges::count(lookFrom(adapter, view).names(), word) == 0)
        return std::nullopt;
    try {
        return evaluateExpression(adapter, view, line, hex);
    } catch (const Error& error) {
        if (error.code() != "syntax-error")
            throw;
        return std::nullopt;
    }
}

void catchUpWith(Adapter& adapter, const Standpoint& before) {
    Session& session = adapter.session();
    const Standpoint now(session);
    if (now.source != before.source)
        noteLoad(adapter);
    if (now == before)
        adapter.breakpoints.update(session);
    else
        announceStop(adapter, session.stop());
}

Json runInConsole(Adapter& adapter, const Viewpoint& view, const std::string& line) {
    Session& session = adapter.session();
    if (view.thread != adapter.threads.current())
        fail("not-here", "commands act on {}; step {} to make it the one",
             adapter.threads.nameOf(adapter.threads.current()), adapter.threads.nameOf(view.thread));
    if (session.stop() && view.frame < session.backtrace().size())
        session.selectFrame(view.frame);
    adapter.afterwards([&adapter, before = Standpoint(session)] { catchUpWith(adapter, before); });
    const Inbox::Work work(adapter.inbox, session.progress(), interruptsToStop);
    return Json::object({{"result", runCommand(adapter, session, line)}, {"variablesReference", 0}});
}

Json evaluate(Adapter& adapter, const Arguments& arguments) {
    const std::string text(trimmed(arguments["expression"].text()));
    const Viewpoint view = viewpointOf(adapter, arguments["frameId"]);
    const std::string context = arguments["context"].textOr("repl");
    const bool hex = arguments["format"]["hex"].flagOr(false);
    if (context == "clipboard")
        return Json::object(
            {{"result", toString(evaluateFrom(adapter, view, text))}, {"variablesReference", 0}});
    if (context != "repl")
        return evaluateExpression(adapter, view, text, hex);
    if (text.starts_with('>'))
        return runInConsole(adapter, view, text.substr(1));
    const std::optional<Json> value = evaluateUnlessCommand(adapter, view, text, hex);
    return value ? *value : runInConsole(adapter, view, text);
}

bool continuesCharacter(char byte) {
    return (byte & 0xc0) == 0x80;
}

// The protocol counts columns in units of UTF-16.
size_t unitsIn(std::string_view text) {
    const auto startsPair = [](unsigned char byte) { return byte >= 0xf0; };
    return text.size() - std::ranges::count_if(text, continuesCharacter) +
           std::ranges::count_if(text, startsPair);
}

std::string textBeforeCursor(const ClientStyle& style, const Arguments& arguments) {
    const std::string whole = arguments["text"].text();
    std::string_view text = whole;
    for (int64_t line = arguments["line"].integerOr(0);
         line > style.firstLine && text.find('\n') != std::string_view::npos; --line)
        text.remove_prefix(text.find('\n') + 1);
    const int64_t wanted = arguments["column"].integerOr(INT32_MAX) - style.firstColumn;
    size_t end = 0;
    for (int64_t units = 0; end < text.size() && (units < wanted || continuesCharacter(text[end])); ++end)
        units += static_cast<int64_t>(unitsIn(text.substr(end, 1)));
    return std::string(text.substr(0, end));
}

Json complete(Adapter& adapter, const Arguments& arguments) {
    Session& session = adapter.session();
    if (session.stop())
        lookFrom(adapter, viewpointOf(adapter, arguments["frameId"]));
    const std::string typed = textBeforeCursor(adapter.style, arguments);
    Json targets = Json::array();
    const auto offer = [&](const Completions& completions, const char* type) {
        if (completions.candidates.empty())
            return;
        const size_t length = unitsIn(std::string_view(typed).substr(typed.size() - completions.typed));
        const size_t start = unitsIn(typed) - length + adapter.style.firstColumn;
        for (const std::string& candidate : completions.candidates)
            targets.append(Json::object(
                {{"label", trimmed(candidate)}, {"type", type}, {"start", start}, {"length", length}}));
    };
    const bool isForced = typed.starts_with('>');
    const bool isFirstWord = typed.find_first_of(blanks) == std::string::npos;
    if (!isForced && (isFirstWord || !startsWithCommand(typed)))
        offer(completionsOf(session, "print " + typed), "variable");
    if (isForced || isFirstWord || startsWithCommand(typed))
        offer(completionsOf(session, typed.substr(isForced ? 1 : 0)), isFirstWord ? "keyword" : "text");
    return Json::object({{"targets", targets}});
}

} // namespace

std::string runCommand(Adapter& adapter, Session& session, const std::string& line) {
    std::string printed;
    std::string complaints;
    const auto into = [](std::string& text) {
        return ConsoleStream{[&text](const std::string& more) {
            text += more;
            return true;
        }};
    };
    const Console console(false, into(printed), into(complaints));
    using Outcome = CommandRunner::Outcome;
    const Outcome outcome = CommandRunner(session, console, CommandBounds()).run(line);
    if (outcome == Outcome::Quit)
        adapter.afterwards([&adapter] { adapter.channel.event("terminated"); });
    if (outcome == Outcome::Cancelled && printed.empty())
        fail("cancelled", "cancelled");
    if (outcome == Outcome::Failed)
        fail("command-failed", "{}", trimmed(complaints.substr(complaints.starts_with("error: ") ? 7 : 0)));
    printed.insert(0, complaints);
    return printed.erase(printed.find_last_not_of('\n') + 1);
}

std::vector<RequestKind> consoleRequests() {
    return {{"evaluate", evaluate}, {"completions", complete}};
}

} // namespace reticle::dap
