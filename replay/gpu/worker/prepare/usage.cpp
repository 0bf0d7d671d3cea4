#include "replay/gpu/worker/prepare/usage.h"

#include "frame/access.h"
#include "frame/extents.h"

namespace reticle {
namespace {

VkBufferUsageFlags texelUsageOf(VkDescriptorType type) {
    switch (type) {
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER: return VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER: return VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT;
    default: return 0;
    }
}

void noteView(const Frame& frame, const ImageView& view, VkImageUsageFlags use,
              std::vector<ResourceUsage>& usages) {
    if (!view.image || use == 0)
        return;
    const ImageShape& shape = frame[view.image].image.value();
    ResourceUsage& usage = usages[view.image.index];
    usage.imageUsage |= use;
    if (view.format != VK_FORMAT_UNDEFINED && view.format != shape.format) {
        usage.imageFlags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
        if (formatInfo(view.format).blockWidth != formatInfo(shape.format).blockWidth)
            usage.imageFlags |= VK_IMAGE_CREATE_BLOCK_TEXEL_VIEW_COMPATIBLE_BIT;
    }
    if (view.type == VK_IMAGE_VIEW_TYPE_CUBE || view.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
        usage.imageFlags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    const bool isDescriptor = (use & (VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT)) != 0;
    if (shape.type == VK_IMAGE_TYPE_3D && !isDescriptor)
        usage.imageFlags |= VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT;
    else if (shape.type == VK_IMAGE_TYPE_3D && view.type != VK_IMAGE_VIEW_TYPE_3D)
        usage.imageFlags |= VK_IMAGE_CREATE_2D_VIEW_COMPATIBLE_BIT_EXT;
}

void noteViews(const Frame& frame, const Action& action, ListedArrays& listed,
               std::vector<ResourceUsage>& usages) {
    if (const auto* pass = std::get_if<BeginPass>(&action))
        for (const ImageView& input : pass->inputs)
            noteView(frame, input, VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT, usages);
    const ShaderInputs* inputs = shaderInputsOf(action);
    if (inputs == nullptr)
        return;
    for (const DescriptorBinding& binding : inputs->descriptors) {
        if (binding.elements.size() >= longDescriptorArray &&
            !listed.emplace(binding.elements.identity(), binding.type).second)
            continue;
        for (const Descriptor& element : binding.elements) {
            noteView(frame, element.image, imageUsageOf(binding.type), usages);
            if (element.buffer.buffer)
                usages[element.buffer.buffer.index].texelUsage |= texelUsageOf(binding.type);
        }
    }
}

} // namespace

VkImageUsageFlags imageUsageOf(VkDescriptorType type) {
    switch (type) {
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE: return VK_IMAGE_USAGE_SAMPLED_BIT;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE: return VK_IMAGE_USAGE_STORAGE_BIT;
    case VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT: return VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    default: return 0;
    }
}

VkImageUsageFlags attachmentUsageOf(VkFormat format) {
    return aspectsOf(format) == VK_IMAGE_ASPECT_COLOR_BIT ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                                          : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
}

std::vector<ResourceUsage> usageOfResources(const Frame& frame) {
    std::vector<ResourceUsage> usages(frame.resources.size());
    ListedArrays accessed;
    ListedArrays viewed;
    for (size_t command = 0; command < frame.commands.size(); ++command) {
        for (const Access& access : newAccessesOf(frame, command, accessed)) {
            usages[access.resource.index].isUsed = true;
            usages[access.resource.index].isWritten |= access.writes;
            if (access.isAttachment && access.view)
                noteView(frame, *access.view, attachmentUsageOf(spelledOut(frame, *access.view).format),
                         usages);
        }
        noteViews(frame, frame.commands[command].action, viewed, usages);
    }
    return usages;
}

} // namespace reticle
