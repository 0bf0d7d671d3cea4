#include "replay/gpu/worker/measure/measure.h"

namespace reticle {

void QueryProbe::before(const vk::raii::CommandBuffer& commands, size_t command) {
    isOpen_ = shaderWorkOf(frame_.commands[command].action).has_value();
    if (!isOpen_)
        return;
    for (const Pool& pool : pools_)
        commands.beginQuery(pool.pool, countOf(probed_), pool.flags);
    probed_.push_back(command);
}

void QueryProbe::after(const vk::raii::CommandBuffer& commands) {
    if (!std::exchange(isOpen_, false))
        return;
    for (const Pool& pool : pools_)
        commands.endQuery(pool.pool, countOf(probed_) - 1);
}

vk::raii::QueryPool makeQueries(const MeasuredFrame& measured, vk::QueryPoolCreateInfo info,
                                uint32_t perCommand) {
    info.queryCount = std::max<uint32_t>((measured.span.end - measured.span.first) * perCommand, 1);
    vk::raii::QueryPool pool = measured.device.logical.createQueryPool(info);
    measured.device.runNow(
        [&](const vk::raii::CommandBuffer& commands) { commands.resetQueryPool(*pool, 0, info.queryCount); });
    return pool;
}

std::vector<uint64_t> readQueries(const vk::raii::QueryPool& pool, size_t count, size_t width) {
    if (count == 0)
        return {};
    const size_t stride = width * sizeof(uint64_t);
    const auto flags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
    return pool.getResults<uint64_t>(0, count, count * stride, stride, flags).second;
}

std::vector<Measure> measureCommands(const MeasuredFrame& measured, uint32_t runs) {
    std::vector<Measure> measures;
    addTimes(measured, runs, measures);
    if (measured.measuring == Measuring::Everything) {
        addStatistics(measured, measures);
        addHardwareCounters(measured, measures);
        addCompilerFigures(measured, measures);
    }
    for (Measure& measure : measures)
        measure.command -= measured.span.first;
    return measures;
}

} // namespace reticle
