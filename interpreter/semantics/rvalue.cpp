#include "interpreter/semantics/rvalue.h"

#include "base/error.h"

namespace reticle {

Rvalue Rvalue::part(uint32_t index) const {
    if (index >= type->partCount())
        fail("type-error", "{} has no part {}", toString(*type), index);
    const auto first = words.begin() + type->firstWordOf(index);
    return {builder, &type->part(index), {first, first + type->part(index).words}};
}

Rvalue Rvalue::operator[](uint32_t component) const {
    if (type->isScalar())
        return *this;
    if (component >= components())
        fail("type-error", "{} has no component {}", toString(*type), component);
    const auto first = words.begin() + component * scalar().words;
    return {builder, &scalar(), {first, first + scalar().words}};
}

Rvalue Rvalue::as(const Type& other) const {
    if (other.words != words.size())
        fail("type-error", "{} does not have the size of {}", toString(*type), toString(other));
    return {builder, &other, words};
}

std::optional<uint64_t> Rvalue::knownBits() const {
    if (!type->isScalar())
        return std::nullopt;
    const std::optional<uint32_t> low = builder->knownBits(words[0]);
    const std::optional<uint32_t> high = words.size() == 2 ? builder->knownBits(words[1]) : 0;
    return low && high ? std::optional(*low | uint64_t{*high} << 32) : std::nullopt;
}

void requireHoldable(const Type& type) {
    constexpr uint32_t mostValueWords = 1 << 20;
    if (type.words > mostValueWords)
        fail("too-large", "a value of type {} takes over {} MiB", toString(type), mostValueWords >> 18);
}

Rvalue filled(Builder& builder, const Type& type, Word word) {
    requireHoldable(type);
    builder.spend(type.words);
    return {&builder, &type, std::vector(type.words, word)};
}

Rvalue fromBits(Builder& builder, const Type& scalar, uint64_t bits) {
    if (!scalar.isScalar())
        fail("type-error", "a constant of type {} is not one number", toString(scalar));
    if (scalar.kind == Type::Kind::Bool)
        bits = bits != 0 ? ~0U : 0U;
    else if (scalar.bits < 32)
        bits &= (1U << scalar.bits) - 1;
    Rvalue value{&builder, &scalar, {builder.constant(static_cast<uint32_t>(bits))}};
    if (scalar.words == 2)
        value.words.push_back(builder.constant(bits >> 32));
    return value;
}

Rvalue unsignedValue(Builder& builder, Word word) {
    return {&builder, &uintType(), {word}};
}

Rvalue fromResults(Builder& builder, const Type& type, Word first) {
    Rvalue value{&builder, &type, {}};
    for (uint32_t word = 0; word < type.words; ++word)
        value.words.push_back({first.index + word});
    return value;
}

Rvalue compose(const Type& type, std::span<const Rvalue> parts) {
    Rvalue whole{nullptr, &type, {}};
    for (const Rvalue& part : parts) {
        whole.builder = part.builder;
        whole.words.insert(whole.words.end(), part.words.begin(), part.words.end());
    }
    if (whole.words.size() != type.words)
        fail("type-error", "the parts do not add up to {}", toString(type));
    return whole;
}

Rvalue swizzle(const Rvalue& value, std::span<const uint32_t> components) {
    return generate(vectorType(value.scalar(), components.size()), components.size(),
                    [&](uint32_t index) { return value[components[index]]; });
}

Rvalue slice(const Rvalue& vector, uint32_t first, uint32_t count) {
    if (first + count > vector.components())
        fail("type-error", "{} has fewer than {} components", toString(*vector.type), first + count);
    return generateVector(count, [&](uint32_t index) { return vector[first + index]; });
}

} // namespace reticle
