// Resolves the handles in descriptor sets to the frame's resources.
#include "capture/layer/flatten/work.h"

namespace reticle::layer {
namespace {

VkDescriptorType typeInFrame(VkDescriptorType type) {
    if (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC || type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK)
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : type;
}

// An element that was never written, or whose object is gone, comes out empty. A shader may not use one.
class BindingResolver {
public:
    BindingResolver(Playback& playback, const BoundSet& bound, const SetLayoutBinding& layout,
                    const BindingUse& use)
        : playback_(playback), device_(playback.device), bound_(bound), layout_(layout), use_(use),
          type_(typeInFrame(layout.type)) {}

    std::vector<Descriptor> resolve(const DescriptorSetObject::Contents& contents) {
        if (layout_.type == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK) {
            Bytes bytes = contents.inlineBlock;
            bytes.resize(layout_.count);
            return {{.buffer = {playback_.resources.addConstants(use_.name, std::move(bytes))}}};
        }
        const size_t written = std::max({contents.slots.size(), layout_.immutableSamplers.size(), size_t{1}});
        std::vector<Descriptor> elements(std::min<size_t>(written, std::max(use_.count, 1U)));
        for (size_t i = 0; i < elements.size(); ++i) {
            try {
                elements[i] =
                    resolveElement(i < contents.slots.size() ? contents.slots[i] : DescriptorSlot{}, i);
            } catch (const Error& error) {
                playback_.unsupported(
                    fmt::format("a descriptor of '{}' is left empty: {}", use_.name, error.what()));
            }
        }
        return elements;
    }

    bool mayWrite() const {
        return type_ == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
               type_ == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER ||
               (type_ == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER && use_.isStoredTo);
    }

private:
    template <class Handle, class Object>
    static std::shared_ptr<Object> live(const ObjectTable<Handle, Object>& table, Handle handle,
                                        const DescriptorSlot& slot) {
        std::shared_ptr<Object> object = handle != VK_NULL_HANDLE ? table.find(handle) : nullptr;
        return object && object->id <= slot.writtenAt ? object : nullptr;
    }

    Descriptor resolveElement(const DescriptorSlot& slot, size_t index) {
        const Usage usage = mayWrite() ? Usage::Write : Usage::Read;
        CapturedResources& resources = playback_.resources;
        Descriptor descriptor;
        if (type_ == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER || type_ == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) {
            const size_t dynamic = layout_.firstDynamicOffset + index;
            const uint64_t shift = layout_.isDynamic() && dynamic < bound_.dynamicOffsets.size()
                                       ? bound_.dynamicOffsets[dynamic]
                                       : 0;
            if (const auto buffer = live(device_.buffers, slot.buffer.buffer, slot);
                buffer && buffer->isBacked())
                descriptor.buffer =
                    resources.use(buffer, slot.buffer.offset + shift, slot.buffer.range, usage);
        } else if (type_ == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
                   type_ == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
            if (const auto view = live(device_.bufferViews, slot.texels, slot);
                view && view->buffer->isBacked()) {
                const VkFormat format = formatInfo(view->range.format).format;
                descriptor.buffer = resources.use(view->buffer, view->range.offset, view->range.size, usage);
                descriptor.buffer.format = format;
            }
        } else {
            if (type_ != VK_DESCRIPTOR_TYPE_SAMPLER)
                if (const auto view = live(device_.imageViews, slot.image.imageView, slot);
                    view && view->image->isBacked())
                    descriptor.image = resources.use(*view, usage);
            if (type_ <= VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
                addSampler(slot, index, descriptor);
        }
        return descriptor;
    }

    void addSampler(const DescriptorSlot& slot, size_t index, Descriptor& descriptor) {
        const std::shared_ptr<const SamplerObject> object =
            index < layout_.immutableSamplers.size() ? layout_.immutableSamplers[index]
                                                     : live(device_.samplers, slot.image.sampler, slot);
        if (!object)
            return;
        descriptor.sampler = object->sampler;
        if (object->unsupported != nullptr)
            playback_.unsupported(
                fmt::format("{} has {}, which the replay lacks", object->name(), object->unsupported));
        const bool mayBeCube = type_ == VK_DESCRIPTOR_TYPE_SAMPLER ||
                               descriptor.image.type == VK_IMAGE_VIEW_TYPE_CUBE ||
                               descriptor.image.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
        if (object->isNonSeamless && mayBeCube)
            playback_.unsupported(
                fmt::format("{} does not filter across a cube's seams, and the replay does", object->name()));
    }

    Playback& playback_;
    const Device& device_;
    const BoundSet& bound_;
    const SetLayoutBinding& layout_;
    const BindingUse& use_;
    VkDescriptorType type_;
};

std::optional<DescriptorBinding> resolveBinding(Playback& playback, const BoundSet& bound, uint32_t setNumber,
                                                uint32_t number, const BindingUse& use) {
    const size_t index = bound.set ? bound.set->layout->indexFrom(number) : 0;
    if (!bound.set || index == bound.set->contents.size() ||
        bound.set->layout->bindings[index].number != number)
        return std::nullopt;
    DescriptorSetObject& set = *bound.set;
    const SetLayoutBinding& layout = set.layout->bindings[index];
    if (descriptorInfoBytes(layout.type) == 0)
        fail("unsupported", "descriptors of type {} are not supported", static_cast<uint32_t>(layout.type));
    DescriptorBinding binding{setNumber, number, typeInFrame(layout.type), {}, use.name};
    BindingResolver resolver(playback, bound, layout, use);
    const std::scoped_lock lock(set.mutex);
    // Each write to a buffer must be seen, for the buffers that alias it.
    const bool writesBuffers = resolver.mayWrite() && layout.type != VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    if (layout.count == 1 || bound.isPushed || layout.isDynamic() || writesBuffers) {
        binding.elements = resolver.resolve(set.contents[index]);
        return binding;
    }
    auto& known = playback.resolvedArrays[{set.id, number, use.count, resolver.mayWrite()}];
    if (known.empty())
        known = resolver.resolve(set.contents[index]);
    binding.elements = known;
    return binding;
}

} // namespace

ShaderInputs resolveInputs(Playback& playback, BindPoint& point) {
    const ShaderUse& use = playback.pipelines.useOf(point.pipeline);
    ShaderInputs inputs;
    for (const auto& [place, declared] : use.bindings) {
        const auto [set, number] = place;
        std::optional<DescriptorBinding> binding =
            resolveBinding(playback, point.setFor(set), set, number, declared);
        if (!binding)
            fail("unsupported", "{} uses '{}' at set {}, binding {}, where nothing is bound",
                 point.pipeline->name(), declared.name, set, number);
        const auto& elements = binding->elements;
        for (uint32_t i = 0; binding->type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT && i < elements.size(); ++i)
            if (elements[i].image.image)
                playback.passes.requireInput(declared.inputAttachment.value_or(0) + i, elements[i].image);
        inputs.descriptors.push_back(std::move(*binding));
    }
    if (use.usesPushConstants) {
        inputs.pushConstants = point.constants;
        inputs.pushConstants.resize(point.pipeline->layout.pushConstantBytes);
    }
    if (use.usesAddresses)
        playback.resources.useAddressable(use.storesToAddresses ? Usage::Write : Usage::Read);
    return inputs;
}

} // namespace reticle::layer
