#include "ui/cli/commands/command.h"
#include "ui/cli/output/values.h"
#include "ui/cli/programs/program.h"

namespace reticle {
namespace {

Json jsonOfDifference(const Comparison::Difference& difference) {
    Json invocation = Json::object();
    if (difference.pixel)
        invocation.add("pixel", Json::array(*difference.pixel));
    if (difference.element)
        invocation.add("element", *difference.element);
    return Json::object({{"invocation", invocation},
                         {"resource", difference.resource},
                         {"name", difference.gpu.name},
                         {"gpu", jsonOfContents(difference.gpu)},
                         {"emulator", jsonOfContents(difference.emulator)}});
}

StyledText textOfDifference(const Comparison::Difference& difference) {
    const auto& pixel = difference.pixel;
    const std::string place =
        pixel ? fmt::format("pixel {},{}", (*pixel)[0], (*pixel)[1]) : difference.gpu.name;
    StyledText text("The worst is ");
    text.add(place, Style::Place).line(fmt::format(" of {}:", difference.resource));
    text.add("  GPU       ", Style::Faint).line(toString(difference.gpu));
    text.add("  emulator  ", Style::Faint).line(toString(difference.emulator));
    return text.line(
        "A few differences are normal. GPUs may round and fuse operations as they like, which can tip\n"
        "a branch, and give any result for sin or cos of a large argument, as in hash functions.",
        Style::Faint);
}

StyledText textOfComparison(const Comparison& comparison) {
    const std::string sides = fmt::format("between {} and the emulator.", comparison.device);
    if (comparison.different == 0)
        return StyledText("None", Style::Good)
            .line(fmt::format(" of {} pixels or elements differ {}", comparison.compared, sides));
    const double percent =
        100.0 * static_cast<double>(comparison.different) / static_cast<double>(comparison.compared);
    StyledText text(std::to_string(comparison.different), Style::Bad);
    text.line(
        fmt::format(" of {} pixels or elements ({:.3g}%) differ {}", comparison.compared, percent, sides));
    return comparison.worst ? text.add(textOfDifference(*comparison.worst)) : text;
}

double toleranceOf(const std::optional<OptionValue>& given) {
    const double tolerance = given ? given->real() : 0.001;
    if (tolerance < 0)
        fail("bad-arguments", "--tolerance cannot be negative");
    return tolerance;
}

Reply compareBackends(Session& session, double tolerance, const Console& console) {
    const Comparison comparison = session.compare(tolerance);
    for (const std::string& notice : comparison.notices)
        console.notice(notice);
    return {.json = Json::object({{"compared", comparison.compared},
                                  {"different", comparison.different},
                                  {"worst", comparison.worst ? jsonOfDifference(*comparison.worst) : Json()},
                                  {"device", comparison.device},
                                  {"tolerance", tolerance}}),
            .text = textOfComparison(comparison),
            .foundFault = comparison.different != 0};
}

ExitStatus compareSource(const Call& call, const Console& console) {
    const double tolerance = toleranceOf(call.value("--tolerance"));
    const std::unique_ptr<Session> session = openSession(call.operands()[0], call, console);
    const CancelOnInterrupt interrupt(session->progress());
    const Reply reply = compareBackends(*session, tolerance, console);
    console.show(reply.json, reply.text);
    return reply.foundFault ? ExitStatus::Failure : ExitStatus::Success;
}

Reply compareInSession(Request& request) {
    const double tolerance = toleranceOf(takeOption(request.words, "--tolerance", "T"));
    request.words.expectEnd();
    return compareBackends(request.session, tolerance, request.console);
}

constexpr std::string_view compareSummary = "Count what differs between the GPU and the emulator";
constexpr std::string_view compareDetails = "It runs the frame on both, and compares every pixel and buffer "
                                            "element. A float differs when it is off by "
                                            "more than T * max(1, its size). A normalized value may be off "
                                            "by one unit, and an integer not at all. NaN "
                                            "equals NaN. If anything differs, the exit status is 1.";
constexpr std::string_view compareResult =
    "{compared: integer (pixels and buffer elements), different: integer (pixels and buffer elements), "
    "worst: null | {invocation: {pixel?: [integer], element?: integer}, resource: string, name: string, "
    "gpu: any, emulator: any}, device: string, tolerance: number}";

} // namespace

CliProgram compareProgram() {
    return {
        .name = "compare",
        .usage = "SOURCE",
        .summary = compareSummary,
        .details = compareDetails,
        .example = "reticle compare frame.rtrace --tolerance 0.01",
        .operands = oneSource,
        .options = {{"--tolerance", "T", "Floats may differ by T * max(1, their size) (0.001)"}},
        .groups = sourceOptionGroups(),
        .result = compareResult,
        .handler = compareSource,
    };
}

DebugCommand compareCommand() {
    return {.name = "compare",
            .arguments = "[--tolerance T]",
            .help = compareSummary,
            .handler = compareInSession,
            .details = compareDetails,
            .example = "compare --tolerance 0.01",
            .result = compareResult};
}

} // namespace reticle
