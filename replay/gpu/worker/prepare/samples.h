// Vulkan cannot copy between a buffer and a multisampled image. So each one whose contents must cross gets a
// plain twin with a layer for every sample, and draws before and after the frame copy between the two.
#pragma once

#include "replay/gpu/channel/messages.h"

namespace reticle {

struct CommandSpan {
    size_t first = 0;
    size_t end = 0;
};

class SampleTransfers {
public:
    // Rewrites the job, so that no multisampled image has first contents or is wanted.
    explicit SampleTransfers(GpuJob& job);

    // Where the commands that the job came with are now.
    CommandSpan ownCommands() const { return ownCommands_; }

    // For a twin: the image that it stands for, and that image's contents.
    std::optional<std::pair<ResourceId, Bytes>> gather(ResourceId twin,
                                                       std::span<const std::byte> contents) const;

private:
    CommandSpan ownCommands_;
    std::map<ResourceId, std::pair<ResourceId, ImageShape>> originals_;
};

} // namespace reticle
