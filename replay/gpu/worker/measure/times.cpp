// Timestamp queries. Passes are timed as they are. Draws overlap within a pass, and a tiling device runs
// them all at its end, so they are timed in runs of their own, each draw alone.
#include "replay/gpu/worker/measure/measure.h"

namespace reticle {
namespace {

constexpr std::chrono::milliseconds passPatience{300};

class TimeProbe : public CommandProbe {
public:
    TimeProbe(vk::QueryPool pool, bool isolatesDraws) : pool_(pool), isolatesDraws_(isolatesDraws) {}

    bool isolatesDraws() const override { return isolatesDraws_; }
    void before(const vk::raii::CommandBuffer& commands, size_t command) override {
        stamp(commands, 2 * countOf(probed_));
        probed_.push_back(command);
    }
    void after(const vk::raii::CommandBuffer& commands) override {
        stamp(commands, 2 * countOf(probed_) - 1);
    }

    const std::vector<size_t>& probed() const { return probed_; }

private:
    // A device may put a timestamp off until after later work, as lavapipe does, unless a barrier follows it.
    void stamp(const vk::raii::CommandBuffer& commands, uint32_t query) const {
        commands.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, pool_, query);
        recordFullBarrier(commands);
    }

    vk::QueryPool pool_;
    bool isolatesDraws_;
    std::vector<size_t> probed_;
};

bool isDraw(const Command& command) {
    return std::holds_alternative<Draw>(command.action);
}

void timeRuns(const MeasuredFrame& measured, uint32_t runs, bool ofDraws, std::vector<Measure>& measures) {
    const VulkanDevice& device = measured.device;
    const vk::raii::QueryPool pool = makeQueries(measured, {.queryType = vk::QueryType::eTimestamp}, 2);
    TimeProbe probe(*pool, ofDraws);
    const auto commands = measured.recorder.record(measured.span, probe);
    const std::vector<size_t>& probed = probe.probed();
    const auto milliseconds = [&](uint64_t from, uint64_t to) {
        const uint64_t ticks = (to - from) & (UINT64_MAX >> (64 - device.timestampBits));
        return static_cast<double>(ticks) * device.abilities.limits.timestampPeriod / 1e6;
    };

    std::vector<std::vector<uint64_t>> ticksOfRuns;
    const auto enough = std::chrono::steady_clock::now() + passPatience;
    // The first run is not kept: it warms the caches, and some drivers compile in it.
    for (uint32_t run = 0; run <= runs && !probed.empty(); ++run) {
        measured.rewind();
        device.runNow([&](const auto& reset) { reset.resetQueryPool(*pool, 0, 2 * countOf(probed)); });
        device.submit(commands);
        if (run != 0)
            ticksOfRuns.push_back(readQueries(pool, 2 * probed.size()));
        if (run != 0 && measured.measuring == Measuring::Passes && std::chrono::steady_clock::now() > enough)
            break;
    }
    for (size_t index = 0; index < probed.size(); ++index) {
        Measure start{probed[index], Measure::start, "ms"};
        Measure duration{probed[index], Measure::duration, "ms"};
        for (const std::vector<uint64_t>& ticks : ticksOfRuns) {
            start.values.push_back(milliseconds(ticks[0], ticks[2 * index]));
            duration.values.push_back(milliseconds(ticks[2 * index], ticks[2 * index + 1]));
        }
        if (!ofDraws)
            measures.push_back(std::move(start));
        if (!ofDraws || isDraw(measured.frame.commands[probed[index]]))
            measures.push_back(std::move(duration));
    }
}

} // namespace

void addTimes(const MeasuredFrame& measured, uint32_t runs, std::vector<Measure>& measures) {
    if (measured.device.timestampBits == 0) {
        measured.device.instance.addNotice(measured.device.description.name + " has no timestamp queries");
        return;
    }
    timeRuns(measured, runs, false, measures);
    if (measured.measuring == Measuring::Everything && std::ranges::any_of(measured.frame.commands, isDraw))
        timeRuns(measured, runs, true, measures);
}

} // namespace reticle
