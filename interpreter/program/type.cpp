#include "interpreter/program/type.h"

#include "base/error.h"

#include <array>
#include <bit>

namespace reticle {
namespace {

using Kind = Type::Kind;

class NumericTypes {
public:
    NumericTypes() {
        for (const Kind kind : {Kind::Bool, Kind::Signed, Kind::Unsigned, Kind::Float})
            for (const uint32_t bits : {8, 16, 32, 64})
                define(kind, bits);
    }

    Type& at(Kind kind, uint32_t bits, uint32_t rows, uint32_t columns) {
        const auto family = static_cast<size_t>(kind) - static_cast<size_t>(Kind::Bool);
        return types_[((family * 4 + std::countr_zero(bits / 8)) * 4 + rows - 1) * 4 + columns - 1];
    }

private:
    void define(Kind kind, uint32_t bits) {
        const Type& scalar =
            at(kind, bits, 1, 1) = {.kind = kind, .bits = bits, .words = bits == 64 ? 2U : 1U};
        for (uint32_t rows = 2; rows <= 4; ++rows) {
            const Type& vector = at(kind, bits, rows, 1) = {
                .kind = Kind::Vector, .element = &scalar, .count = rows, .words = rows * scalar.words};
            for (uint32_t columns = 2; columns <= 4; ++columns)
                at(kind, bits, rows, columns) = {.kind = Kind::Matrix,
                                                 .element = &vector,
                                                 .count = columns,
                                                 .words = columns * vector.words};
        }
    }

    std::array<Type, 256> types_;
};

std::string scalarName(const Type& type) {
    if (type.kind == Kind::Bool)
        return "bool";
    if (type.kind == Kind::Float && type.bits == 64)
        return "double";
    const char* stem = type.kind == Kind::Float ? "float" : type.kind == Kind::Signed ? "int" : "uint";
    return type.bits == 32 ? stem : fmt::format("{}{}_t", stem, type.bits);
}

// The "i" of "ivec2".
std::string scalarPrefix(const Type& type) {
    if (type.kind == Kind::Bool)
        return "b";
    if (type.kind == Kind::Float)
        return type.bits == 64 ? "d" : type.bits == 16 ? "f16" : "";
    const char* letter = type.kind == Kind::Signed ? "i" : "u";
    return type.bits == 32 ? letter : fmt::format("{}{}", letter, type.bits);
}

std::string imageName(const Type& type) {
    const ImageTraits& image = type.image;
    const std::string prefix = scalarPrefix(*type.element);
    if (image.dim == spv::DimSubpassData)
        return prefix + (image.multisampled ? "subpassInputMS" : "subpassInput");
    constexpr std::array dimensions{"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
    const bool combined = type.kind == Kind::SampledImage;
    return prefix +
           (combined        ? "sampler"
            : image.storage ? "image"
                            : "texture") +
           dimensions.at(image.dim) + (image.multisampled ? "MS" : "") + (image.arrayed ? "Array" : "") +
           (combined && image.depth ? "Shadow" : "");
}

std::string arrayName(const Type& type) {
    std::string sizes;
    const Type* inner = &type;
    for (; inner->isArray(); inner = inner->element)
        sizes += inner->kind == Kind::Array ? fmt::format("[{}]", inner->count) : "[]";
    return toString(*inner) + sizes;
}

} // namespace

uint32_t ImageTraits::coordinates() const {
    if (dim == spv::Dim1D || dim == spv::DimBuffer)
        return 1;
    return dim == spv::Dim3D || dim == spv::DimCube ? 3 : 2;
}

const Type& Type::scalar() const {
    if (!isNumeric())
        fail("type-error", "a number, a vector or a matrix is needed, not {}", toString(*this));
    return isScalar() ? *this : element->scalar();
}

uint32_t Type::components() const {
    return words / scalar().words;
}

const Type& Type::part(uint32_t index) const {
    if (!hasParts() || (kind == Kind::Struct && index >= members.size()))
        fail("type-error", "{} has no part {}", toString(*this), index);
    return kind == Kind::Struct ? *members[index].type : *element;
}

uint32_t Type::firstWordOf(uint32_t index) const {
    const Type& inner = part(index);
    return kind == Kind::Struct ? members[index].word : index * inner.words;
}

const Type& voidType() {
    static const Type type;
    return type;
}

const Type& numericType(Kind scalar, uint32_t bits, uint32_t rows, uint32_t columns) {
    static NumericTypes types;
    const bool isNumber = scalar >= Kind::Bool && scalar <= Kind::Float;
    const bool knownWidth = bits == 16 || bits == 32 || bits == 64 || (bits == 8 && scalar != Kind::Float);
    if (!isNumber || !knownWidth || rows - 1 > 3 || columns - 1 > 3 || (rows == 1 && columns > 1))
        fail("unsupported", "a type of {}x{} {}-bit components is not supported", columns, rows, bits);
    return types.at(scalar, bits, rows, columns);
}

const Type& vectorType(const Type& scalar, uint32_t rows) {
    return numericType(scalar.kind, scalar.bits, rows);
}

const Type& reshaped(const Type& shape, const Type& scalar) {
    if (shape.kind == Kind::Matrix)
        return numericType(scalar.kind, scalar.bits, shape.element->count, shape.count);
    return vectorType(scalar, shape.components());
}

std::string toString(const Type& type) {
    switch (type.kind) {
    case Kind::Void: return "void";
    case Kind::Vector: return fmt::format("{}vec{}", scalarPrefix(type.scalar()), type.count);
    case Kind::Matrix:
        return fmt::format("{}mat{}{}", scalarPrefix(type.scalar()), type.count,
                           type.count == type.element->count ? "" : fmt::format("x{}", type.element->count));
    case Kind::Array:
    case Kind::RuntimeArray: return arrayName(type);
    case Kind::Struct: return type.name.empty() ? "struct" : type.name;
    case Kind::Pointer:
        return type.element != nullptr && !type.element->name.empty() ? type.element->name : "pointer";
    case Kind::Sampler: return "sampler";
    case Kind::Image:
    case Kind::SampledImage: return imageName(type);
    default: return scalarName(type);
    }
}

} // namespace reticle
