#include "interpreter/program/location.h"

#include <algorithm>

namespace reticle {

Location Location::part(uint32_t index) const {
    Location inner = *this;
    inner.type = &type->part(index);
    if (space == Space::Descriptors) {
        inner.descriptor += index * stride();
        if (inner.type->kind == Type::Kind::Struct)
            inner.space = blockSpace;
    } else if (type->kind != Type::Kind::Struct) {
        inner.offset += uint64_t{index} * stride();
    } else {
        const Member& member = type->members[index];
        inner.offset += explicitLayout ? member.offset : uint64_t{member.word} * 4;
        inner.matrixStride = member.matrixStride;
        inner.rowMajor = member.rowMajor;
    }
    return inner;
}

uint32_t Location::stride() const {
    const Type& element = type->part(0);
    if (space == Space::Descriptors)
        return descriptorsIn(element);
    if (!explicitLayout)
        return element.words * 4;
    if (type->isArray())
        return type->arrayStride;
    // Only a matrix is ever row-major, so a row-major vector is one of its columns.
    const bool crossesLines = (type->kind == Type::Kind::Matrix) != rowMajor;
    return crossesLines && matrixStride != 0 ? matrixStride : type->scalar().bits / 8;
}

uint32_t Location::bytes() const {
    return explicitLayout && type->isScalar() ? type->bits / 8 : type->words * 4;
}

uint32_t descriptorsIn(const Type& type) {
    if (!type.isArray())
        return 1;
    const uint64_t all = uint64_t{std::max(type.count, 1U)} * descriptorsIn(*type.element);
    return std::min<uint64_t>(all, UINT32_MAX);
}

} // namespace reticle
