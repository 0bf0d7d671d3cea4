// `stats` and `scan`.
#include "debugger/statistics/statistics.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/output/table.h"
#include "ui/cli/output/values.h"

#include <fmt/format.h>

namespace reticle {
namespace {

constexpr size_t placesInText = 5;

Json jsonOfNumberPlace(const NumberPlace& place) {
    if (!place.pixel)
        return Json::object({{"element", place.element}});
    return Json::object({{"pixel", Json::array(*place.pixel)},
                         {"level", place.part.level},
                         {"layer", place.part.layer},
                         {"sample", place.part.sample}});
}

Json jsonOfNonFinite(const NonFinitePlaces& found) {
    return Json::object({{"count", found.count}, {"first", Json::array(found.first, jsonOfNumberPlace)}});
}

std::string textOfNumberPlace(const NumberPlace& place) {
    if (!place.pixel)
        return place.element;
    std::string text = fmt::format("{}", fmt::join(*place.pixel, ","));
    for (const auto& [name, number] :
         {std::pair("level", place.part.level), std::pair("layer", place.part.layer),
          std::pair("sample", place.part.sample)})
        if (number != 0)
            text += fmt::format(" {} {}", name, number);
    return text;
}

// "NaN in 12 texels, first at 3,4"
StyledText textOfNonFinite(const NonFinitePlaces& nans, const NonFinitePlaces& infinities) {
    StyledText text;
    for (const NonFinitePlaces* found : {&nans, &infinities}) {
        if (found->first.empty())
            continue;
        std::vector<std::string> places;
        for (const NumberPlace& place :
             std::span(found->first).first(std::min(found->first.size(), placesInText)))
            places.push_back(textOfNumberPlace(place));
        text.add("  ")
            .add(found == &nans ? "NaN" : "Infinity", found == &nans ? Style::Bad : Style::Warning)
            .line(fmt::format(" in {}, {}at {}",
                              counted(found->count, found->first[0].pixel ? "texel" : "number"),
                              found->count > places.size() ? "first " : "", fmt::join(places, "; ")));
    }
    return text;
}

bool hasFiniteNumbers(const NumberRange& range) {
    return range.count > range.nans + range.infinities;
}

Json jsonOfNumberRange(const NumberRange& range) {
    const bool isFinite = hasFiniteNumbers(range);
    return Json::object({{"name", range.name},
                         {"type", range.type},
                         {"count", range.count},
                         {"min", isFinite ? jsonOfContents(range.least) : Json()},
                         {"max", isFinite ? jsonOfContents(range.most) : Json()},
                         {"mean", isFinite ? Json(range.mean) : Json()},
                         {"nan", range.nans},
                         {"infinity", range.infinities}});
}

Reply showStats(Request& request) {
    const ResourceStats stats = request.session.stats(request.words.restAsName(), request.limit);
    Reply reply{Json::object({{"resource", stats.resource},
                              {"ranges", Json::array(stats.ranges, jsonOfNumberRange)},
                              {"nan", jsonOfNonFinite(stats.nans)},
                              {"infinity", jsonOfNonFinite(stats.infinities)}})};
    std::vector<TextRow> table(1);
    for (const char* heading : {"", "type", "count", "min", "max", "mean", "NaN", "Inf"})
        table[0].push_back({heading, Style::Faint});
    for (const NumberRange& range : stats.ranges) {
        const bool isFinite = hasFiniteNumbers(range);
        table.push_back(
            {{range.name, Style::Name},
             {range.type},
             {std::to_string(range.count)},
             {isFinite ? toString(range.least) : "-"},
             {isFinite ? toString(range.most) : "-"},
             {isFinite ? fmt::format("{:.6g}", range.mean) : "-"},
             {std::to_string(range.nans), range.nans != 0 ? Style::Bad : Style::Plain},
             {std::to_string(range.infinities), range.infinities != 0 ? Style::Warning : Style::Plain}});
    }
    reply.text.line(stats.resource, Style::Strong).add(textOfTable(table));
    reply.text.add(textOfNonFinite(stats.nans, stats.infinities));
    return reply;
}

std::string commandAfterScan(const ScanReport::Write& write) {
    return fmt::format("{} /{}", write.runsShaders ? "check --at" : "info", write.path);
}

Json jsonOfScannedWrite(const ScanReport::Write& write) {
    return Json::object({{"path", write.path},
                         {"label", write.label},
                         {"resource", write.resource},
                         {"nan", jsonOfNonFinite(write.nans)},
                         {"infinity", jsonOfNonFinite(write.infinities)},
                         {"next", commandAfterScan(write)}});
}

Reply showScan(Request& request) {
    request.words.expectEnd();
    const ScanReport report = request.session.scan();
    for (const std::string& notice : report.notices)
        request.console.notice(notice);
    Reply reply{Json::object({{"path", report.writes.empty() ? Json() : Json(report.writes[0].path)},
                              {"writes", Json::array(report.writes, jsonOfScannedWrite)},
                              {"commands", report.commands},
                              {"replays", report.replays},
                              {"device", report.device},
                              {"untyped", Json::array(report.untyped)}})};
    reply.foundFault = !report.writes.empty();
    for (const ScanReport::Write& write : report.writes) {
        reply.text.add(write.path, Style::Place)
            .add(write.label.empty() ? "" : "  " + write.label, Style::Strong);
        reply.text.add(fmt::format(" writes the first {} into ", write.nans.count != 0 ? "NaN" : "infinity"))
            .line(write.resource, Style::Name)
            .add(textOfNonFinite(write.nans, write.infinities))
            .add("  next  ", Style::Faint)
            .line(commandAfterScan(write));
    }
    if (report.writes.empty())
        reply.text.line(report.commands == 0
                            ? "No command writes floats that could be NaN or infinite."
                            : fmt::format("No NaN or infinity from the {} that can write floats, on {}.",
                                          counted(report.commands, "command"), report.device));
    if (!report.untyped.empty())
        reply.text.line(fmt::format("Not scanned, since no binding gives their types: {}",
                                    fmt::join(report.untyped, ", ")),
                        Style::Warning);
    return reply;
}

} // namespace

DebugCommand statsCommand() {
    return {
        .name = "stats",
        .arguments = "[NAME]",
        .help = "Show a resource's range, and where it holds NaNs and infinities",
        .handler = showStats,
        .completes = Completes::Paths,
        .details =
            "The resource is as `fetch` would give it. An image has a row for each channel, and a buffer "
            "one for each member of its shader's block. The least, the greatest and the mean are of the "
            "finite numbers.",
        .example = "stats color0",
        .result =
            "{resource: string, ranges: [{name: string, type: string, count: integer, min: any, max: any, "
            "mean: real | null, nan: integer, infinity: integer}], nan: nonfinite, infinity: nonfinite}"};
}

DebugCommand scanCommand() {
    return {.name = "scan",
            .help = "Find the first command that writes a NaN or an infinity",
            .handler = showScan,
            .details =
                "It replays the frame on the GPU, and looks at what each command wrote before the next one "
                "runs. What a resource held already does not count. If the first such command writes only "
                "infinities, the first that writes a NaN is named too. Finding one makes the exit status 1.",
            .example = "scan",
            .result =
                "{path: string | null (the first such command), writes: [{path: string, label: string, "
                "resource: string, nan: nonfinite, infinity: nonfinite, next: string (the command to run "
                "next)}], commands: integer (those looked at), replays: integer, device: string, untyped: "
                "[string] (buffers that could not be scanned)}"};
}

} // namespace reticle
