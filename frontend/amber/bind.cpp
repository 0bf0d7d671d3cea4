#include "frontend/amber/bind.h"

#include <bit>

namespace reticle::amber {
namespace {

Descriptor bindImage(const Script& script, VkDescriptorType type, const BoundElement& element,
                     Storage& storage) {
    const ScriptBuffer& buffer = script[element.buffer];
    if (element.level >= buffer.shape.levels)
        fail("bad-input", "'{}' has no mip level {}", buffer.name, element.level);
    const bool isStorage = type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    return {.image = {.image = storage.image(element.buffer, isStorage ? Use::Write : Use::Read),
                      .type = static_cast<VkImageViewType>(buffer.shape.type),
                      .baseLevel = element.level,
                      .levels = isStorage ? 1 : VK_REMAINING_MIP_LEVELS},
            .sampler = element.sampler};
}

Descriptor bindBuffer(const Script& script, VkDescriptorType type, const BoundElement& element,
                      Storage& storage) {
    const bool isTexel =
        type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    const bool isStorage =
        type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    const ResourceId resource = storage.buffer(element.buffer, isStorage ? Use::Write : Use::Read);
    const uint64_t size = storage.size(element.buffer);
    if (element.offset >= size)
        fail("bad-input", "'{}' is bound from byte {}, but has only {}", script[element.buffer].name,
             element.offset, size);
    return {.buffer = {resource, element.offset, std::min(element.range, size - element.offset),
                       isTexel ? script[element.buffer].type.format : VK_FORMAT_UNDEFINED}};
}

Descriptor bindElement(const Script& script, VkDescriptorType type, const BoundElement& element,
                       Storage& storage) {
    switch (type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER: return {.sampler = element.sampler};
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE: return bindImage(script, type, element, storage);
    default: return bindBuffer(script, type, element, storage);
    }
}

ImageView viewOfTarget(const Script& script, const Target& target, bool isDepthStencil, Storage& storage) {
    const ScriptBuffer& buffer = script[target.buffer];
    const FormatInfo& format = formatInfo(buffer.type.format);
    if (buffer.shape.type != VK_IMAGE_TYPE_2D || (format.hasDepth || format.hasStencil) != isDepthStencil)
        fail("bad-input", "'{}' cannot be a {} target", buffer.name,
             isDepthStencil ? "depth or stencil" : "colour");
    return {.image = storage.image(target.buffer, Use::Write), .baseLevel = target.level, .levels = 1};
}

Texel clearColor(const ClearValues& values, const FormatInfo& format) {
    Texel texel{};
    for (size_t channel = 0; channel < texel.size(); ++channel) {
        const float value = values.color[channel];
        if (format.isInteger())
            storeScalar({Scalar::Kind::Signed, 4}, value, reinterpret_cast<std::byte*>(&texel[channel]));
        else
            texel[channel] = std::bit_cast<uint32_t>(value / values.colorUnit);
    }
    return texel;
}

VkIndexType indexTypeOf(const ScriptBuffer& buffer) {
    const Scalar& scalar = buffer.type.scalars.front();
    if (scalar.kind == Scalar::Kind::Float || scalar.bytes > 4)
        fail("bad-input", "the indices in '{}' must be integers of 8, 16 or 32 bits", buffer.name);
    if (scalar.bytes == 1)
        return VK_INDEX_TYPE_UINT8_EXT;
    return scalar.bytes == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32;
}

} // namespace

ShaderInputs bindInputs(const Script& script, const ScriptPipeline& pipeline, const BindingNames& names,
                        Storage& storage) {
    ShaderInputs inputs;
    if (pipeline.pushConstants)
        inputs.pushConstants = storage.knownContents(pipeline.pushConstants);
    for (const auto& [place, binding] : pipeline.bindings) {
        DescriptorBinding& bound =
            inputs.descriptors.emplace_back(DescriptorBinding{place.first, place.second, binding.type});
        if (names.contains(place))
            bound.name = names.at(place);
        for (const BoundElement& element : binding.elements)
            bound.elements.push_back(bindElement(script, binding.type, element, storage));
    }
    return inputs;
}

BeginPass bindTargets(const Script& script, const Framebuffer& framebuffer,
                      const std::optional<ClearValues>& clear, Storage& storage) {
    const VkAttachmentLoadOp load = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
    const ClearValues values = clear.value_or(ClearValues{});
    BeginPass pass{.area = {.extent = framebuffer.size}};
    auto resolve = framebuffer.resolves.begin();
    for (const auto& [location, target] : framebuffer.colors) {
        const ScriptBuffer& buffer = script[target.buffer];
        pass.colors.resize(location + 1);
        pass.colors[location] = {viewOfTarget(script, target, false, storage), load,
                                 clearColor(values, formatInfo(buffer.type.format))};
        if (buffer.shape.samples > 1 && resolve != framebuffer.resolves.end())
            pass.colors[location].resolve = viewOfTarget(script, *resolve++, false, storage);
    }
    if (resolve != framebuffer.resolves.end())
        fail("bad-input", "no multisampled target is left to resolve to '{}'", script[resolve->buffer].name);
    if (const Target& target = framebuffer.depthStencil; target.buffer) {
        const bool hasDepth = formatInfo(script[target.buffer].type.format).hasDepth;
        const Texel texel = hasDepth ? Texel{std::bit_cast<uint32_t>(values.depth), values.stencil}
                                     : Texel{values.stencil, values.stencil};
        pass.depthStencil = {viewOfTarget(script, target, true, storage), load, texel};
        pass.stencilLoad = load;
    }
    return pass;
}

VertexInputState bindArrays(const Script& script, const RunArrays& arrays, Storage& storage, Draw& draw) {
    const ScriptPipeline& pipeline = script[arrays.pipeline];
    VertexInputState input = pipeline.state.vertexInput;
    input.topology = arrays.topology;
    std::optional<uint64_t> available;
    for (const auto& [location, data] : pipeline.vertices) {
        const ScriptBuffer& buffer = script[data.buffer];
        const DataType type = data.format == VK_FORMAT_UNDEFINED ? buffer.type : texelType(data.format);
        if (type.format == VK_FORMAT_UNDEFINED)
            fail("bad-input", "the elements of '{}' cannot be vertex attributes; give a FORMAT", buffer.name);
        const auto binding = static_cast<uint32_t>(input.bindings.size());
        const uint32_t stride = data.stride != 0 ? data.stride : type.stride;
        input.bindings.push_back({binding, stride, data.rate});
        input.attributes.push_back({location, binding, type.format, data.offset});
        draw.vertexBuffers.push_back({storage.buffer(data.buffer, Use::Read)});
        if (!available && data.rate == VK_VERTEX_INPUT_RATE_VERTEX)
            available = buffer.size() / stride;
    }

    draw.instances = arrays.instances;
    draw.firstInstance = arrays.firstInstance;
    if (arrays.indexed) {
        if (!pipeline.indices)
            fail("bad-input", "an indexed draw needs indices");
        const ScriptBuffer& indices = script[pipeline.indices];
        draw.indices = {storage.buffer(pipeline.indices, Use::Read)};
        draw.indexType = indexTypeOf(indices);
        // Amber adds the start to each index, and always begins with the first index.
        draw.vertexOffset = static_cast<int32_t>(arrays.first);
        available = indices.size() / indices.type.scalars.front().bytes;
        if (arrays.count > available)
            fail("bad-input", "the draw needs {} indices, but '{}' has {}", *arrays.count, indices.name,
                 *available);
    } else {
        draw.first = arrays.first;
    }
    if (!arrays.count && available.value_or(0) <= arrays.first)
        fail("bad-input", "the draw needs a COUNT, since no data follows its start");
    draw.count = arrays.count ? *arrays.count : *available - arrays.first;
    return input;
}

std::vector<float> rectangleVertices(const RunRectangle& rectangle, VkExtent2D framebufferSize) {
    auto [left, top, width, height] = rectangle.bounds;
    if (rectangle.inPixels) {
        left = left / framebufferSize.width * 2 - 1;
        top = top / framebufferSize.height * 2 - 1;
        width = width / framebufferSize.width * 2;
        height = height / framebufferSize.height * 2;
    }
    if (!rectangle.cells)
        return {left, top + height, left, top, left + width, top + height, left + width, top};

    const auto [columns, rows] = *rectangle.cells;
    std::vector<float> vertices;
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t column = 0; column < columns; ++column) {
            for (const auto& [right, down] : {std::pair{1, 1}, {0, 1}, {0, 0}, {1, 1}, {0, 0}, {1, 0}}) {
                vertices.push_back(left + width / columns * (column + right));
                vertices.push_back(top + height / rows * (row + down));
            }
        }
    }
    return vertices;
}

} // namespace reticle::amber
