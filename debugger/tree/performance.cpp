#include "debugger/tree/performance.h"

#include "debugger/profile/profile.h"
#include "debugger/tree/property.h"

#include <algorithm>

namespace reticle {
namespace {

struct RankedRow {
    std::string label;
    std::string summary;
    std::vector<Value> facts;
};

std::string placeOfCost(const ProfileReport& report, const SourceCost& cost) {
    return fmt::format("{}:{}", report.files[cost.file].name, cost.line);
}

Value numberProperty(std::string name, double number) {
    return {.name = std::move(name), .type = "double", .scalar = number};
}

RankedRow rowOfSource(const ProfileReport& report, const SourceCost& cost, const std::string& label) {
    std::vector<Value> activities;
    for (size_t index = 0; index < activityNames.size(); ++index)
        activities.push_back(property(activityNames[index], static_cast<float>(cost.shares[index])));
    return {
        label,
        fmt::format("an estimated {:.1f}% of the cost, {} hits", 100 * totalOf(cost.shares), cost.hits),
        {property("place", placeOfCost(report, cost)),
         propertyGroup("counted", {property("hits", cost.hits),
                                   property("active_lanes", static_cast<float>(cost.activeLanes))}),
         propertyGroup("estimated", {property("share", static_cast<float>(totalOf(cost.shares))),
                                     property("share_with_calls", static_cast<float>(cost.shareWithCalls)),
                                     propertyGroup("activity", activities)})}};
}

RankedRow rowOfProfiledWork(const ProfileReport& report, const WorkProfile& work) {
    RankedRow row{
        work.label, work.path + ": ", {property("path", work.path), property("activity", work.activity)}};
    row.summary += work.time ? fmt::format("{:.3f} ms measured", work.time->median)
                             : fmt::format("an estimated {:.1f}% of the cost", 100 * work.share);
    row.summary += ", " + work.activity;
    if (work.hottestLine) {
        const std::string place = placeOfCost(report, report.lines[*work.hottestLine]);
        row.summary += ", hottest at " + place;
        row.facts.push_back(property("hottest_line", place));
    }
    std::array<std::vector<Value>, Counter::basisNames.size()> byBasis;
    for (const Counter& counter : figuresOf(work)) {
        const bool needsUnit = counter.unit == "ms" || counter.unit == "percent";
        byBasis[static_cast<size_t>(counter.basis)].push_back(
            numberProperty(needsUnit ? counter.name + "_" + counter.unit : counter.name, counter.value));
    }
    for (size_t basis = 0; basis < byBasis.size(); ++basis)
        row.facts.push_back(propertyGroup(Counter::basisNames[basis], byBasis[basis]));
    return row;
}

std::vector<RankedRow> rankedRows(const std::string& folder, const ProfileReport& report) {
    std::vector<RankedRow> rows;
    if (folder == "lines")
        for (const SourceCost& line : report.lines)
            rows.push_back(rowOfSource(report, line, placeOfCost(report, line)));
    if (folder == "functions")
        for (const FunctionCost& function : report.functions)
            rows.push_back(rowOfSource(report, function, function.function));
    if (folder == "passes")
        for (const PassProfile& pass : report.passes)
            rows.push_back(rowOfProfiledWork(report, pass));
    if (folder == "commands")
        for (const WorkProfile* command : longestCommands(report.passes))
            rows.push_back(rowOfProfiledWork(report, *command));
    return rows;
}

} // namespace

std::vector<TreeSpot> performanceLeaves(const TreeNode& folder, const ProfileReport& report) {
    std::vector<TreeSpot> leaves;
    for (RankedRow& row : rankedRows(folder.row.name, report)) {
        const std::string name = std::to_string(leaves.size());
        TreeSpot& leaf = leaves.emplace_back(TreeSpot{
            {TreeRow::Kind::Figures, name, childPath(folder.row, name), row.label, row.summary, {"info"}},
            &folder});
        leaf.facts = propertyGroup(name, std::move(row.facts));
    }
    return leaves;
}

} // namespace reticle
