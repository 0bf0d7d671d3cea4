#include "ui/cli/compare/comparison_output.h"

#include "ui/cli/output/lines.h"
#include "ui/cli/output/values.h"

#include <fmt/format.h>

#include <span>

namespace reticle {
namespace {

std::span<const CommandDifference> shownCommands(const Comparison& comparison, size_t limit) {
    return std::span(comparison.commands)
        .first(std::min(comparison.commands.size(), limit == 0 ? SIZE_MAX : limit));
}

Json jsonOfDifference(const std::optional<Difference>& difference) {
    if (!difference)
        return {};
    Json invocation = Json::object();
    if (difference->pixel)
        invocation.add("pixel", Json::array(*difference->pixel));
    if (difference->element)
        invocation.add("element", *difference->element);
    Json json = Json::object({{"invocation", invocation},
                              {"resource", difference->resource},
                              {"name", difference->gpu.name},
                              {"gpu", jsonOfContents(difference->gpu)},
                              {"emulator", jsonOfContents(difference->emulator)}});
    if (difference->expected)
        json.add("expected", jsonOfContents(*difference->expected));
    if (difference->level != 0)
        json.add("level", difference->level);
    if (difference->layer != 0)
        json.add("layer", difference->layer);
    return json;
}

Json withCounts(Json json, const DifferenceCount& count) {
    json.add("compared", count.compared);
    json.add("different", count.different);
    json.add("worst", jsonOfDifference(count.worst));
    return json;
}

std::span<const int64_t> idOf(const InvocationStep& moment) {
    return std::span(moment.id).first(moment.kind == InvocationStep::Kind::Pixel ? 2 : 3);
}

const char* kindOf(const InvocationStep& moment) {
    return moment.kind == InvocationStep::Kind::Pixel ? "pixel" : "thread";
}

Json jsonOfDivergence(const Divergence& divergence, const std::string& debug) {
    const InvocationStep& moment = divergence.moment;
    return Json::object({{"kind", divergence.isBranch  ? "branch"
                                  : divergence.isInput ? "input"
                                                       : "value"},
                         {"path", moment.path},
                         {"invocation", Json::object({{kindOf(moment), Json::array(idOf(moment))}})},
                         {"file", divergence.file},
                         {"line", divergence.line},
                         {"hit", divergence.hit},
                         {"step", moment.step},
                         {"name", divergence.gpu.name.empty() ? Json() : Json(divergence.gpu.name)},
                         {"type", divergence.gpu.type},
                         {"gpu", jsonOfContents(divergence.gpu)},
                         {"emulator", jsonOfContents(divergence.emulator)},
                         {"sampled", divergence.isSampled},
                         {"debug", debug}});
}

StyledText textOfSides(const Value& gpu, const Value& emulator) {
    StyledText text("  GPU       ", Style::Faint);
    return text.line(toString(gpu)).add("  emulator  ", Style::Faint).line(toString(emulator));
}

StyledText textOfDifference(const Difference& difference) {
    const auto& pixel = difference.pixel;
    StyledText text("The worst is ");
    text.add(pixel ? fmt::format("pixel {},{}", (*pixel)[0], (*pixel)[1]) : difference.gpu.name, Style::Place)
        .add(" of " + difference.resource)
        .add(difference.level == 0 ? "" : fmt::format(", level {}", difference.level))
        .line(difference.layer == 0 ? ":" : fmt::format(", layer {}:", difference.layer))
        .add(textOfSides(difference.gpu, difference.emulator));
    if (difference.expected)
        text.add("  expected  ", Style::Faint).line(toString(*difference.expected));
    return text;
}

StyledText textOfCount(const DifferenceCount& count, const std::string& sides) {
    if (count.different == 0)
        return StyledText("None", Style::Good)
            .line(fmt::format(" of {} pixels or elements differ {}.", count.compared, sides));
    const double percent = 100.0 * static_cast<double>(count.different) / static_cast<double>(count.compared);
    return StyledText(std::to_string(count.different), Style::Bad)
        .line(fmt::format(" of {} pixels or elements ({:.3g}%) differ {}.", count.compared, percent, sides));
}

StyledText textOfDivergence(const Divergence& divergence, const std::string& debug) {
    const InvocationStep& moment = divergence.moment;
    const std::string& name = divergence.gpu.name;
    const std::string what =
        divergence.isBranch  ? "the branch goes the other way"
        : divergence.isInput ? fmt::format("the input {}{}comes in different", name, name.empty() ? "" : " ")
        : name == "return"   ? "the returned value differs"
                             : (name.empty() ? "a value" : name) + " differs";
    StyledText text(fmt::format("In {} {} of {}, they first part at", kindOf(moment),
                                fmt::join(idOf(moment), ","), moment.path));
    text.line()
        .add(fmt::format("{}:{}", divergence.file, divergence.line), Style::Place)
        .add(fmt::format(", execution {}: ", divergence.hit))
        .line(what, Style::Strong);
    if (!divergence.text.empty())
        text.line("    " + divergence.text);
    text.add(textOfSides(divergence.gpu, divergence.emulator));
    if (divergence.isSampled)
        text.line("The run was too long to log whole, so an earlier difference may have come and gone.",
                  Style::Faint);
    return text.line("To stop there:", Style::Faint).add(textOfLines(debug));
}

} // namespace

Json jsonOfComparison(const Comparison& comparison, const std::string& debug, size_t limit) {
    Json json = withCounts(Json::object(), comparison);
    json.add("device", comparison.device);
    json.add("commands", Json::array(shownCommands(comparison, limit), [](const CommandDifference& command) {
                 Json row = Json::object({{"path", command.path}});
                 if (!command.lastPath.empty())
                     row.add("last", command.lastPath);
                 return withCounts(row, command);
             }));
    json.add("expectations",
             Json::array(comparison.expectations, [](const ExpectationDifference& expectation) {
                 return withCounts(Json::object({{"name", expectation.name}, {"file", expectation.file}}),
                                   expectation);
             }));
    json.add("divergence", comparison.divergence ? jsonOfDivergence(*comparison.divergence, debug) : Json());
    if (!comparison.whyNoDivergence.empty())
        json.add("note", comparison.whyNoDivergence);
    return json;
}

StyledText textOfComparison(const Comparison& comparison, const std::string& debug, size_t limit) {
    StyledText text =
        textOfCount(comparison, fmt::format("between {} and the emulator{}", comparison.device,
                                            comparison.expectations.empty() ? "" : " or what is expected"));
    for (const CommandDifference& command : shownCommands(comparison, limit))
        text.add("  ")
            .add(command.path + (command.lastPath.empty() ? "" : " to " + command.lastPath), Style::Place)
            .line(fmt::format(": {} differ, most in {}", command.different, command.worst->resource));
    for (const ExpectationDifference& expectation : comparison.expectations)
        text.add("  ")
            .add(expectation.name, Style::Place)
            .line(fmt::format(": {} of {} differ from {}", expectation.different, expectation.compared,
                              expectation.file));
    if (comparison.worst)
        text.add(textOfDifference(*comparison.worst));
    if (comparison.divergence)
        text.add(textOfDivergence(*comparison.divergence, debug));
    if (!comparison.whyNoDivergence.empty())
        text.line("No line was found at which they part: " + comparison.whyNoDivergence + ".");
    return text;
}

} // namespace reticle
