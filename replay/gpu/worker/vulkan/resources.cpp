#include "replay/gpu/worker/vulkan/resources.h"

#include "frame/encoding/planes.h"
#include "frame/extents.h"

#include <algorithm>
#include <bit>

namespace reticle {
namespace {

constexpr uint64_t keptStagingBytes = uint64_t{160} << 20;

VkImageSubresourceRange wholeImage(const ImageShape& shape) {
    return {aspectsOf(shape.format), 0, shape.levels, 0, shape.layers};
}

void requireImage(const VulkanDevice& device, const vk::ImageCreateInfo& image, const std::string& user) {
    const Abilities& abilities = device.abilities;
    const std::string_view format = formatInfo(VkFormat(image.format)).name;
    if (image.flags & vk::ImageCreateFlagBits::e2DViewCompatibleEXT)
        abilities.require("image2DViewOf3D", user);
    vk::ImageFormatProperties limits;
    try {
        limits = device.physical.getImageFormatProperties(image.format, image.imageType, image.tiling,
                                                          image.usage, image.flags);
    } catch (const vk::FormatNotSupportedError&) {
        abilities.refuse(fmt::format("{} images of {} for {}", vk::to_string(image.imageType), format,
                                     vk::to_string(image.usage)),
                         user);
    }
    // Lavapipe lists the counts that it can rasterize. In storage, samples are only planes, of any number.
    const bool isRasterized =
        static_cast<bool>(image.usage & (vk::ImageUsageFlagBits::eColorAttachment |
                                         vk::ImageUsageFlagBits::eDepthStencilAttachment));
    if (!(limits.sampleCounts & image.samples) && (isRasterized || !device.description.isLavapipe))
        abilities.refuse(fmt::format("{} samples of {}", static_cast<uint32_t>(image.samples), format), user);
    abilities.requireAtMost(image.extent.width, limits.maxExtent.width, "an image width", user);
    abilities.requireAtMost(image.extent.height, limits.maxExtent.height, "an image height", user);
    abilities.requireAtMost(image.extent.depth, limits.maxExtent.depth, "an image depth", user);
    abilities.requireAtMost(image.mipLevels, limits.maxMipLevels, "maxMipLevels", user);
    abilities.requireAtMost(image.arrayLayers, limits.maxArrayLayers, "maxArrayLayers", user);
}

} // namespace

bool DeviceResources::Recipe::serves(const Recipe& wanted) const {
    return size == wanted.size && shape == wanted.shape && (wanted.usage & ~usage) == 0 &&
           (wanted.flags & ~flags) == 0 && (wanted.texelUsage & ~texelUsage) == 0;
}

void DeviceResources::adopt(const Frame& frame) {
    frame_ = &frame;
    const std::vector<ResourceUsage> usages = usageOfResources(frame);
    const auto recipeOf = [&](size_t i) {
        const VkBufferUsageFlags addressed =
            frame.resources[i].deviceAddress != 0 ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0;
        return Recipe{frame.resources[i].size, frame.resources[i].image, usages[i].imageUsage,
                      usages[i].imageFlags, usages[i].texelUsage | addressed};
    };
    // Successive frames are nearly always the same but for some contents, so look at the same index only.
    slots_.resize(usages.size());
    const size_t ownAllocations = 3;
    const bool allFit = slots_.size() + ownAllocations <= device_.abilities.limits.maxMemoryAllocationCount;
    for (size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i] && !(slots_[i]->recipe.serves(recipeOf(i)) && (usages[i].isUsed || allFit)))
            slots_[i].reset();
        if (slots_[i])
            slots_[i]->isUsed = usages[i].isUsed;
    }
    if (staging_.mapped.size() > keptStagingBytes)
        staging_ = {};

    const size_t used = std::ranges::count_if(usages, &ResourceUsage::isUsed);
    device_.abilities.requireAtMost(used + ownAllocations, device_.abilities.limits.maxMemoryAllocationCount,
                                    "maxMemoryAllocationCount", "the frame");
    for (size_t i = 0; i < slots_.size(); ++i) {
        if (!usages[i].isUsed)
            continue;
        const Resource& resource = frame.resources[i];
        if (resource.deviceAddress != 0)
            device_.abilities.require("bufferDeviceAddress", nameForMessage("buffer", resource.label));
        if (!slots_[i])
            slots_[i] = make(recipeOf(i), resource.label);
        slots_[i]->isUsed = true;
        slots_[i]->isWritten = usages[i].isWritten;
    }
}

