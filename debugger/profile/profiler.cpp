#include "debugger/profile/profiler.h"

#include "debugger/profile/counters.h"
#include "debugger/resources/rendering.h"

#include <algorithm>

namespace reticle {
namespace {

// The cost and overdraw pictures of all passes together may have this many pixels.
constexpr uint64_t mostKeptPixels = 32 << 20;

const TreeNode* passAbove(const TreeNode& node) {
    const TreeNode* above = &node;
    while (above != nullptr && above->row.kind != TreeRow::Kind::Pass)
        above = above->parent;
    return above;
}

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

std::optional<GpuTime> spreadOf(const std::vector<double>& starts, const std::vector<double>& durations) {
    if (durations.empty())
        return std::nullopt;
    return GpuTime{medianOf(durations), *std::ranges::min_element(durations),
                   *std::ranges::max_element(durations),
                   starts.empty() ? std::nullopt : std::optional(medianOf(starts))};
}

// The shaders' estimated costs decide. Without them a draw's main activity is unknown.
std::string activityOfWork(const WorkCosts& costs, TreeRow::Kind kind) {
    if (kind != TreeRow::Kind::Draw)
        return kind == TreeRow::Kind::Dispatch ? "compute" : "copy";
    if (costs.byStage.empty())
        return "draw";
    const auto fragment = costs.byStage.find(spv::ExecutionModelFragment);
    return fragment != costs.byStage.end() && 2 * fragment->second >= costs.total() ? "fragment" : "vertex";
}

const Resource* targetOf(const Frame& frame, const BeginPass& pass) {
    for (const Attachment& color : pass.colors)
        if (color.view.image)
            return &frame[color.view.image];
    return pass.depthStencil.view.image ? &frame[pass.depthStencil.view.image] : nullptr;
}

template <class Number>
Picture pictureOfPixels(const PixelTally& tally, const Resource* target, Number PixelTally::Pixel::*member) {
    std::vector<float> numbers;
    for (uint32_t y = 0; y < tally.height; ++y) {
        const size_t row = target != nullptr ? flippedRow(*target, tally.height, y) : y;
        for (uint32_t x = 0; x < tally.width; ++x)
            numbers.push_back(static_cast<float>(tally.pixels[row * tally.width + x].*member));
    }
    return {tally.width, tally.height, VK_FORMAT_R32_SFLOAT, Blob::copyOf(numbers)};
}

} // namespace

Profiler::Profiler(const Frame& frame, const FrameTree& tree, const TreeNode& scope)
    : frame_(frame), tree_(tree), scope_(scope), ledger_(frame) {
    for (const TreeNode& node : tree.nodes()) {
        const TreeNode* const pass = passAbove(node);
        if (pass == nullptr || node.begin < scope.begin || node.begin >= scope.end)
            continue;
        auto& [passNode, record] = passes_[pass->begin];
        passNode = pass;
        if (node.isCommand())
            record.commands.push_back(&node);
    }
}

void Profiler::addMeasures(const std::vector<Measure>& measures) {
    for (const Measure& measure : measures) {
        CommandRecord& record = commands_[measure.command];
        if (measure.name == Measure::start)
            record.starts = measure.values;
        else if (measure.name == Measure::duration)
            record.durations = measure.values;
        else
            record.counters.push_back(
                {measure.name, measure.unit, Counter::Basis::Measured, measure.values.at(0)});
    }
}

void Profiler::addTally(const CommandTally& tally) {
    const TreeNode& node = tree_.nodeOf(tally.command);
    const TreeRow& pass = passAbove(node)->row;
    CommandRecord& record = commands_[tally.command];
    record.costs = ledger_.book(tally, pass.label.empty() ? pass.path : pass.label);
    for (Counter& counter : countersOf(tally, node.row.kind == TreeRow::Kind::Draw))
        record.counters.push_back(std::move(counter));
}

void Profiler::addPixels(size_t pass, const PixelTally& pixels) {
    if (!passes_.contains(pass))
        return;
    const Resource* const target = targetOf(frame_, std::get<BeginPass>(frame_.commands[pass].action));
    PassRecord& record = passes_[pass].second;
    record.pixels = {pictureOfPixels(pixels, target, &PixelTally::Pixel::units),
                     pictureOfPixels(pixels, target, &PixelTally::Pixel::fragments)};
    record.coveredPixels = std::ranges::count_if(pixels.pixels, &PixelTally::Pixel::fragments);

    uint64_t kept = 0;
    for (auto entry = passes_.rbegin(); entry != passes_.rend(); ++entry) {
        std::optional<PixelCosts>& pictures = entry->second.second.pixels;
        if (pictures && kept > mostKeptPixels)
            pictures.reset();
        kept += pictures ? uint64_t{pictures->cost.width} * pictures->cost.height : 0;
    }
}

// A whole render pass has timestamps of its own. Anything else takes the sum of its commands'.
std::optional<GpuTime> Profiler::timeOf(const TreeNode& pass, const PassRecord& record) {
    const CommandRecord& first = commands_[pass.begin];
    const bool isWhole = scope_.begin <= pass.begin && pass.end <= scope_.end;
    if (isWhole && std::holds_alternative<BeginPass>(frame_.commands[pass.begin].action))
        return spreadOf(first.starts, first.durations);
    std::vector<double> sums;
    for (const TreeNode* command : record.commands) {
        const std::vector<double>& durations = commands_[command->begin].durations;
        sums.resize(std::max(sums.size(), durations.size()));
        std::ranges::transform(durations, sums, sums.begin(), std::plus());
    }
    return spreadOf(isWhole ? first.starts : std::vector<double>(), sums);
}

WorkProfile Profiler::describe(const TreeNode& node, const WorkCosts& costs, TreeRow::Kind kind) const {
    WorkProfile work{node.row.path, node.row.label, activityOfWork(costs, kind)};
    work.share = ledger_.shareOf(costs.total());
    Cost most = 0;
    for (const auto& [line, cost] : costs.byLine)
        if (cost > most && lineRanks_.contains(line)) {
            most = cost;
            work.hottestLine = lineRanks_.at(line);
        }
    return work;
}

PassProfile Profiler::describePass(const TreeNode& pass, PassRecord& record) {
    WorkCosts costs;
    std::vector<Counter> counters;
    std::vector<WorkProfile> commands;
    TreeRow::Kind kind = TreeRow::Kind::Transfer;
    for (const TreeNode* node : record.commands) {
        CommandRecord& command = commands_[node->begin];
        costs += command.costs;
        addUp(counters, command.counters);
        kind = std::min(kind, node->row.kind);
        WorkProfile& work = commands.emplace_back(describe(*node, command.costs, node->row.kind));
        work.time = spreadOf(command.starts, command.durations);
        work.counters = std::move(command.counters);
        addRatios(work.counters);
    }
    if (record.coveredPixels > 0)
        setCounter(counters, {"covered_pixels", "pixels", Counter::Basis::Counted,
                              static_cast<double>(*record.coveredPixels)});
    addRatios(counters);
    PassProfile profile{describe(pass, costs, kind), std::move(commands), std::move(record.pixels)};
    profile.time = timeOf(pass, record);
    profile.counters = std::move(counters);
    return profile;
}

void Profiler::finish(ProfileReport& report) {
    ledger_.close(report);
    for (size_t rank = 0; rank < report.lines.size(); ++rank)
        lineRanks_[{report.lines[rank].file, report.lines[rank].line}] = rank;
    for (auto& [begin, pass] : passes_)
        report.passes.push_back(describePass(*pass.first, pass.second));
    std::ranges::stable_sort(report.passes, ranksBefore);
}

} // namespace reticle
