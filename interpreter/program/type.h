// The types of a shader. Scalars, vectors and matrices exist once for the whole process, so their
// addresses can be compared; the others belong to their module.
#pragma once

#include <spirv/unified1/spirv.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace reticle {

struct Type;

struct Member {
    std::string name;
    const Type* type = nullptr;
    uint32_t word = 0;   // Where it starts in a flattened value.
    uint32_t offset = 0; // In bytes, where the layout is explicit.
    uint32_t matrixStride = 0;
    bool rowMajor = false;
};

struct ImageTraits {
    spv::Dim dim = spv::Dim2D;
    bool depth = false;
    bool arrayed = false;
    bool multisampled = false;
    bool storage = false;

    // How many coordinates choose a texel within one layer. A cube takes a direction.
    uint32_t coordinates() const;
};

struct Type {
    enum class Kind : uint8_t {
        Void,
        Bool,
        Signed,
        Unsigned,
        Float,
        Vector,
        Matrix,
        Array,
        RuntimeArray,
        Struct,
        Pointer,
        Image,
        Sampler,
        SampledImage,
    };

    Kind kind = Kind::Void;
    uint32_t bits = 0;
    // A component, a column, an element, what a pointer points to, or what an image's texels are made of.
    const Type* element = nullptr;
    uint32_t count = 0;
    uint32_t arrayStride = 0;
    // The size of a flattened value. Each scalar takes one word, or two if it has 64 bits. A pointer takes
    // two, and an image or a sampler the number of its descriptor.
    uint32_t words = 0;
    std::vector<Member> members;
    std::string name;
    uint32_t id = 0; // In its module.
    spv::StorageClass storage = spv::StorageClassMax;
    ImageTraits image;

    bool isInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
    bool isScalar() const { return kind == Kind::Bool || kind == Kind::Float || isInteger(); }
    bool isNumeric() const { return isScalar() || kind == Kind::Vector || kind == Kind::Matrix; }
    bool isArray() const { return kind == Kind::Array || kind == Kind::RuntimeArray; }
    bool isOpaque() const { return kind >= Kind::Image; }
    bool hasParts() const { return kind >= Kind::Vector && kind <= Kind::Struct; }

    // Of a scalar, a vector or a matrix: what it is made of, and how many.
    const Type& scalar() const;
    uint32_t components() const;

    uint32_t partCount() const { return kind == Kind::Struct ? members.size() : count; }
    const Type& part(uint32_t index) const;
    uint32_t firstWordOf(uint32_t index) const;
};

const Type& voidType();
const Type& numericType(Type::Kind scalar, uint32_t bits = 32, uint32_t rows = 1, uint32_t columns = 1);
const Type& vectorType(const Type& scalar, uint32_t rows);
// As many rows and columns as `shape` has, made of `scalar`.
const Type& reshaped(const Type& shape, const Type& scalar);

inline const Type& boolType() {
    return numericType(Type::Kind::Bool);
}
inline const Type& intType() {
    return numericType(Type::Kind::Signed);
}
inline const Type& uintType() {
    return numericType(Type::Kind::Unsigned);
}
inline const Type& floatType() {
    return numericType(Type::Kind::Float);
}

// As GLSL spells it.
std::string toString(const Type& type);

} // namespace reticle
