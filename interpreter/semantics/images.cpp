#include "interpreter/semantics/images.h"

#include "base/error.h"
#include "interpreter/semantics/arithmetic.h"

#include <algorithm>

namespace reticle {
namespace {

const ImageTraits& traitsOf(const Rvalue& image) {
    if (image.type->kind != Type::Kind::Image && image.type->kind != Type::Kind::SampledImage)
        fail("type-error", "a texture or an image is needed, not {}", toString(*image.type));
    return image.type->image;
}

// An image of 64-bit integers has one channel, in the first two words.
Rvalue texelFrom(const Rvalue& image, Word first) {
    Builder& builder = *image.builder;
    const Type& channel = *image.type->element;
    if (channel.bits != 64)
        return fromResults(builder, numericType(channel.kind, 32, 4), first);
    return generateVector(4, [&](uint32_t index) {
        return index == 0 ? fromResults(builder, channel, first)
                          : fromBits(builder, channel, index == 3 ? 1 : 0);
    });
}

Rvalue queryImageFacts(const Rvalue& image, Word level, std::span<const ImageFact> facts) {
    const Word first =
        image.builder->emit({.opcode = Opcode::QueryImage}, {image.words.at(0), level}, ImageFactCount);
    return generateVector(facts.size(), [&](uint32_t index) {
        return fromResults(*image.builder, intType(), {first.index + facts[index]});
    });
}

} // namespace

Rvalue derivative(const Rvalue& value, DerivativeKind kind) {
    Rvalue result = convert(value, floatType());
    for (Word& word : result.words)
        word = value.builder->emit({.opcode = Opcode::Derivative, .immediate = static_cast<uint32_t>(kind)},
                                   {word});
    return flushed(convert(result, value.scalar()));
}

Rvalue derivativeWidth(const Rvalue& value, DerivativeKind x, DerivativeKind y) {
    const Rvalue across = absolute(derivative(value, x));
    return across + absolute(derivative(value, y));
}

Rvalue filterImage(Opcode opcode, const ImageAccess& access) {
    const ImageTraits& traits = traitsOf(access.image);
    if (access.image.type->kind != Type::Kind::SampledImage)
        fail("type-error", "{} has no sampler", toString(*access.image.type));
    const uint32_t dimensions = traits.coordinates();
    const Rvalue given = convert(access.coordinate, floatType());
    const auto project = [&](const Rvalue& value) {
        return access.projective ? value / slice(given, dimensions, 1) : value;
    };
    const Rvalue coordinate = project(slice(given, 0, dimensions));

    std::vector<Word> operands = access.image.words;
    uint32_t rows = 0;
    const auto add = [&](SampleRow first, const std::optional<Rvalue>& value, uint32_t count,
                         const Type& scalar) {
        if (!value)
            return;
        rows |= ((1U << count) - 1) << first;
        const Rvalue converted = convert(slice(*value, 0, count), scalar);
        operands.insert(operands.end(), converted.words.begin(), converted.words.end());
    };
    const bool fromQuad = access.implicitLod == LodSource::Quad;
    add(SampleCoordinate, coordinate, dimensions, floatType());
    if (traits.arrayed && opcode != Opcode::QueryLod)
        add(SampleLayer, slice(given, dimensions, 1), 1, floatType());
    if (access.reference)
        add(SampleReference, project(convert(*access.reference, floatType())), 1, floatType());
    add(SampleLod, access.lod, 1, floatType());
    add(SampleDx, fromQuad ? derivative(coordinate, DerivativeKind::CoarseX) : access.dx, dimensions,
        floatType());
    add(SampleDy, fromQuad ? derivative(coordinate, DerivativeKind::CoarseY) : access.dy, dimensions,
        floatType());
    add(SampleBias, access.bias, 1, floatType());
    add(SampleMinLod, access.minLod, 1, floatType());
    add(SampleOffset, access.offset, dimensions, intType());
    add(SampleGatherComponent, access.component, 1, intType());

    Builder& builder = *access.image.builder;
    const Word first = builder.emit({.opcode = opcode, .immediate = rows}, operands, 4);
    return opcode == Opcode::QueryLod ? fromResults(builder, vectorType(floatType(), 4), first)
                                      : texelFrom(access.image, first);
}

std::vector<Word> texelAddress(const ImageAccess& access) {
    const ImageTraits& traits = traitsOf(access.image);
    // The faces of a cube are addressed as layers.
    const bool isCube = traits.dim == spv::DimCube;
    const uint32_t dimensions = isCube ? 2 : traits.coordinates();
    const Rvalue given = convert(access.coordinate, intType());
    Rvalue position = slice(given, 0, dimensions);
    if (access.offset)
        position = position + convert(*access.offset, intType());

    const Word zero = access.image.builder->constant(0);
    const auto wordOf = [&](const std::optional<Rvalue>& value) {
        return value ? convert(*value, intType()).words[0] : zero;
    };
    std::vector<Word> operands{access.image.words[0], zero, zero, zero, zero, wordOf(access.lod),
                               wordOf(access.sample)};
    std::copy_n(position.words.begin(), dimensions, operands.begin() + 1);
    if (traits.arrayed || isCube)
        operands[4] = slice(given, dimensions, 1).words[0];
    return operands;
}

Rvalue readTexel(const ImageAccess& access) {
    Builder& builder = *access.image.builder;
    const Word first = builder.emit({.opcode = Opcode::ReadTexel}, texelAddress(access), 4);
    return texelFrom(access.image, first);
}

void writeTexel(const ImageAccess& access, const Rvalue& texel) {
    std::vector<Word> operands = texelAddress(access);
    const Rvalue wide = widen(texel);
    operands.insert(operands.end(), wide.words.begin(), wide.words.end());
    operands.resize(texelOperands + 4, texel.builder->constant(0));
    texel.builder->emit({.opcode = Opcode::WriteTexel}, operands, 0);
}

Rvalue imageSize(const Rvalue& image, const std::optional<Rvalue>& level) {
    const ImageTraits& traits = traitsOf(image);
    const bool isCube = traits.dim == spv::DimCube;
    std::vector facts{ImageWidth, ImageHeight, ImageDepth};
    facts.resize(isCube ? 2 : traits.coordinates());
    if (traits.arrayed)
        facts.push_back(ImageLayers);
    Rvalue size = queryImageFacts(
        image, level ? convert(*level, intType()).words[0] : image.builder->constant(0), facts);
    if (isCube && traits.arrayed)
        size.words.back() = (size[2] / numberLike(size, 6)).words[0];
    return size;
}

Rvalue imageFact(const Rvalue& image, ImageFact fact) {
    traitsOf(image);
    return queryImageFacts(image, image.builder->constant(0), {&fact, 1});
}

} // namespace reticle
