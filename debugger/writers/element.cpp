#include "debugger/writers/element.h"

#include "interpreter/ops/table.h"

namespace reticle {

TexelAddress texelAddressOf(const Frame& frame, const StoredElement& element) {
    const ImageShape& shape = frame[element.resource].image.value();
    const FormatInfo& format = formatInfo(shape.format);
    uint32_t level = 0;
    while (level + 1 < shape.levels && levelLayout(shape, level + 1).offset <= element.offset)
        ++level;
    const LevelLayout layout = levelLayout(shape, level);
    const uint64_t inLevel = element.offset - layout.offset;
    const uint64_t inRow = inLevel % layout.rowPitch / format.blockBytes;
    return {.x = static_cast<uint32_t>(inRow / shape.samples * format.blockWidth),
            .y = static_cast<uint32_t>(inLevel % layout.slicePitch / layout.rowPitch * format.blockHeight),
            .slice = static_cast<uint32_t>(inLevel / layout.slicePitch),
            .level = level,
            .sample = static_cast<uint32_t>(inRow % shape.samples)};
}

std::optional<StoredElement> elementOfTexel(const Frame& frame, ResourceId image, const TexelAddress& texel) {
    const ImageShape& shape = frame[image].image.value();
    if (texel.level >= shape.levels || texel.sample >= shape.samples)
        return std::nullopt;
    const FormatInfo& format = formatInfo(shape.format);
    const LevelLayout layout = levelLayout(shape, texel.level);
    if (texel.x >= layout.width || texel.y >= layout.height || texel.slice >= layout.depth * shape.layers)
        return std::nullopt;
    const uint64_t column = uint64_t{texel.x / format.blockWidth} * shape.samples + texel.sample;
    return StoredElement{image,
                         layout.offset + texel.slice * layout.slicePitch +
                             texel.y / format.blockHeight * layout.rowPitch + column * format.blockBytes,
                         format.blockBytes};
}

BoundResources::BoundResources(const Frame& frame, const ShaderInputs& inputs, const ShaderInterface& shader,
                               const Bindings& bindings) {
    const auto add = [&](const Descriptor& given, const BoundDescriptor& bound) {
        const ResourceId id = given.image.image ? given.image.image : given.buffer.buffer;
        const std::byte* const bytes = bound.buffer.empty() ? bound.texture.bytes : bound.buffer.data();
        if (id && bytes != nullptr)
            extents_[id] = {bytes - (given.image.image ? 0 : given.buffer.offset), frame[id].size};
    };
    for (const DescriptorUse& use : shader.descriptors)
        for (const DescriptorBinding& binding : inputs.descriptors)
            if (binding.set == use.set && binding.binding == use.binding)
                for (size_t index = 0; index < std::min<size_t>(use.count, binding.elements.size()); ++index)
                    add(binding.elements[index], bindings.descriptors[use.first + index]);
    size_t addressed = 0;
    for (uint32_t index = 0; index < frame.resources.size(); ++index)
        if (frame.resources[index].deviceAddress != 0)
            extents_[{index}] = {bindings.addressed.at(addressed++).bytes.data(),
                                 frame.resources[index].size};
}

const std::byte* BoundResources::bytesOf(const StoredElement& element) const {
    const auto found = extents_.find(element.resource);
    return found == extents_.end() ? nullptr : found->second.start + element.offset;
}

std::optional<StoredElement> BoundResources::elementAt(const std::byte* bytes, uint64_t size) const {
    for (const auto& [id, extent] : extents_)
        if (const uint64_t offset =
                reinterpret_cast<uintptr_t>(bytes) - reinterpret_cast<uintptr_t>(extent.start);
            offset < extent.size)
            return StoredElement{id, offset, size};
    return std::nullopt;
}

std::span<std::byte> bytesReachedBy(const Op& op, const Lanes& lanes, uint32_t lane) {
    const Operation& operation = op.operation;
    if (operation.opcode == Opcode::ReadTexel || operation.opcode == Opcode::WriteTexel)
        return texelAt(op, lanes, lane);
    if (operation.space == Space::Texel) {
        const std::span<std::byte> texel = texelAt(op, lanes, lane);
        return texel.size() < operation.bytes ? std::span<std::byte>() : texel.first(operation.bytes);
    }
    const uint32_t first = lanes.operand(op, 0)[lane];
    const uint64_t second = lanes.operand(op, 1)[lane];
    const uint64_t offset = operation.space == Space::Address ? first | second << 32 : second;
    return memoryAt(*lanes.bindings, lanes.shared, operation.space, first,
                    offset + (operation.opcode == Opcode::Atomic ? 0 : operation.immediate), operation.bytes);
}

} // namespace reticle
