#include "debugger/findings.h"
#include "debugger/invocation_name.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/directions/directions.h"
#include "ui/cli/output/listing.h"
#include "ui/cli/programs/program.h"

#include <algorithm>

namespace reticle {
namespace {

Json jsonOfInvocationAt(const std::optional<InvocationStep>& moment) {
    if (!moment)
        return {};
    const auto [first, second, third] = moment->id;
    Json json = Json::object();
    const auto addUnlessZero = [&](const char* name, int64_t number) {
        if (number != 0)
            json.add(name, number);
    };
    switch (moment->kind) {
    case InvocationStep::Kind::Pixel:
        json.add("pixel", Json::array(std::array{first, second}));
        addUnlessZero("layer", third);
        break;
    case InvocationStep::Kind::Thread: json.add("thread", Json::array(moment->id)); break;
    case InvocationStep::Kind::Vertex:
        json.add("vertex", first);
        addUnlessZero("instance", second);
        break;
    case InvocationStep::Kind::Invocation:
        json = Json::object({{"stage", moment->stage}, {"primitive", first}, {"number", second}});
        addUnlessZero("instance", third);
    }
    return json;
}

class FindingsPrinter {
public:
    FindingsPrinter(const Session& session, const CheckReport& report, bool isInSession)
        : session_(session), report_(report), files_(session.files()), isInSession_(isInSession) {}

    Json json(const Finding& finding) const {
        const Finding::Place& place = finding.place;
        Json json = Json::object({{"kind", toString(finding.kind)},
                                  {"path", finding.path},
                                  {"file", place.file},
                                  {"line", place.line},
                                  {"count", finding.count},
                                  {"invocation", jsonOfInvocationAt(place.moment)},
                                  {"message", finding.message},
                                  {"debug", line(place)},
                                  {"step", place.moment ? Json(place.moment->step) : Json()}});
        if (const std::optional<Finding::Place>& other = finding.other)
            json.add("other", Json::object({{"file", other->file},
                                            {"line", other->line},
                                            {"invocation", jsonOfInvocationAt(other->moment)},
                                            {"debug", line(*other)}}));
        return json;
    }

    StyledText text(const Finding& finding) const {
        const auto heading = [&](const Finding::Place& place) {
            return StyledText(place.line == 0 ? finding.path + ": "
                                              : fmt::format("{}:{}: ", place.file, place.line),
                              Style::Place);
        };
        const std::optional<InvocationStep>& moment = finding.place.moment;
        StyledText text = heading(finding.place);
        text.add("error: ", Style::Bad)
            .add(finding.message)
            .line(fmt::format(" [{}]", toString(finding.kind)), Style::Faint);
        text.add(listedLine(files_, finding.place.file, finding.place.line));
        if (const std::optional<Finding::Place>& other = finding.other; other && other->moment) {
            text.add(heading(*other))
                .add("note: ", Style::Strong)
                .line("the other access is by " + invocationName(*other->moment));
            text.add(listedLine(files_, other->file, other->line));
        }
        if (moment) {
            text.line(fmt::format("  {}{} {} of {}:", counted(finding.count, "invocation"),
                                  finding.count == 1 ? "," : ", such as", invocationName(*moment),
                                  finding.path));
            for (const std::string& command :
                 isInSession_ ? commandsToReach(*moment) : std::vector{line(finding.place)})
                text.line("  " + command, Style::Name);
        }
        return text.line();
    }

private:
    std::string line(const Finding::Place& place) const {
        return place.moment ? commandLineToReach(*place.moment, session_.path(), session_.options(),
                                                 report_.needsEmulator)
                            : "";
    }

