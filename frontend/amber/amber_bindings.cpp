// AmberScript's BIND.
#include "frontend/amber/amber_reader.h"

namespace reticle::amber {
namespace {

uint32_t readBaseLevel(AmberReader& reader, BufferRef buffer) {
    return reader.words.whole("a mip level", 0, reader.script[buffer].shape.levels - 1);
}

// A dynamic offset is folded into the descriptor.
VkDescriptorType readDescriptorType(Words& words) {
    static const EnumNames<VkDescriptorType> names{
        "buffer type",
        {"sampler", "combined_image_sampler", "sampled_image", "storage_image", "uniform_texel_buffer",
         "storage_texel_buffer", "uniform", "storage", "uniform_dynamic", "storage_dynamic"}};
    if (words.peek() == "sampler")
        words.fail("a buffer cannot be bound as a sampler");
    const VkDescriptorType type = words.choice(names);
    if (type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC)
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : type;
}

// Reads the rest of the statement: where the binding goes, and its elements' settings.
void readPlace(AmberReader& reader, ScriptPipeline& pipeline, Binding binding) {
    Words& words = reader.words;
    if (words.peek() == "KERNEL")
        words.refuse("OpenCL");
    words.expect("DESCRIPTOR_SET");
    const uint32_t set = words.whole("a descriptor set", 0, 31);
    words.expect("BINDING");
    const uint32_t number = words.whole("a binding");
    while (!words.atEnd() && binding.type != VK_DESCRIPTOR_TYPE_SAMPLER) {
        if (words.accept("OFFSET") || words.accept("DESCRIPTOR_OFFSET")) {
            for (BoundElement& element : binding.elements)
                element.offset += words.whole("an offset for each buffer");
        } else if (words.accept("DESCRIPTOR_RANGE")) {
            for (BoundElement& element : binding.elements)
                element.range =
                    words.accept("-1") ? VK_WHOLE_SIZE : words.whole("a range for each buffer", 1);
        } else if (words.accept("BASE_MIP_LEVEL")) {
            const uint32_t level = readBaseLevel(reader, binding.elements.front().buffer);
            for (BoundElement& element : binding.elements)
                element.level = level;
        } else {
            words.failExpecting("OFFSET, DESCRIPTOR_OFFSET, DESCRIPTOR_RANGE or BASE_MIP_LEVEL");
        }
    }
    binding.line = words.line();
    pipeline.bindings[{set, number}] = std::move(binding);
}

void bindSamplers(AmberReader& reader, ScriptPipeline& pipeline, bool isArray) {
    Binding binding{.type = VK_DESCRIPTOR_TYPE_SAMPLER};
    do
        binding.elements.push_back({.sampler = reader.samplers.read(reader.words)});
    while (isArray && reader.words.peek() != "DESCRIPTOR_SET");
    readPlace(reader, pipeline, std::move(binding));
}

bool bindWithoutDescriptor(AmberReader& reader, ScriptPipeline& pipeline, BufferRef buffer) {
    Words& words = reader.words;
    if (words.accept("color")) {
        words.expect("LOCATION");
        const uint32_t location = words.whole("a location", 0, 31);
        pipeline.framebuffer.colors[location] = {
            buffer, words.accept("BASE_MIP_LEVEL") ? readBaseLevel(reader, buffer) : 0};
    } else if (words.accept("depth_stencil")) {
        pipeline.framebuffer.depthStencil = {buffer};
    } else if (words.accept("resolve")) {
        pipeline.framebuffer.resolves.push_back({buffer});
    } else if (words.accept("push_constant")) {
        pipeline.pushConstants = buffer;
    } else {
        return false;
    }
    return true;
}

void bindBuffers(AmberReader& reader, ScriptPipeline& pipeline, bool isArray) {
    Words& words = reader.words;
    Binding binding;
    do
        binding.elements.push_back({reader.buffers.read(words)});
    while (isArray && words.peek() != "AS");
    if (words.peek() == "KERNEL")
        words.refuse("OpenCL");
    words.expect("AS");
    if (!isArray && bindWithoutDescriptor(reader, pipeline, binding.elements.front().buffer))
        return;

    binding.type = readDescriptorType(words);
    std::optional<Sampler> sampler;
    if (binding.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER) {
        words.expect("SAMPLER");
        sampler = reader.samplers.read(words);
    }
    for (BoundElement& element : binding.elements) {
        element.sampler = sampler;
        if (binding.type != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER &&
            binding.type != VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
            packAsTexels(reader.script, element.buffer, words.line());
    }
    readPlace(reader, pipeline, std::move(binding));
}

} // namespace

void readBind(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    const std::string_view kind = words.peek();
    if (words.accept("BUFFER") || words.accept("BUFFER_ARRAY"))
        bindBuffers(reader, pipeline, kind == "BUFFER_ARRAY");
    else if (words.accept("SAMPLER") || words.accept("SAMPLER_ARRAY"))
        bindSamplers(reader, pipeline, kind == "SAMPLER_ARRAY");
    else if (kind == "ACCELERATION_STRUCTURE")
        words.refuse("ray tracing");
    else
        words.failExpecting("BUFFER, BUFFER_ARRAY, SAMPLER or SAMPLER_ARRAY");
}

} // namespace reticle::amber
