#include "ui/cli/commands/command.h"
#include "ui/cli/compare/comparison_output.h"
#include "ui/cli/directions/directions.h"
#include "ui/cli/programs/program.h"

#include <fmt/format.h>

namespace reticle {
namespace {

// Says what to type in order to stop at a step.
using Directions = std::function<std::string(const InvocationStep&)>;

double toleranceOf(const std::optional<OptionValue>& given) {
    const double tolerance = given ? given->real() : CompareRequest().tolerance;
    if (tolerance < 0)
        fail("bad-arguments", "--tolerance cannot be negative");
    return tolerance;
}

ExpectedResource expectedResourceOf(const OptionValue& given) {
    const auto [name, file] = given.assignment();
    return {name, file};
}

Reply compareBackends(Session& session, const CompareRequest& request, size_t limit, const Console& console,
                      const Directions& directions) {
    const Comparison comparison = session.compare(request);
    for (const std::string& notice : comparison.notices)
        console.notice(notice);
    const std::string debug = comparison.divergence ? directions(comparison.divergence->moment) : "";
    Reply reply{jsonOfComparison(comparison, debug, limit), textOfComparison(comparison, debug, limit),
                comparison.different != 0};
    reply.json.add("tolerance", request.tolerance);
    markIfCut(reply, limit == 0 ? comparison.commands.size() : limit, comparison.commands.size());
    return reply;
}

ExitStatus compareSource(const Call& call, const Console& console) {
    CompareRequest request{.tolerance = toleranceOf(call.value("--tolerance")),
                           .path = call.has("--at") ? call.text("--at") : "/",
                           .findsDivergence = !call.has("--no-divergence")};
    for (const OptionValue& given : call.values("--expect"))
        request.expected.push_back(expectedResourceOf(given));
    const auto limit = call.integer<size_t>("--limit", 200);
    const std::unique_ptr<Session> session = openSession(call.operands()[0], call, console);
    const CancelOnInterrupt interrupt(session->progress());
    const Reply reply = compareBackends(*session, request, limit, console, [&](const InvocationStep& moment) {
        return commandLineToReach(moment, call);
    });
    console.show(reply.json, reply.text);
    return reply.foundFault ? ExitStatus::Failure : ExitStatus::Success;
}

Reply compareInSession(Request& request) {
    Words& words = request.words;
    CompareRequest wanted{.tolerance = toleranceOf(takeOption(words, "--tolerance", "T")),
                          .path = words.option("--at").value_or("/"),
                          .findsDivergence = !words.flag("--no-divergence")};
    while (const std::optional<OptionValue> given = takeOption(words, "--expect", "NAME=FILE"))
        wanted.expected.push_back(expectedResourceOf(*given));
    words.expectEnd();
    return compareBackends(request.session, wanted, request.limit, request.console,
                           [](const InvocationStep& moment) {
                               return fmt::format("{}", fmt::join(commandsToReach(moment), "\n"));
                           });
}

constexpr std::string_view compareSummary = "Count what differs between the GPU and the emulator";
constexpr std::string_view compareDetails =
    "It runs each command on both, from what the GPU left before it, and compares the pixels and buffer "
    "elements "
    "that it writes. A float differs when it is off by more than T * max(1, its size). A normalized value "
    "may be "
    "off by one unit, and an integer not at all. NaN equals NaN. If anything differs, the exit status is "
    "1.\n\n"
    "It names the commands that differ. For the worst pixel or element it instruments the shader, and shows "
    "the "
    "first line at which the two part, with the command that stops there.\n\n"
    "`--expect` also holds the GPU's result against a `.npy`, `.raw`, `.csv`, `.exr` or `.png` file, laid "
    "out as "
    "`render` saves one.";
constexpr std::string_view compareResult = "{...differences, device: string, commands: [{path: string, "
                                           "last?: string (where several were not told apart), "
                                           "...differences}], expectations: [{name: string, file: string, "
                                           "...differences}], divergence: null | {kind: 'value' "
                                           "| 'branch' | 'input', path: string, invocation: invocation, "
                                           "file: string, line: integer, hit: integer (which "
                                           "execution of the line), step: integer, name: string | null, "
                                           "type: string, gpu: any, emulator: any, sampled: "
                                           "boolean (the run was too long to log whole), debug: string (what "
                                           "stops there)}, note?: string (why no divergence "
                                           "was found), tolerance: number, ...cut}";

} // namespace

CliProgram compareProgram() {
    return {
        .name = "compare",
        .usage = "SOURCE",
        .summary = compareSummary,
        .details = compareDetails,
        .example =
            "reticle compare frame.rtrace --tolerance 0.01\nreticle compare sum.comp --expect 0=sums.npy",
        .operands = oneSource,
        .options = {{"--tolerance", "T", "Floats may differ by T * max(1, their size) (0.001)"},
                    {"--at", "PATH", "Only this pass or command"},
                    {"--expect", "NAME=FILE",
                     "Also compare a resource with a known-good result; may be repeated"},
                    {"--no-divergence", "", "Do not look for the line at which the two part"},
                    {"--limit", "N", "List at most N commands (200); 0 for all"}},
        .groups = sourceOptionGroups(),
        .result = compareResult,
        .handler = compareSource,
    };
}

DebugCommand compareCommand() {
    return {.name = "compare",
            .arguments = "[--tolerance T] [--at PATH] [--expect NAME=FILE]... [--no-divergence]",
            .help = compareSummary,
            .handler = compareInSession,
            .details = compareDetails,
            .example = "compare --tolerance 0.01",
            .result = compareResult};
}

} // namespace reticle
