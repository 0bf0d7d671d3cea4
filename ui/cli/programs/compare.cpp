#include "ui/cli/output/values.h"
#include "ui/cli/programs/call.h"
#include "ui/cli/programs/interrupt.h"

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

} // namespace

ExitStatus compareProgram(const Call& call, const Console& console) {
    const std::unique_ptr<Session> session = openSession(call.sources.at(0), call, console);
    const CancelOnInterrupt interrupt(session->progress());
    const Comparison comparison = session->compare(call.tolerance);
    for (const std::string& notice : comparison.notices)
        console.notice(notice);
    console.show(Json::object({{"compared", comparison.compared},
                               {"different", comparison.different},
                               {"worst", comparison.worst ? jsonOfDifference(*comparison.worst) : Json()},
                               {"device", comparison.device},
                               {"tolerance", call.tolerance}}),
                 textOfComparison(comparison));
    return comparison.different == 0 ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace reticle
