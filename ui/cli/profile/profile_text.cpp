#include "ui/cli/output/table.h"
#include "ui/cli/profile/profile_output.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace reticle {
namespace {

constexpr size_t shownFunctions = 12;
constexpr size_t shownCommands = 5;

std::string percentText(double share) {
    return fmt::format("{:5.1f}%", 100 * share);
}

std::string placeText(const ProfileReport& report, const SourceCost& cost) {
    return fmt::format("{}:{}", report.files[cost.file].name, cost.line);
}

TextRow headings(std::initializer_list<const char*> names) {
    TextRow row;
    for (const char* name : names)
        row.push_back({name, Style::Faint});
    return row;
}

TextRow rowOfWork(const ProfileReport& report, const WorkProfile& work, const std::string& name) {
    const std::optional<GpuTime>& time = work.time;
    return {{name, Style::Place},
            {work.label, Style::Name},
            {time ? fmt::format("{:8.3f}", time->median) : "       -", Style::Strong},
            {time ? fmt::format("{:.3f}-{:.3f}", time->least, time->most) : "", Style::Faint},
            {work.activity},
            {report.lines.empty() ? "" : percentText(work.share)},
            {work.hottestLine ? placeText(report, report.lines[*work.hottestLine]) : "", Style::Place}};
}

StyledText textOfPasses(const ProfileReport& report, size_t limit) {
    StyledText text("Passes", Style::Strong);
    text.line(report.device.empty()
                  ? ", the costliest first. No time was measured."
                  : fmt::format(", the longest first. Times are measured: the median of {} on {}.",
                                counted(report.runs, "run"), report.device));
    std::vector<TextRow> table{
        headings({"path", "label", "      ms", "range", "activity", "est. cost", "hottest line"})};
    for (const PassProfile& pass : firstRows(report.passes, limit)) {
        table.push_back(rowOfWork(report, pass, pass.path));
        if (pass.commands.size() < 2)
            continue;
        const std::vector<const WorkProfile*> commands = longestCommands({&pass, 1});
        const auto shown = firstRows(commands, limit == 0 ? 0 : shownCommands);
        for (const WorkProfile* command : shown)
            table.push_back(rowOfWork(report, *command, "  " + command->path.substr(pass.path.size() + 1)));
        if (shown.size() < commands.size())
            table.push_back({{fmt::format("  {} more", commands.size() - shown.size()), Style::Faint}});
    }
    return text.add(textOfTable(table)).add(textOfEditTimes(report));
}

StyledText textOfFunctions(const ProfileReport& report, size_t limit) {
    StyledText text("Functions", Style::Strong);
    text.line(". Calls, hits and active lanes are counted; costs are estimated.");
    std::vector<TextRow> table{
        headings({"function", "  cost", "with calls", "     calls", "lanes", "mostly", "from"})};
    for (const FunctionCost& function :
         firstRows(report.functions, limit == 0 ? 0 : std::min(limit, shownFunctions)))
        table.push_back({{function.function, Style::Name},
                         {percentText(totalOf(function.shares)), Style::Strong},
                         {percentText(function.shareWithCalls)},
                         {fmt::format("{:10}", function.hits)},
                         {fmt::format("{:4.0f}%", 100 * function.activeLanes)},
                         {totalOf(function.shares) > 0 ? mainActivityOf(function.shares) : ""},
                         {placeText(report, function), Style::Place}});
    return text.add(textOfTable(table));
}

TextRow rowOfLine(const SourceCost& cost, double hottest, const std::string& source) {
    constexpr int barLength = 8;
    const double share = totalOf(cost.shares);
    const auto filled = static_cast<size_t>(hottest > 0 ? std::ceil(barLength * share / hottest - 0.05) : 0);
    return {{fmt::format("{:5}", cost.line), Style::Place},
            {fmt::format("{:10}", cost.hits)},
            {cost.hits != 0 ? fmt::format("{:4.0f}%", 100 * cost.activeLanes) : ""},
            {share > 0 ? percentText(share) : "", share == hottest ? Style::Bad : Style::Strong},
            {std::string(filled, '#'), Style::Warning},
            {share >= 0.0005 ? mainActivityOf(cost.shares) : "", Style::Faint},
            {source}};
}

// The lines that ran, in their files' order; where there are too many, the costliest.
StyledText textOfListing(const ProfileReport& report, size_t limit) {
    std::map<uint32_t, std::map<int, const SourceCost*>> shown;
    std::vector<uint32_t> files;
    for (const SourceCost& line : firstRows(report.lines, limit)) {
        if (!shown.contains(line.file))
            files.push_back(line.file);
        shown[line.file][line.line] = &line;
    }
    StyledText text;
    for (const uint32_t file : files) {
        std::vector<std::string> source{""};
        std::istringstream stream(report.files[file].text);
        while (std::getline(stream, source.emplace_back())) {
        }
        std::vector<TextRow> table{headings({" line", "      hits", "lanes", "  cost", "", "mostly"})};
        for (const auto& [number, cost] : shown[file])
            table.push_back(rowOfLine(*cost, totalOf(report.lines.front().shares),
                                      static_cast<size_t>(number) < source.size() ? source[number] : ""));
        text.line().line(report.files[file].name, Style::Strong).add(textOfTable(table));
    }
    return text;
}

} // namespace

StyledText textOfEditTimes(const ProfileReport& report) {
    StyledText text;
    for (const PassProfile& pass : report.passes)
        if (pass.before && pass.time)
            text.add(pass.path, Style::Place)
                .line(fmt::format(
                    " took {:.3f} ms ({:.3f}-{:.3f}) before the edit, and takes {:.3f} ms ({:.3f}-{:.3f}).",
                    pass.before->median, pass.before->least, pass.before->most, pass.time->median,
                    pass.time->least, pass.time->most));
    return text;
}

StyledText textOfProfile(const ProfileReport& report, size_t limit) {
    if (report.passes.empty())
        return StyledText().line("There is no pass to profile here.");
    StyledText text = textOfPasses(report, limit);
    if (!report.functions.empty())
        text.line().add(textOfFunctions(report, limit)).add(textOfListing(report, limit));
    const PassProfile& first = report.passes.front();
    text.line()
        .add(first.time ? "The longest pass is " : "The costliest pass is ")
        .add(first.path, Style::Place);
    if (!first.label.empty())
        text.add(fmt::format(" ({})", first.label));
    if (first.hottestLine)
        text.add(", and its hottest line is ")
            .add(placeText(report, report.lines[*first.hottestLine]), Style::Place);
    return text.line(".");
}

StyledText textOfCounters(const ProfileReport& report, size_t limit) {
    StyledText text;
    for (const PassProfile& pass : firstRows(report.passes, limit)) {
        std::vector<TextRow> table;
        // A pass of one command shows what cannot be added up too, such as its registers.
        for (const Counter& counter : pass.commands.size() == 1 ? pass.commands[0].counters : pass.counters)
            table.push_back({{counter.name, Style::Name},
                             {fmt::format("{:>14}", counterText(counter)), Style::Strong},
                             {counter.unit},
                             {Counter::basisNames[static_cast<size_t>(counter.basis)], Style::Faint}});
        text.line()
            .add(pass.path, Style::Place)
            .line(" " + pass.label, Style::Strong)
            .add(textOfTable(table));
    }
    return text;
}

} // namespace reticle
