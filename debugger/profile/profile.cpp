#include "debugger/profile/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace reticle {

double totalOf(const ActivityShares& shares) {
    return std::accumulate(shares.begin(), shares.end(), 0.0);
}

const char* mainActivityOf(const ActivityShares& shares) {
    return activityNames[std::ranges::max_element(shares) - shares.begin()];
}

std::string counterText(const Counter& counter) {
    const bool isWhole = counter.value == std::floor(counter.value);
    return fmt::format("{:.{}f}", counter.value, isWhole ? 0 : counter.unit == "ms" ? 3 : 2);
}

std::vector<Counter> figuresOf(const WorkProfile& work) {
    std::vector<Counter> figures;
    if (work.time)
        figures.push_back({"time", "ms", Counter::Basis::Measured, work.time->median});
    if (work.share > 0)
        figures.push_back({"shader_cost", "percent", Counter::Basis::Estimated, 100 * work.share});
    if (work.time)
        figures.insert(figures.end(), {{"least_time", "ms", Counter::Basis::Measured, work.time->least},
                                       {"most_time", "ms", Counter::Basis::Measured, work.time->most}});
    figures.insert(figures.end(), work.counters.begin(), work.counters.end());
    return figures;
}

bool ranksBefore(const WorkProfile& one, const WorkProfile& other) {
    const auto weight = [](const WorkProfile& work) {
        return std::pair(work.time ? work.time->median : 0, work.share);
    };
    return weight(one) > weight(other);
}

std::vector<const WorkProfile*> longestCommands(std::span<const PassProfile> passes) {
    std::vector<const WorkProfile*> commands;
    for (const PassProfile& pass : passes)
        for (const WorkProfile& command : pass.commands)
            commands.push_back(&command);
    std::ranges::stable_sort(
        commands, [](const WorkProfile* one, const WorkProfile* other) { return ranksBefore(*one, *other); });
    return commands;
}

std::vector<TimelineSpan> timelineOf(const std::vector<PassProfile>& passes) {
    std::vector<const PassProfile*> timed;
    for (const PassProfile& pass : passes)
        if (pass.time)
            timed.push_back(&pass);
    std::ranges::stable_sort(timed, {},
                             [](const PassProfile* pass) { return pass->time->start.value_or(0); });
    std::vector<TimelineSpan> spans;
    double end = 0;
    for (const PassProfile* pass : timed) {
        // Medians of different runs can overlap, which the passes never did.
        double start = std::max(pass->time->start.value_or(0), end);
        end = start + pass->time->median;
        spans.push_back({pass, true, start, pass->time->median});
        double alone = 0;
        for (const WorkProfile& command : pass->commands)
            alone += command.time ? command.time->median : 0;
        for (const WorkProfile& command : pass->commands)
            if (command.time && alone > 0) {
                spans.push_back({&command, false, start,
                                 command.time->median * std::min(pass->time->median / alone, 1.0)});
                start += spans.back().milliseconds;
            }
    }
    return spans;
}

} // namespace reticle
