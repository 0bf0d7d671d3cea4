#include "replay/gpu/channel/messages.h"

#include "frame/trace/manifest.h"

#include <bit>

namespace reticle {
namespace {

// A reply's first number. Change them with the protocol, so that a stale worker is noticed.
constexpr uint64_t successTag = 0x7E71C1E'0300;
constexpr uint64_t failureTag = 0x7E71C1E'0301;

// A blob that would take a job's message past this is left for the worker to ask for, unless it is small.
constexpr uint64_t mostBytesUnasked = uint64_t{64} << 20;
constexpr uint64_t smallBlobBytes = uint64_t{16} << 10;
constexpr uint64_t mostBytesAsked = uint64_t{4} << 20;

enum class Crossing : uint8_t { Earlier, Now, WhenAsked };

Blob blobToAskFor(Channel& channel, uint64_t identity, uint64_t size) {
    return {size, [&channel, identity, size] {
                Bytes bytes(size);
                for (uint64_t offset = 0; offset < size; offset += mostBytesAsked)
                    channel.ask(identity, offset,
                                std::span(bytes).subspan(offset, std::min(size - offset, mostBytesAsked)));
                return bytes;
            }};
}

void throwIfFailure(Channel& channel) {
    const uint64_t tag = channel.takeNumber();
    if (tag == successTag)
        return;
    if (tag != failureTag)
        fail("no-gpu", "reticle-gpu-worker comes from another version of Reticle");
    const std::string code = channel.takeText();
    throw Error(code, channel.takeText());
}

} // namespace

void sendFailure(Channel& channel, const std::string& code, const std::string& message) {
    channel.startMessage();
    channel.putNumber(failureTag);
    channel.putText(code);
    channel.putText(message);
    channel.send(ChannelEvent::Message);
}

void sendDevice(Channel& channel, const GpuDevice& device) {
    channel.startMessage();
    channel.putNumber(successTag);
    channel.putText(device.name);
    channel.putText(device.driver);
    channel.putNumber(device.isLavapipe ? 1 : 0);
    channel.putNumber(device.subgroupSize);
    channel.send(ChannelEvent::Message);
}

GpuDevice receiveDevice(Channel& channel) {
    throwIfFailure(channel);
    GpuDevice device;
    device.name = channel.takeText();
    device.driver = channel.takeText();
    device.isLavapipe = channel.takeNumber() != 0;
    device.subgroupSize = channel.takeNumber();
    return device;
}

void sendSurvey(Channel& channel, const VulkanSurvey& survey) {
    channel.startMessage();
    channel.putNumber(successTag);
    channel.putText(survey.loaderVersion);
    channel.putText(survey.failure);
    channel.putNumber(survey.devices.size());
    for (const SurveyedDevice& device : survey.devices) {
        for (const std::string* text : {&device.name, &device.type, &device.driver, &device.apiVersion})
            channel.putText(*text);
        channel.putNumber(device.isUsable ? 1 : 0);
        channel.putNumber(device.isDefault ? 1 : 0);
    }
    channel.putNumber(survey.libraries.size());
    for (const std::string& library : survey.libraries)
        channel.putText(library);
    channel.send(ChannelEvent::Message);
}

VulkanSurvey receiveSurvey(Channel& channel) {
    throwIfFailure(channel);
    VulkanSurvey survey{channel.takeText(), channel.takeText()};
    for (uint64_t left = channel.takeNumber(); left > 0; --left)
        survey.devices.push_back({channel.takeText(), channel.takeText(), channel.takeText(),
                                  channel.takeText(), channel.takeNumber() != 0, channel.takeNumber() != 0});
    for (uint64_t left = channel.takeNumber(); left > 0; --left)
        survey.libraries.push_back(channel.takeText());
    return survey;
}

void JobSender::send(Channel& channel, const GpuJob& job) {
    std::map<uint64_t, Blob> blobs;
    const std::string manifest = writeManifest(job.frame, [&](const Blob& blob) {
        blobs.emplace(blob.identity(), blob);
        return blob.identity();
    });
    channel.startMessage();
    channel.putNumber(blobs.size());
    uint64_t unasked = 0;
    for (const auto& [identity, blob] : blobs) {
        const bool fits = !job.unread.contains(identity) &&
                          (blob.size() <= smallBlobBytes || unasked + blob.size() <= mostBytesUnasked);
        unasked += fits || sent_.contains(identity) ? blob.size() : 0;
        const Crossing crossing = sent_.contains(identity) ? Crossing::Earlier
                                  : fits                   ? Crossing::Now
                                                           : Crossing::WhenAsked;
        channel.putNumber(identity);
        channel.putNumber(static_cast<uint64_t>(crossing));
        if (crossing == Crossing::Now)
            channel.putBytes(blob.borrowed().bytes());
        if (crossing == Crossing::WhenAsked)
            channel.putNumber(blob.size());
    }
    channel.putText(manifest);
    channel.putNumber(job.wanted.size());
    for (const ResourceId resource : job.wanted)
        channel.putNumber(resource.index);
    channel.putNumber(job.repeat);
    channel.putNumber(static_cast<uint64_t>(job.measuring));
    channel.send(ChannelEvent::Message);
    sent_ = std::move(blobs);
}

void JobSender::answer(Channel& channel) {
    bool isLastPart = false;
    channel.answer([&](const Channel::Question& question) {
        const auto blob = sent_.find(question.subject);
        if (blob == sent_.end() || question.offset > blob->second.size() ||
            question.size > blob->second.size() - question.offset)
            fail("gpu-lost", "the GPU worker asked for data that the frame does not have");
        if (question.offset == 0)
            crossing_ = blob->second.borrowed();
        isLastPart = question.offset + question.size == crossing_.size();
        return crossing_.bytes().subspan(question.offset, question.size);
    });
    if (isLastPart)
        crossing_ = {};
}

GpuJob receiveJob(Channel& channel, std::map<uint64_t, Blob>& held) {
    std::map<uint64_t, Blob> needed;
    for (uint64_t left = channel.takeNumber(); left > 0; --left) {
        const uint64_t identity = channel.takeNumber();
        switch (static_cast<Crossing>(channel.takeNumber())) {
        case Crossing::Earlier: needed[identity] = held.at(identity); break;
        case Crossing::Now: needed[identity] = Blob(channel.takeBytes()); break;
        case Crossing::WhenAsked: needed[identity] = blobToAskFor(channel, identity, channel.takeNumber());
        }
    }
    held = std::move(needed);
    GpuJob job{readManifest(channel.takeText(), [&](uint64_t identity) { return held.at(identity); })};
    job.wanted.resize(channel.takeNumber());
    for (ResourceId& resource : job.wanted)
        resource.index = channel.takeNumber();
    job.repeat = channel.takeNumber();
    job.measuring = static_cast<Measuring>(channel.takeNumber());
    return job;
}

void startOutcome(Channel& channel) {
    channel.startMessage();
    channel.putNumber(successTag);
}

void addContents(Channel& channel, ResourceId resource, std::span<const std::byte> contents) {
    channel.putNumber(resource.index);
    channel.putBytes(contents);
}

void sendOutcome(Channel& channel, const ReplayResult& result) {
    channel.putNumber(ResourceId::none);
    channel.putNumber(std::bit_cast<uint64_t>(result.milliseconds));
    channel.putNumber(result.notices.size());
    for (const std::string& notice : result.notices)
        channel.putText(notice);
    channel.putNumber(result.measures.size());
    for (const Measure& measure : result.measures) {
        channel.putNumber(measure.command);
        channel.putText(measure.name);
        channel.putText(measure.unit);
        channel.putNumber(measure.values.size());
        for (const double value : measure.values)
            channel.putNumber(std::bit_cast<uint64_t>(value));
    }
    channel.send(ChannelEvent::Message);
}

ReplayResult receiveOutcome(Channel& channel) {
    throwIfFailure(channel);
    ReplayResult result;
    while (const ResourceId resource{static_cast<uint32_t>(channel.takeNumber())})
        result.contents[resource] = Blob(channel.takeBytes());
    result.milliseconds = std::bit_cast<double>(channel.takeNumber());
    for (uint64_t left = channel.takeNumber(); left > 0; --left)
        result.notices.push_back(channel.takeText());
    result.measures.resize(channel.takeNumber());
    for (Measure& measure : result.measures) {
        measure = {channel.takeNumber(), channel.takeText(), channel.takeText()};
        measure.values.resize(channel.takeNumber());
        for (double& value : measure.values)
            value = std::bit_cast<double>(channel.takeNumber());
    }
    return result;
}

} // namespace reticle
