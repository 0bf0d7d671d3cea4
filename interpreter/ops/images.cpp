// Sampling, and reads and writes of single texels.
#include "interpreter/ops/table.h"
#include "interpreter/texture/sampling.h"

namespace reticle {
namespace {

const BoundDescriptor& descriptorAt(const Lanes& lanes, uint32_t index) {
    static const BoundDescriptor unbound;
    return index < lanes.bindings->descriptors.size() ? lanes.bindings->descriptors[index] : unbound;
}

SampleOperands sampleOperandsOf(const Op& op, const Lanes& lanes) {
    std::array<const uint32_t*, SampleRowCount> rows{};
    size_t next = 2;
    forEachLane(op.operation.immediate, [&](uint32_t row) { rows[row] = lanes.operand(op, next++); });
    const auto three = [&](SampleRow first) {
        return std::array{rows[first], rows[first + 1], rows[first + 2]};
    };
    return {.coordinate = three(SampleCoordinate),
            .layer = rows[SampleLayer],
            .reference = rows[SampleReference],
            .lod = rows[SampleLod],
            .dx = three(SampleDx),
            .dy = three(SampleDy),
            .bias = rows[SampleBias],
            .minLod = rows[SampleMinLod],
            .offset = three(SampleOffset),
            .gatherComponent = rows[SampleGatherComponent]};
}

// Lanes may name different descriptors. Those that agree are filtered together.
template <auto filter>
void filterTexture(const Op& op, Lanes& lanes) {
    const SampleOperands operands = sampleOperandsOf(op, lanes);
    const TexelRows result{lanes.result(op, 0), lanes.result(op, 1), lanes.result(op, 2),
                           lanes.result(op, 3)};
    const uint32_t* const textures = lanes.operand(op, 0);
    const uint32_t* const samplers = lanes.operand(op, 1);
    for (LaneMask rest = lanes.active; rest != 0;) {
        const uint32_t texture = textures[std::countr_zero(rest)];
        const uint32_t sampler = samplers[std::countr_zero(rest)];
        LaneMask alike = 0;
        forEachLane(rest, [&](uint32_t lane) {
            alike |= textures[lane] == texture && samplers[lane] == sampler ? laneBit(lane) : 0;
        });
        filter(descriptorAt(lanes, texture).texture, descriptorAt(lanes, sampler).sampler, operands, alike,
               result);
        rest &= ~alike;
    }
}

const Texture& textureIn(const Op& op, const Lanes& lanes, uint32_t lane) {
    return descriptorAt(lanes, lanes.operand(op, 0)[lane]).texture;
}

TexelPlace texelPlaceIn(const Op& op, const Lanes& lanes, uint32_t lane) {
    const auto at = [&](size_t operand) { return static_cast<int32_t>(lanes.operand(op, operand)[lane]); };
    return {.x = at(1), .y = at(2), .z = at(3), .layer = at(4), .level = at(5), .sample = at(6)};
}

void readTexel(const Op& op, Lanes& lanes) {
    forEachLane(lanes.active, [&](uint32_t lane) {
        const Texel texel = fetchTexel(textureIn(op, lanes, lane), texelPlaceIn(op, lanes, lane));
        for (size_t channel = 0; channel < texel.size(); ++channel)
            lanes.result(op, channel)[lane] = texel[channel];
    });
}

void writeTexel(const Op& op, Lanes& lanes) {
    forEachLane(lanes.writers(), [&](uint32_t lane) {
        const std::span<std::byte> bytes = texelAt(op, lanes, lane);
        if (bytes.empty())
            return;
        Texel texel{};
        for (size_t channel = 0; channel < texel.size(); ++channel)
            texel[channel] = lanes.operand(op, texelOperands + channel)[lane];
        if (lanes.bindings->listener != nullptr)
            lanes.bindings->listener->willWrite(bytes);
        encodeTexel(*textureIn(op, lanes, lane).format, texel, bytes.data());
    });
}

void queryImage(const Op& op, Lanes& lanes) {
    forEachLane(lanes.active, [&](uint32_t lane) {
        const Texture& texture = textureIn(op, lanes, lane);
        const uint32_t level = lanes.operand(op, 1)[lane];
        std::array<uint32_t, ImageFactCount> facts{};
        if (texture.format != nullptr && level < texture.levels.size()) {
            const LevelLayout& layout = texture.levels[level];
            facts = {layout.width,
                     layout.height,
                     layout.depth,
                     texture.layers,
                     static_cast<uint32_t>(texture.levels.size()),
                     texture.samples};
        }
        for (size_t fact = 0; fact < facts.size(); ++fact)
            lanes.result(op, fact)[lane] = facts[fact];
    });
}

} // namespace

std::span<std::byte> texelAt(const Op& op, const Lanes& lanes, uint32_t lane) {
    return texelBytes(textureIn(op, lanes, lane), texelPlaceIn(op, lanes, lane));
}

void addImages(KernelTable& table) {
    table.add({
        {Opcode::Sample, "sample", inEveryDomain(filterTexture<sampleTexture>)},
        {Opcode::Gather, "gather", inEveryDomain(filterTexture<gatherTexture>)},
        {Opcode::QueryLod, "query-lod", inEveryDomain(filterTexture<queryTextureLod>)},
        {Opcode::ReadTexel, "read-texel", inEveryDomain(readTexel)},
        {Opcode::WriteTexel, "write-texel", inEveryDomain(writeTexel)},
        {Opcode::QueryImage, "query-image", inEveryDomain(queryImage)},
    });
}

} // namespace reticle
