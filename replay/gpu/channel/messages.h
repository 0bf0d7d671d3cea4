// What Reticle and its GPU worker say to each other. The worker opens with its device, and then answers each
// job with an outcome. In place of either it may send a failure, which the `receive` functions throw.
#pragma once

#include "replay/gpu/channel/channel.h"
#include "replay/gpu/gpu_replay.h"
#include "replay/gpu/survey.h"

#include <map>
#include <set>

namespace reticle {

// All of the frame's commands run.
struct GpuJob {
    Frame frame;
    std::vector<ResourceId> wanted;
    uint32_t repeat = 1;
    Measuring measuring = Measuring::None;
    // The blobs of resources that no command uses. The device may still hold them from an earlier job.
    std::set<uint64_t> unread;
};

void sendFailure(Channel& channel, const std::string& code, const std::string& message);

void sendDevice(Channel& channel, const GpuDevice& device);
GpuDevice receiveDevice(Channel& channel);

// All that a worker says when it was started for a survey.
void sendSurvey(Channel& channel, const VulkanSurvey& survey);
VulkanSurvey receiveSurvey(Channel& channel);

// Each side keeps the blobs of the last job, by their identity in the sender, so that one crosses once. But a
// large frame's resources cross only when the worker uploads them, and then only the device keeps them.
class JobSender {
public:
    void send(Channel& channel, const GpuJob& job);
    // After ChannelEvent::Question.
    void answer(Channel& channel);

private:
    std::map<uint64_t, Blob> sent_;
    Blob crossing_;
};
GpuJob receiveJob(Channel& channel, std::map<uint64_t, Blob>& held);

// An outcome is built in steps, so that contents go straight from the device's memory into the channel.
void startOutcome(Channel& channel);
void addContents(Channel& channel, ResourceId resource, std::span<const std::byte> contents);
void sendOutcome(Channel& channel, const ReplayResult& result);
ReplayResult receiveOutcome(Channel& channel);

} // namespace reticle