    const Session& session_;
    const CheckReport& report_;
    std::vector<SourceFile> files_;
    bool isInSession_;
};

Reply runCheck(Session& session, const CheckRequest& request, const Console& console, size_t limit,
               bool isInSession) {
    const CheckReport report = session.check(request);
    for (const std::string& notice : report.notices)
        console.notice(notice);
    const FindingsPrinter printer(session, report, isInSession);
    const size_t total = report.findings.size();
    const std::span<const Finding> shown =
        std::span(report.findings).first(limit == 0 ? total : std::min(limit, total));

    Reply reply{Json::object(
        {{"findings", Json::array(shown, [&](const Finding& finding) { return printer.json(finding); })},
         {"skipped", Json::array(report.skipped)},
         {"invocations", report.invocations}})};
    for (const Finding& finding : shown)
        reply.text.add(printer.text(finding));
    for (const std::string& skipped : report.skipped)
        reply.text.add("not checked: ", Style::Warning).line(skipped);
    reply.foundFault = total != 0 || !report.skipped.empty();
    const std::string findings = total == 0 ? "No findings" : counted(total, "finding");
    reply.text.line(report.skipped.empty()
                        ? fmt::format("{} in {}.", findings, counted(report.invocations, "invocation"))
                        : findings + " so far, but a part of the frame was not checked.",
                    reply.foundFault ? Style::Bad : Style::Good);
    markIfCut(reply, shown.size(), total);
    return reply;
}

ExitStatus checkSource(const Call& call, const Console& console) {
    CheckRequest request{.path = call.text("--at"), .strict = call.has("--strict")};
    for (const OptionValue& rule : call.values("--ignore"))
        request.ignored.push_back(rule.text);
    const auto limit = call.integer<size_t>("--limit", 200);
    const std::unique_ptr<Session> session = openSession(call.operands()[0], call, console);
    const CancelOnInterrupt interrupt(session->progress());
    const Reply reply = runCheck(*session, request, console, limit, false);
    console.show(reply.json, reply.text);
    return reply.foundFault ? ExitStatus::Failure : ExitStatus::Success;
}

Reply checkInSession(Request& request) {
    Words& words = request.words;
    CheckRequest check{.path = words.option("--at").value_or(""), .strict = words.flag("--strict")};
    while (const std::optional<std::string> rule = words.option("--ignore"))
        check.ignored.push_back(*rule);
    if (!words.empty())
        check.path = words.restAsName();
    return runCheck(request.session, check, request.console, request.limit, true);
}

constexpr std::string_view checkSummary = "Run every invocation, and find NaNs, undefined results and races";
constexpr std::string_view checkDetails =
    "A bad value is reported only if it reaches an output, a buffer, an image, an address or a branch, and "
    "then where "
    "it was born. An infinity counts only when it is stored, and a constant one never. Findings are grouped "
    "by line "
    "and kind, and each has the command that stops there. The exit status is 1 if anything was found, or if "
    "a "
    "command could not be checked.\n\n"
    "The kinds are `domain`, `nan`, `infinity`, `division-by-zero`, `overflow`, `out-of-bounds`, "
    "`uninitialized`, "
    "`race`, `divergent-barrier`, `divergent-derivative`, `assert` and `step-limit`.";
constexpr std::string_view checkResult =
    "{findings: [{kind: 'domain' | 'nan' | 'infinity' | 'division-by-zero' | 'overflow' | 'out-of-bounds' | "
    "'uninitialized' | 'race' | 'divergent-barrier' | 'divergent-derivative' | 'assert' | 'step-limit', "
    "path: string (of the first command that has it), file: string, line: integer (0 when no line is to "
    "blame), "
    "count: integer (of invocations), invocation: invocation, message: string, debug: string (a command line "
    "that "
    "stops there), step: integer, other?: {file: string, line: integer, invocation: invocation, debug: "
    "string} (of a "
    "race)}], skipped: [string] (what was not checked, and why), invocations: integer, ...cut}";

} // namespace

CliProgram checkProgram() {
    return {
        .name = "check",
        .usage = "SOURCE [--strict]",
        .summary = checkSummary,
        .details = checkDetails,
        .example = "reticle check sunset.glsl\nreticle check frame.rtrace --at commands/cb0/re0 --ignore "
                   "domain@sky.frag:12",
        .operands = oneSource,
        .options = {{"--strict", "", "Report every birth of a bad value, even if it has no effect"},
                    {"--ignore", "KIND[@FILE:LINE]",
                     "Leave out a kind of finding, everywhere or on one line"},
                    {"--at", "PATH", "Only this pass or command"},
                    {"--on", "gpu|emulator", "What runs the commands before those of --at (gpu)"},
                    {"--limit", "N", "Show at most N findings (200); 0 for all"}},
        .groups = sourceOptionGroups(),
        .result = checkResult,
        .handler = checkSource,
    };
}

DebugCommand checkCommand() {
    return {.name = "check",
            .arguments = "[PATH] [--strict] [--ignore KIND[@FILE:LINE]]...",
            .help = checkSummary,
            .handler = checkInSession,
            .completes = Completes::Paths,
            .details = checkDetails,
            .example = "check\ncheck commands/cb0/re0 --strict",
            .result = checkResult};
}

} // namespace reticle
