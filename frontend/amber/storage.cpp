#include "frontend/amber/storage.h"

#include "frame/extents.h"

#include <bit>

namespace reticle::amber {
namespace {

ImageShape shapeAsImage(const ScriptBuffer& buffer) {
    ImageShape shape = buffer.shape;
    shape.format = buffer.type.format;
    if (shape.width == 0 && buffer.elements == 0)
        fail("bad-input", "'{}' has no size: declare it with IMAGE, or bind it as a pipeline's target",
             buffer.name);
    if (shape.width == 0)
        shape.width = std::min<uint64_t>(buffer.elements, UINT32_MAX);
    if (shape.width > mostImageSide)
        fail("bad-input", "'{}' would be {} texels wide; the most is {}", buffer.name, shape.width,
             mostImageSide);
    if (shape.levels >
        static_cast<uint32_t>(std::bit_width(std::max({shape.width, shape.height, shape.depth}))))
        fail("bad-input", "'{}' is too small for {} mip levels", buffer.name, shape.levels);
    return shape;
}

} // namespace

Storage::Storage(const Script& script, Frame& frame, Budget& budget)
    : script_(script), frame_(frame), budget_(budget) {
    for (const ScriptBuffer& buffer : script.buffers) {
        budget_.spend(buffer.data.size(), buffer.line);
        slots_.push_back({buffer.size(), buffer.size(), buffer.data});
    }
    for (const Step& step : script.steps) {
        if (const auto* write = std::get_if<WriteStep>(&step.action)) {
            uint64_t& finalSize = slots_[write->buffer.index].finalSize;
            finalSize = std::max(finalSize, write->offset + write->bytes.size());
        }
    }
}

ResourceId Storage::create(BufferRef ref, Form form) {
    const ScriptBuffer& buffer = script_[ref];
    const Slot& slot = slots_[ref.index];
    Resource resource{.label = buffer.name, .size = slot.finalSize};
    if (slot.resources[1 - form])
        resource.label += form == Image ? ".image" : ".buffer";
    if (form == Image) {
        resource.image = shapeAsImage(buffer);
        resource.size = byteSize(*resource.image);
    }
    if (resource.size == 0)
        fail("bad-input", "'{}' is empty", buffer.name);
    if (resource.size > mostBufferBytes)
        fail("bad-input", "'{}' would take more than {} GiB", buffer.name, mostBufferBytes >> 30);
    const uint32_t samples = form == Image ? buffer.shape.samples : 1;
    if (slot.finalSize > resource.size / samples)
        fail("bad-input", "'{}' holds {} bytes, which is more than its texels take", buffer.name,
             slot.finalSize);

    // Every sample of a texel starts with the texel's value.
    const std::span<const std::byte> given =
        std::span(slot.contents).first(std::min(slot.contents.size(), slot.finalSize));
    const size_t run = samples == 1 ? given.size() : buffer.type.stride;
    budget_.spend(given.size() * samples);
    Bytes contents;
    for (size_t start = 0; start < given.size() && start + run <= given.size(); start += run)
        for (uint32_t sample = 0; sample < samples; ++sample)
            contents.insert(contents.end(), given.data() + start, given.data() + start + run);
    resource.contents = Blob(std::move(contents));
    return frame_.add(std::move(resource));
}

ResourceId Storage::resource(BufferRef ref, Form form, Use use) {
    Slot& slot = slots_[ref.index];
    if (!slot.resources[form])
        slot.resources[form] = create(ref, form);
    if (!slot.formsAgree && slot.writtenLast != form) {
        commands_.push_back({transfer(slot.resources[1 - form], slot.resources[form]), script_[ref].name});
        slot.formsAgree = true;
    }
    if (use == Use::Write) {
        slot.writtenLast = form;
        slot.formsAgree = false;
    }
    return slot.resources[form];
}

Storage::Form Storage::latestForm(BufferRef ref) const {
    const Slot& slot = slots_[ref.index];
    const bool isImage = slot.resources[Image] || (!slot.resources[Buffer] && script_[ref].shape.width != 0);
    return slot.writtenLast.value_or(isImage ? Image : Buffer);
}

ResourceId Storage::latest(BufferRef ref) {
    return resource(ref, latestForm(ref), Use::Read);
}

Bytes Storage::knownContents(BufferRef ref) const {
    const Slot& slot = slots_[ref.index];
    if (slot.writtenLast)
        fail("unsupported", "'{}' cannot give push constants after a command has written it",
             script_[ref].name);
    budget_.spend(slot.size);
    Bytes contents = slot.contents;
    contents.resize((slot.size + 3) / 4 * 4);
    return contents;
}

void Storage::write(const WriteStep& write) {
    Slot& slot = slots_[write.buffer.index];
    slot.size = std::max(slot.size, write.offset + write.bytes.size());
    const uint64_t known = std::max(slot.contents.size(), write.offset + write.bytes.size());
    budget_.spend(known - slot.contents.size());
    slot.contents.resize(known);
    std::ranges::copy(write.bytes.bytes(), slot.contents.data() + write.offset);
    if (slot.resources[Buffer])
        commands_.push_back({WriteBuffer{buffer(write.buffer, Use::Write), write.offset, write.bytes},
                             script_[write.buffer].name});
}

void Storage::copy(const CopyStep& copy) {
    const Form form = latestForm(copy.from);
    const ResourceId from = resource(copy.from, form, Use::Read);
    // All that it held is replaced.
    slots_[copy.to.index].formsAgree = true;
    const ResourceId to = resource(copy.to, form, Use::Write);
    commands_.push_back(
        {transfer(from, to), fmt::format("{} to {}", script_[copy.from].name, script_[copy.to].name)});
}

Action Storage::transfer(ResourceId from, ResourceId to) const {
    const Resource& source = frame_[from];
    const Resource& destination = frame_[to];
    if (!source.image && !destination.image)
        return CopyBuffer{from, to, {{.size = std::min(source.size, destination.size)}}};

    const ImageShape& shape = source.image ? *source.image : *destination.image;
    const VkImageSubresourceLayers base{.aspectMask = aspectsOf(shape.format), .layerCount = 1};
    const VkExtent3D extent{shape.width, shape.height, shape.depth};
    if (source.image && destination.image)
        return CopyImage{from, to, {{.srcSubresource = base, .dstSubresource = base, .extent = extent}}};
    if (shape.samples > 1 || !std::has_single_bit(base.aspectMask))
        fail("unsupported", "'{}' has several samples or aspects, so it cannot be a buffer too",
             source.label);
    return CopyBufferImage{from, to, {{.imageSubresource = base, .imageExtent = extent}}};
}

} // namespace reticle::amber
