// Sampling, and reads and writes of single texels.
#include "interpreter/ops/lanewise.h"
#include "interpreter/texture/wide/wide_lookup.h"

namespace reticle {
namespace {

const BoundDescriptor& descriptorAt(const Lanes& lanes, uint32_t index) {
    static const BoundDescriptor unbound;
    return index < lanes.bindings->descriptors.size() ? lanes.bindings->descriptors[index] : unbound;
}

SampleOperands sampleOperandsOf(const Op& op, const Lanes& lanes) {
    const Slot* next = lanes.program->operands(op).data() + 2;
    std::array<const uint32_t*, SampleRowCount> rows;
#pragma GCC unroll 32
    for (uint32_t row = 0; row < SampleRowCount; ++row)
        rows[row] = (op.operation.immediate >> row & 1U) != 0 ? lanes.row(*next++) : nullptr;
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

// Lanes may name different descriptors. This gives those of `rest` that name the same as its first.
LaneMask lanesAlike(const uint32_t* descriptors, const Lanes& lanes, LaneMask rest) {
    if (lanesAgree(descriptors, lanes))
        return rest;
    const uint32_t descriptor = descriptors[std::countr_zero(rest)];
    LaneMask alike = 0;
    forEachLane(rest, [&](uint32_t lane) { alike |= descriptors[lane] == descriptor ? laneBit(lane) : 0; });
    return alike;
}

TexelRows texelRowsOf(const Op& op, const Lanes& lanes) {
    return {lanes.result(op, 0), lanes.result(op, 1), lanes.result(op, 2), lanes.result(op, 3)};
}

void sampleByVectors(const Texture& texture, const Sampler& sampler, const SampleOperands& operands,
                     LaneMask lanes, const TexelRows& result) {
    if (const LaneMask left = sampleVectors(texture, sampler, operands, lanes, result); left != 0)
        sampleTexture(texture, sampler, operands, left, result);
}

template <auto filter>
void filterTexture(const Op& op, Lanes& lanes) {
    const SampleOperands operands = sampleOperandsOf(op, lanes);
    const uint32_t* const textures = lanes.operand(op, 0);
    const uint32_t* const samplers = lanes.operand(op, 1);
    for (LaneMask rest = lanes.active; rest != 0;) {
        const LaneMask alike = lanesAlike(samplers, lanes, lanesAlike(textures, lanes, rest));
        const int first = std::countr_zero(rest);
        filter(descriptorAt(lanes, textures[first]).texture, descriptorAt(lanes, samplers[first]).sampler,
               operands, alike, texelRowsOf(op, lanes));
        rest &= ~alike;
    }
}

const Texture& textureIn(const Op& op, const Lanes& lanes, uint32_t lane) {
    return descriptorAt(lanes, lanes.operand(op, 0)[lane]).texture;
}

// The operands that follow the descriptor.
struct PlaceRows {
    PlaceRows(const Op& op, const Lanes& lanes) {
        for (size_t index = 0; index < rows.size(); ++index)
            rows[index] = lanes.operand(op, 1 + index);
    }
    TexelPlace operator[](uint32_t lane) const {
        const auto at = [&](size_t row) { return static_cast<int32_t>(rows[row][lane]); };
        return {.x = at(0), .y = at(1), .z = at(2), .layer = at(3), .level = at(4), .sample = at(5)};
    }

    std::array<const uint32_t*, texelOperands - 1> rows;
};

void readTexel(const Op& op, Lanes& lanes) {
    const uint32_t* const descriptors = lanes.operand(op, 0);
    const PlaceRows places(op, lanes);
    const TexelRows result = texelRowsOf(op, lanes);
    const LaneMask alike = lanesAlike(descriptors, lanes, lanes.active);
    const LaneMask left =
        fetchVectors(textureIn(op, lanes, std::countr_zero(alike)), places.rows, alike, result);
    forEachLane((lanes.active & ~alike) | left, [&](uint32_t lane) {
        const Texel texel = fetchTexel(descriptorAt(lanes, descriptors[lane]).texture, places[lane]);
        for (size_t channel = 0; channel < texel.size(); ++channel)
            result[channel][lane] = texel[channel];
    });
}

void writeTexel(const Op& op, Lanes& lanes) {
    const uint32_t* const descriptors = lanes.operand(op, 0);
    const PlaceRows places(op, lanes);
    const auto channel = [&](size_t index) { return lanes.operand(op, texelOperands + index); };
    const std::array values{channel(0), channel(1), channel(2), channel(3)};
    forEachLane(lanes.writers(), [&](uint32_t lane) {
        const Texture& texture = descriptorAt(lanes, descriptors[lane]).texture;
        const std::span<std::byte> bytes = texelBytes(texture, places[lane]);
        if (bytes.empty())
            return;
        if (lanes.bindings->listener != nullptr)
            lanes.bindings->listener->willWrite(bytes);
        encodeTexel(*texture.format, {values[0][lane], values[1][lane], values[2][lane], values[3][lane]},
                    bytes.data());
    });
}

void queryImage(const Op& op, Lanes& lanes) {
    const bool isUniform = lanesAgree(lanes.operand(op, 0), lanes) && lanesAgree(lanes.operand(op, 1), lanes);
    forEachLane(isUniform ? laneBit(std::countr_zero(lanes.active)) : lanes.active, [&](uint32_t lane) {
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
            if (isUniform)
                fillRow(lanes.result(op, fact), lanes, [word = facts[fact]](size_t) { return word; });
            else
                lanes.result(op, fact)[lane] = facts[fact];
    });
}

} // namespace

std::span<std::byte> texelAt(const Op& op, const Lanes& lanes, uint32_t lane) {
    return texelBytes(textureIn(op, lanes, lane), PlaceRows(op, lanes)[lane]);
}

void addImages(KernelTable& table) {
    table.add({
        {Opcode::Sample, "sample", inEveryDomain(filterTexture<sampleByVectors>)},
        {Opcode::Gather, "gather", inEveryDomain(filterTexture<gatherTexture>)},
        {Opcode::QueryLod, "query-lod", inEveryDomain(filterTexture<queryTextureLod>)},
        {Opcode::ReadTexel, "read-texel", inEveryDomain(readTexel)},
        {Opcode::WriteTexel, "write-texel", inEveryDomain(writeTexel)},
        {Opcode::QueryImage, "query-image", inEveryDomain(queryImage)},
    });
}

} // namespace reticle
