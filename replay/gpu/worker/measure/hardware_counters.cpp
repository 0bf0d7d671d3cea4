// VK_KHR_performance_query: whatever the driver offers for single commands.
#include "replay/gpu/worker/measure/measure.h"

namespace reticle {
namespace {

// In the order of VkPerformanceCounterUnitKHR.
constexpr std::array counterUnits{"count", "percent", "ns",   "bytes", "bytes/s", "kelvin",
                                  "watts", "volts",   "amps", "hertz", "cycles"};

double numberIn(const VkPerformanceCounterResultKHR& result, vk::PerformanceCounterStorageKHR storage) {
    using enum vk::PerformanceCounterStorageKHR;
    switch (storage) {
    case eInt32: return result.int32;
    case eInt64: return static_cast<double>(result.int64);
    case eUint32: return result.uint32;
    case eUint64: return static_cast<double>(result.uint64);
    case eFloat32: return result.float32;
    default: return result.float64;
    }
}

class ProfilingLock {
public:
    explicit ProfilingLock(const vk::raii::Device& device) : device_(device) {
        constexpr uint64_t oneSecond = 1'000'000'000;
        device.acquireProfilingLockKHR({.timeout = oneSecond});
    }
    ProfilingLock(const ProfilingLock&) = delete;
    ~ProfilingLock() { device_.releaseProfilingLockKHR(); }

private:
    const vk::raii::Device& device_;
};

// The hardware has few counters, so the frame runs once for each set of them.
void submitForCounters(const MeasuredFrame& measured, std::span<const vk::raii::CommandBuffer> commands,
                       uint32_t passes) {
    for (uint32_t pass = 0; pass < passes; ++pass) {
        measured.rewind();
        const vk::PerformanceQuerySubmitInfoKHR which{.counterPassIndex = pass};
        for (const vk::raii::CommandBuffer& buffer : commands)
            measured.device.queue.submit(
                vk::SubmitInfo{.pNext = &which, .commandBufferCount = 1, .pCommandBuffers = &*buffer});
        measured.device.queue.waitIdle();
    }
}

void queryCounters(const MeasuredFrame& measured, std::vector<Measure>& measures) {
    const VulkanDevice& device = measured.device;
    const uint32_t family = universalQueueFamily(device.physical).value();
    const auto [counters, descriptions] =
        device.physical.enumerateQueueFamilyPerformanceQueryCountersKHR(family);
    std::vector<uint32_t> chosen;
    for (uint32_t index = 0; index < counters.size(); ++index)
        if (counters[index].scope != vk::PerformanceCounterScopeKHR::eCommandBuffer)
            chosen.push_back(index);
    if (chosen.empty())
        return;

    const vk::QueryPoolPerformanceCreateInfoKHR wanted{
        .queueFamilyIndex = family, .counterIndexCount = countOf(chosen), .pCounterIndices = chosen.data()};
    const ProfilingLock lock(device.logical);
    const vk::raii::QueryPool pool =
        makeQueries(measured, {.pNext = &wanted, .queryType = vk::QueryType::ePerformanceQueryKHR});
    QueryProbe probe(measured.frame, {{*pool}});
    const auto commands = measured.recorder.record(measured.span, probe);
    const std::vector<size_t>& probed = probe.probed();
    if (probed.empty())
        return;
    submitForCounters(measured, commands, device.physical.getQueueFamilyPerformanceQueryPassesKHR(wanted));

    const size_t stride = chosen.size() * sizeof(VkPerformanceCounterResultKHR);
    const auto results = pool.getResults<VkPerformanceCounterResultKHR>(
        0, countOf(probed), probed.size() * stride, stride, vk::QueryResultFlagBits::eWait);
    for (size_t at = 0; at < results.second.size(); ++at) {
        const uint32_t index = chosen[at % chosen.size()];
        const auto unit = static_cast<size_t>(counters[index].unit);
        measures.push_back({probed[at / chosen.size()],
                            descriptions[index].name.data(),
                            counterUnits[unit < counterUnits.size() ? unit : 0],
                            {numberIn(results.second[at], counters[index].storage)}});
    }
}

} // namespace

void addHardwareCounters(const MeasuredFrame& measured, std::vector<Measure>& measures) {
    if (!measured.device.abilities.has("performanceCounterQueryPools"))
        return;
    try {
        queryCounters(measured, measures);
    } catch (const vk::DeviceLostError&) {
        throw;
    } catch (const vk::SystemError& error) {
        measured.device.instance.addNotice(
            fmt::format("the hardware's counters are missing: {}", error.what()));
    }
}

} // namespace reticle
