// What Reticle and its GPU worker say to each other. The worker opens with its device, and then answers each
// job with an outcome. In place of either it may send a failure, which the `receive` functions throw.
#pragma once

#include "replay/gpu/channel/channel.h"
#include "replay/gpu/gpu_replay.h"

#include <set>

namespace reticle {

// All of the frame's commands run.
struct GpuJob {
    Frame frame;
    std::vector<ResourceId> wanted;
    uint32_t repeat = 1;
    Measuring measuring = Measuring::None;
};

void sendFailure(Channel& channel, const std::string& code, const std::string& message);

void sendDevice(Channel& channel, const GpuDevice& device);
GpuDevice receiveDevice(Channel& channel);

// A blob crosses once. Each side keeps those of the last job, by their identity in the sender.
void sendJob(Channel& channel, const GpuJob& job, std::set<uint64_t>& held);
GpuJob receiveJob(Channel& channel, std::map<uint64_t, Blob>& held);

// An outcome is built in steps, so that contents go straight from the device's memory into the channel.
void startOutcome(Channel& channel);
void addContents(Channel& channel, ResourceId resource, std::span<const std::byte> contents);
void sendOutcome(Channel& channel, const ReplayResult& result);
ReplayResult receiveOutcome(Channel& channel);

} // namespace reticle
