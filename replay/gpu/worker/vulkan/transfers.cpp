// The Recorder's commands that run no shader.
#include "frame/extents.h"
#include "replay/gpu/worker/vulkan/recorder.h"

#include <algorithm>

namespace reticle {

void Recorder::stageWrites() {
    std::vector<std::pair<Blob, uint64_t>> placed;
    uint64_t size = 0;
    for (const Command& command : frame_.commands) {
        const auto* write = std::get_if<WriteBuffer>(&command.action);
        if (write != nullptr && writeOffsets_.emplace(write->bytes.identity(), size).second) {
            placed.emplace_back(write->bytes, size);
            size += write->bytes.size();
        }
    }
    if (size != 0)
        writes_ = device_.makeBuffer(size, MemoryPlace::Host);
    for (const auto& [blob, offset] : placed)
        std::ranges::copy(blob.bytes(), writes_.mapped.subspan(offset).begin());
}

// A host's write becomes a copy too, so that it keeps its place without a wait.
void Recorder::add(const WriteBuffer& write) {
    if (!write.bytes.empty())
        commands().copyBuffer(
            *writes_.buffer, resources_.buffer(write.buffer),
            vk::BufferCopy{writeOffsets_.at(write.bytes.identity()), write.offset, write.bytes.size()});
}

void Recorder::add(const ClearImage& clear) {
    const ImageShape& shape = frame_[clear.view.image].image.value();
    const ImageView view = spelledOut(frame_, clear.view);
    Texel value = clear.value;
    if (view.format != shape.format) {
        std::array<std::byte, 32> bytes{};
        encodeTexel(formatInfo(view.format), value, bytes.data());
        value = decodeTexel(formatInfo(shape.format), bytes.data());
    }
    const bool isVolume = shape.type == VK_IMAGE_TYPE_3D;
    const VkImageSubresourceRange range{view.aspect != 0 ? view.aspect : aspectsOf(shape.format),
                                        view.baseLevel, view.levels, isVolume ? 0 : view.baseLayer,
                                        isVolume ? 1 : view.layers};
    recordClear(commands(), resources_.image(view.image), shape.format, range, value);
}

void Recorder::add(const FillBuffer& fill) {
    if (const uint64_t size = sizeOf(frame_, fill.range) / 4 * 4; size != 0)
        commands().fillBuffer(resources_.buffer(fill.range.buffer), fill.range.offset, size, fill.word);
}

void Recorder::add(const CopyBuffer& copy) {
    for (const VkBufferCopy& region : copy.regions)
        if (region.size != 0)
            commands().copyBuffer(resources_.buffer(copy.from), resources_.buffer(copy.to),
                                  asHpp<vk::BufferCopy>(region));
}

void Recorder::add(const CopyImage& copy) {
    for (const VkImageCopy& region : copy.regions)
        commands().copyImage(resources_.image(copy.from), onlyLayout, resources_.image(copy.to), onlyLayout,
                             asHpp<vk::ImageCopy>(region));
}

void Recorder::add(const CopyBufferImage& copy) {
    for (const VkBufferImageCopy& region : copy.regions) {
        const auto& place = asHpp<vk::BufferImageCopy>(region);
        if (frame_[copy.to].image)
            commands().copyBufferToImage(resources_.buffer(copy.from), resources_.image(copy.to), onlyLayout,
                                         place);
        else
            commands().copyImageToBuffer(resources_.image(copy.from), onlyLayout, resources_.buffer(copy.to),
                                         place);
    }
}

void Recorder::requireImageFeatures(ResourceId image, vk::FormatFeatureFlags features) const {
    device_.requireFormat(frame_[image].image.value().format, VulkanDevice::FormatUse::Image, features,
                          nameForMessage("image", frame_[image].label));
}

void Recorder::add(const ResolveImage& resolve) {
    requireImageFeatures(resolve.to, vk::FormatFeatureFlagBits::eColorAttachment);
    for (const VkImageResolve& region : resolve.regions)
        commands().resolveImage(resources_.image(resolve.from), onlyLayout, resources_.image(resolve.to),
                                onlyLayout, asHpp<vk::ImageResolve>(region));
}

void Recorder::add(const BlitImage& blit) {
    using enum vk::FormatFeatureFlagBits;
    requireImageFeatures(blit.from,
                         blit.filter == VK_FILTER_LINEAR ? eBlitSrc | eSampledImageFilterLinear : eBlitSrc);
    requireImageFeatures(blit.to, eBlitDst);
    for (const VkImageBlit& region : blit.regions) {
        commands().blitImage(resources_.image(blit.from), onlyLayout, resources_.image(blit.to), onlyLayout,
                             asHpp<vk::ImageBlit>(region), vk::Filter(blit.filter));
        // A chain of mip levels reads what the region before it wrote.
        if (blit.from == blit.to)
            recordFullBarrier(commands());
    }
}

} // namespace reticle
