#include "replay/gpu/worker/vulkan/executor.h"

#include "replay/gpu/worker/measure/measure.h"
#include "replay/gpu/worker/prepare/rehearsal.h"
#include "replay/gpu/worker/vulkan/address_space.h"

#include <cmath>

namespace reticle {

struct Executor::State {
    explicit State(const std::string& deviceName) : device(deviceName) {
        // Lavapipe's work is the process's own, so the clock tells as much and needs no trust.
        if (device.timestampBits == 64 && !device.description.isLavapipe)
            timestamps =
                device.logical.createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = 2});
    }

    double timedSubmit(std::span<const vk::raii::CommandBuffer> commands) const {
        const auto start = std::chrono::steady_clock::now();
        device.submit(commands);
        if (!*timestamps)
            return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                .count();
        const auto flags = vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait;
        const auto ticks =
            timestamps.getResult<std::array<uint64_t, 2>>(0, 2, sizeof(uint64_t), flags).second;
        return static_cast<double>(ticks[1] - ticks[0]) * device.abilities.limits.timestampPeriod / 1e6;
    }

    ReplayResult run(const GpuJob& job, CommandSpan timed, const std::function<void()>& onRunFinished,
                     const ContentsSink& sink) {
        requireDeviceNeeds(device.abilities, job.frame.device);
        resources.adopt(job.frame);
        const Frame& frame = addresses.adopt(job.frame, resources);
        pipelines.adopt(frame, job.measuring == Measuring::Everything &&
                                   device.abilities.has("pipelineExecutableInfo"));
        Recorder recorder(device, frame, resources, pipelines);
        const auto before = recorder.record({0, timed.first});
        const auto during = recorder.record(timed, *timestamps);
        const auto after = recorder.record({timed.end, frame.commands.size()});
        noteSubgroupSize(frame.device.subgroupSize);

        // With more runs, the one that compiles is not the best anyway.
        if (job.repeat == 1 && device.description.isLavapipe && pipelines.anyIsNew())
            rehearse(rehearsalOf(frame));
        const auto rewind = [&] {
            resources.restore();
            device.submit(before);
        };
        if (job.measuring != Measuring::None) {
            const auto rewindAlive = [&] {
                onRunFinished();
                rewind();
            };
            return {.measures = measureCommands({device, frame, timed, recorder, rewindAlive, job.measuring},
                                                job.repeat)};
        }
        ReplayResult result{.milliseconds = INFINITY};
        for (uint32_t i = 0; i < job.repeat; ++i) {
            rewind();
            result.milliseconds = std::min(result.milliseconds, timedSubmit(during));
            onRunFinished();
        }
        device.submit(after);
        for (const ResourceId resource : job.wanted)
            resources.read(resource, sink);
        return result;
    }

    void rehearse(const Frame& rehearsal) {
        Recorder recorder(device, rehearsal, resources, pipelines);
        resources.restore();
        device.submit(recorder.record({0, rehearsal.commands.size()}));
    }

    void noteSubgroupSize(uint32_t original) {
        const GpuDevice& here = device.description;
        if (original != 0 && original != here.subgroupSize && pipelines.anyUsesSubgroups())
            device.instance.addNotice(
                fmt::format("the frame was made with subgroups of {}, and {} has subgroups of {}", original,
                            here.name, here.subgroupSize));
    }

    VulkanDevice device;
    DeviceResources resources{device};
    DeviceAddressSpace addresses{device};
    DevicePipelines pipelines{device};
    vk::raii::QueryPool timestamps = nullptr;
};

Executor::Executor(const std::string& deviceName) : state_(std::make_unique<State>(deviceName)) {}

Executor::~Executor() = default;

const GpuDevice& Executor::device() const {
    return state_->device.description;
}

bool Executor::canRead(VkFormat format, bool isTexelBuffer) const {
    using enum VulkanDevice::FormatUse;
    const auto needed = isTexelBuffer ? vk::FormatFeatureFlagBits::eUniformTexelBuffer
                                      : vk::FormatFeatureFlagBits::eSampledImage;
    return static_cast<bool>(state_->device.featuresOf(format, isTexelBuffer ? Buffer : Image) & needed);
}

ReplayResult Executor::run(const GpuJob& job, CommandSpan timed, const std::function<void()>& onRunFinished,
                           const ContentsSink& sink) {
    try {
        return state_->run(job, timed, onRunFinished, sink);
    } catch (const vk::OutOfDeviceMemoryError&) {
        fail("unsupported", "the frame needs more memory than {} has", device().name);
    } catch (const vk::DeviceLostError&) {
        fail("gpu-lost", "{} was lost while it ran the frame, as happens when a shader runs for too long",
             device().name);
    }
}

std::vector<std::string> Executor::takeNotices() {
    return state_->device.instance.takeNotices();
}

} // namespace reticle