DeviceResources::Slot DeviceResources::make(const Recipe& recipe, const std::string& label) const {
    Slot slot{recipe};
    if (!recipe.shape) {
        slot.buffer = device_.makeBuffer(recipe.size, MemoryPlace::Device, recipe.texelUsage);
        return slot;
    }
    const ImageShape& shape = *recipe.shape;
    const vk::ImageCreateInfo info{.flags = vk::ImageCreateFlags(recipe.flags),
                                   .imageType = vk::ImageType(shape.type),
                                   .format = vk::Format(shape.format),
                                   .extent = {shape.width, shape.height, shape.depth},
                                   .mipLevels = shape.levels,
                                   .arrayLayers = shape.layers,
                                   .samples = vk::SampleCountFlagBits(shape.samples),
                                   .usage = vk::ImageUsageFlags(recipe.usage)};
    requireImage(device_, info, nameForMessage("image", label));
    device_.abilities.requireAtMost(recipe.size, device_.abilities.properties11.maxMemoryAllocationSize,
                                    "maxMemoryAllocationSize", nameForMessage("image", label));
    slot.image = device_.logical.createImage(info);
    slot.buffer.memory = device_.allocate(slot.image.getMemoryRequirements(), MemoryPlace::Device);
    slot.image.bindMemory(*slot.buffer.memory, 0);
    device_.runNow([&](const vk::raii::CommandBuffer& commands) {
        const vk::ImageMemoryBarrier transition{
            .dstAccessMask = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite,
            .newLayout = onlyLayout,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = *slot.image,
            .subresourceRange = asHpp<vk::ImageSubresourceRange>(wholeImage(shape))};
        commands.pipelineBarrier(vk::PipelineStageFlagBits::eTopOfPipe,
                                 vk::PipelineStageFlagBits::eAllCommands, {}, {}, {}, transition);
    });
    return slot;
}

void DeviceResources::restore() {
    for (size_t i = 0; i < slots_.size(); ++i) {
        if (!slots_[i] || !slots_[i]->isUsed)
            continue;
        Slot& slot = *slots_[i];
        const Resource& resource = frame_->resources[i];
        if (std::exchange(slot.holds, std::nullopt) != resource.contents.identity())
            upload(resource, slot);
        if (!slot.isWritten)
            slot.holds = resource.contents.identity();
    }
}

void DeviceResources::upload(const Resource& resource, const Slot& slot) {
    const uint64_t given = resource.contents.size();
    if (!resource.image) {
        std::ranges::copy(resource.contents.borrowed().bytes(), staging(given).begin());
        device_.runNow([&](const vk::raii::CommandBuffer& commands) {
            if (given < resource.size) {
                commands.fillBuffer(*slot.buffer.buffer, 0, VK_WHOLE_SIZE, 0);
                recordFullBarrier(commands);
            }
            if (given != 0)
                commands.copyBuffer(*staging_.buffer, *slot.buffer.buffer, vk::BufferCopy{.size = given});
        });
        return;
    }
    const ImageShape& shape = *resource.image;
    if (given == 0 && formatInfo(shape.format).blockWidth == 1) {
        device_.runNow([&](const auto& commands) {
            recordClear(commands, *slot.image, shape.format, wholeImage(shape), {});
        });
        return;
    }
    const StagedImage layout = stagingOf(shape);
    const std::span<std::byte> staged = staging(layout.size);
    if (layout.isSplit)
        splitPlanes(shape, resource.contents.borrowed().bytes(), staged);
    else
        std::fill(std::ranges::copy(resource.contents.borrowed().bytes(), staged.begin()).out, staged.end(),
                  std::byte{});
    device_.runNow([&](const vk::raii::CommandBuffer& commands) {
        for (const VkBufferImageCopy& region : layout.regions) {
            commands.copyBufferToImage(*staging_.buffer, *slot.image, onlyLayout,
                                       asHpp<vk::BufferImageCopy>(region));
            // Depth and stencil may share their memory.
            recordFullBarrier(commands);
        }
    });
}

void DeviceResources::read(ResourceId id, const ContentsSink& sink) {
    const Resource& resource = (*frame_)[id];
    const StagedImage layout =
        resource.image ? stagingOf(*resource.image) : StagedImage{.size = resource.size};
    const std::span<const std::byte> staged = staging(layout.size);
    device_.runNow([&](const vk::raii::CommandBuffer& commands) {
        if (resource.image)
            commands.copyImageToBuffer(image(id), onlyLayout, *staging_.buffer,
                                       asHpp<vk::BufferImageCopy>(layout.regions));
        else if (resource.size != 0)
            commands.copyBuffer(buffer(id), *staging_.buffer, vk::BufferCopy{.size = resource.size});
    });
    if (layout.isSplit)
        sink(id, joinPlanes(resource.image.value(), staged));
    else
        sink(id, staged);
}

std::span<std::byte> DeviceResources::staging(uint64_t size) {
    if (size > staging_.mapped.size()) {
        staging_ = {};
        staging_ = device_.makeBuffer(size, MemoryPlace::Host);
    }
    return staging_.mapped.first(size);
}

vk::ClearValue clearValueOf(VkFormat format, const Texel& value) {
    // Depth and stencil lie over the first two words of a colour.
    return std::bit_cast<vk::ClearValue>(format == VK_FORMAT_S8_UINT ? Texel{0, value[0]} : value);
}

void recordClear(const vk::raii::CommandBuffer& commands, vk::Image image, VkFormat format,
                 const VkImageSubresourceRange& range, const Texel& value) {
    const vk::ClearValue clear = clearValueOf(format, value);
    if (range.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT)
        commands.clearColorImage(image, onlyLayout, clear.color, asHpp<vk::ImageSubresourceRange>(range));
    else
        commands.clearDepthStencilImage(image, onlyLayout, clear.depthStencil,
                                        asHpp<vk::ImageSubresourceRange>(range));
}

} // namespace reticle
