// Typed values over a Builder's words. A shader's instructions and a user's expressions are both written in
// these terms, so they give the same bits. Operands that do not fit fail with "type-error".
#pragma once

#include "interpreter/code/builder.h"

namespace reticle {

// Integers of 8 and 16 bits are held zero-extended, and 16-bit floats as their bits.
struct Rvalue {
    Builder* builder = nullptr;
    const Type* type = nullptr;
    std::vector<Word> words;

    const Type& scalar() const { return type->scalar(); }
    uint32_t components() const { return type->components(); }

    // A member, an element, a column or a component.
    Rvalue part(uint32_t index) const;
    // Counting through all the columns of a matrix. A scalar is each of its own components.
    Rvalue operator[](uint32_t component) const;
    // The same words, which must be as many as the type has.
    Rvalue as(const Type& other) const;
    // Of a scalar that is constant.
    std::optional<uint64_t> knownBits() const;
};

// Fails with "too-large" for a type that is only ever meant to be in memory.
void requireHoldable(const Type& type);
Rvalue filled(Builder& builder, const Type& type, Word word);
Rvalue fromBits(Builder& builder, const Type& scalar, uint64_t bits);
Rvalue unsignedValue(Builder& builder, Word word);
// Consecutive words, as Builder::emit gives them.
Rvalue fromResults(Builder& builder, const Type& type, Word first);

// The parts' words, one after another.
Rvalue compose(const Type& type, std::span<const Rvalue> parts);
// A vector of the given components of `value`.
Rvalue swizzle(const Rvalue& value, std::span<const uint32_t> components);
// Those from `first` on.
Rvalue slice(const Rvalue& vector, uint32_t first, uint32_t count);

template <class Make>
Rvalue generate(const Type& type, uint32_t count, const Make& make) {
    std::vector<Rvalue> parts;
    parts.reserve(count);
    for (uint32_t index = 0; index < count; ++index)
        parts.push_back(make(index));
    return compose(type, parts);
}

// A scalar or a vector of whatever `make` gives for each index.
template <class Make>
Rvalue generateVector(uint32_t count, const Make& make) {
    const Rvalue first = make(0);
    return generate(vectorType(first.scalar(), count), count,
                    [&](uint32_t index) { return index == 0 ? first : make(index); });
}

} // namespace reticle
