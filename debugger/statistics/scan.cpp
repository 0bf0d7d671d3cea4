#include "debugger/session/state.h"
#include "debugger/statistics/scanning_frame.h"
#include "debugger/statistics/statistics.h"

#include <algorithm>

namespace reticle {
namespace {

// Each replay looks at this many times as many targets as the last, so an early NaN is found soon.
constexpr size_t firstScanTargets = 64;
constexpr size_t scanGrowth = 8;

NumberPlace placeOfScanned(const Frame& frame, const ScanningFrame::Look& look, uint32_t place) {
    const ScanTarget& target = *look.target;
    if (const std::optional<ImageShape>& shape = frame[target.resource].image) {
        const LevelLayout level = levelLayout(*shape, target.level);
        const uint32_t texel = place / shape->samples;
        return {std::array{texel % level.width, texel / level.width % level.height},
                {target.level, texel / level.width / level.height, place % shape->samples}};
    }
    for (const NumberSeries& series : target.range.series)
        if (std::optional<std::string> name = series.nameAt(look.firstByte + place))
            return {.element = std::move(*name)};
    return {.element = fmt::format("byte {}", look.firstByte + place)};
}

bool hasFoundNan(const ScanReport& report) {
    return !report.writes.empty() && report.writes.back().nans.count != 0;
}

void readTallies(const Frame& frame, const ScanningFrame& scanning, std::span<const ScanTally> tallies,
                 const FrameTree& tree, ScanReport& report) {
    for (size_t index = 1; index < scanning.looks.size() && !hasFoundNan(report);) {
        const ScanTarget& target = *scanning.looks[index].target;
        const TreeRow& row = tree.nodeOf(target.command).row;
        ScanReport::Write write{row.path, row.label,
                                shaderInputsOf(frame.commands[target.command].action) != nullptr,
                                frame[target.resource].label};
        for (; index < scanning.looks.size() && scanning.looks[index].target == &target; ++index)
            for (size_t kind = 0; kind < 2; ++kind) {
                NonFinitePlaces& found = kind == 0 ? write.nans : write.infinities;
                found.count += tallies[index].counts[kind];
                if (found.count != 0 && found.first.empty())
                    found.first.push_back(
                        placeOfScanned(frame, scanning.looks[index], ~tallies[index].firstInverted[kind]));
            }
        if (write.nans.count != 0 || (write.infinities.count != 0 && report.writes.empty()))
            report.writes.push_back(std::move(write));
    }
}

} // namespace

ScanReport Session::scan() {
    State& state = *state_;
    const Frame& frame = state.frame();
    const ScanTargets targets = scanTargetsOf(frame, state.replayer.emulator(), state.progress);
    ScanReport report;
    for (const ResourceId buffer : targets.untyped)
        report.untyped.push_back(frame[buffer].label);
    ScanShaders shaders;
    std::set<size_t> commands;
    std::span<const ScanTarget> rest = targets.all;
    for (size_t most = firstScanTargets; !rest.empty() && !hasFoundNan(report); most *= scanGrowth) {
        state.progress.report(1 - static_cast<float>(rest.size()) / static_cast<float>(targets.all.size()));
        const std::span<const ScanTarget> some = rest.first(std::min(most, rest.size()));
        rest = rest.subspan(some.size());
        for (const ScanTarget& target : some)
            commands.insert(target.command);
        const ScanningFrame scanning = scanningFrameOf(frame, some, shaders);
        ReplayResult result =
            state.replayer.run(state.options.backend, scanning.frame, {.wanted = {scanning.tallies}});
        ++report.replays;
        report.device = result.device;
        for (std::string& notice : result.notices)
            if (std::ranges::count(report.notices, notice) == 0)
                report.notices.push_back(std::move(notice));
        readTallies(frame, scanning, result.contents.at(scanning.tallies).as<ScanTally>(), *state.tree,
                    report);
    }
    report.commands = commands.size();
    return report;
}

} // namespace reticle
