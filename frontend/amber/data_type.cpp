#include "frontend/amber/data_type.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace reticle::amber {
namespace {

using Kind = Scalar::Kind;

struct ScalarSpelling {
    std::string_view amber;
    std::string_view glsl;
    std::string_view vectorPrefix;
    Scalar scalar;
};

constexpr std::array<ScalarSpelling, 11> scalarSpellings{{
    {"int8", "int8_t", "i8", {Kind::Signed, 1}},
    {"int16", "int16_t", "i16", {Kind::Signed, 2}},
    {"int32", "int", "i", {Kind::Signed, 4}},
    {"int64", "int64_t", "i64", {Kind::Signed, 8}},
    {"uint8", "uint8_t", "u8", {Kind::Unsigned, 1}},
    {"uint16", "uint16_t", "u16", {Kind::Unsigned, 2}},
    {"uint32", "uint", "u", {Kind::Unsigned, 4}},
    {"uint64", "uint64_t", "u64", {Kind::Unsigned, 8}},
    {"float16", "float16_t", "f16", {Kind::Float, 2}},
    {"float", "float", "", {Kind::Float, 4}},
    {"double", "double", "d", {Kind::Float, 8}},
}};

uint64_t roundUp(uint64_t size, uint64_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

// "vec3", "mat3" or "mat2x3".
std::optional<NumericShape> parseDimensions(std::string_view name, const Scalar& scalar) {
    for (uint32_t rows = 2; rows <= 4; ++rows) {
        if (name == fmt::format("vec{}", rows))
            return NumericShape{scalar, rows};
        if (name == fmt::format("mat{}", rows))
            return NumericShape{scalar, rows, rows};
        for (uint32_t columns = 2; columns <= 4; ++columns)
            if (name == fmt::format("mat{}x{}", columns, rows))
                return NumericShape{scalar, rows, columns};
    }
    return std::nullopt;
}

VkFormat formatOfVector(const NumericShape& shape) {
    std::string name;
    for (uint32_t row = 0; row < shape.rows; ++row)
        name += fmt::format("{}{}", "RGBA"[row], shape.scalar.bytes * 8);
    name += std::array{"_SINT", "_UINT", "_SFLOAT"}[static_cast<size_t>(shape.scalar.kind)];
    return formatNamed(name).value_or(VK_FORMAT_UNDEFINED);
}

} // namespace

Scalar DataType::scalarAt(uint64_t index) const {
    Scalar scalar = scalars[index % scalars.size()];
    scalar.offset += index / scalars.size() * stride;
    return scalar;
}

std::optional<NumericShape> parseAmberShape(std::string_view name) {
    for (const ScalarSpelling& spelling : scalarSpellings) {
        if (name == spelling.amber)
            return NumericShape{spelling.scalar};
        if (name.ends_with(fmt::format("<{}>", spelling.amber)))
            return parseDimensions(name.substr(0, name.find('<')), spelling.scalar);
    }
    return std::nullopt;
}

std::optional<NumericShape> parseGlslShape(std::string_view name) {
    for (const ScalarSpelling& spelling : scalarSpellings) {
        if (name == spelling.glsl)
            return NumericShape{spelling.scalar};
        if (!name.starts_with(spelling.vectorPrefix))
            continue;
        if (const auto shape = parseDimensions(name.substr(spelling.vectorPrefix.size()), spelling.scalar))
            return shape;
    }
    return std::nullopt;
}

DataType numericType(const NumericShape& shape, Layout layout, uint32_t matrixStride) {
    const bool isMatrix = shape.columns > 1;
    DataType type{.scalars = {}, .alignment = std::bit_ceil(shape.rows) * shape.scalar.bytes};
    if (isMatrix && layout == Layout::Std140)
        type.alignment = roundUp(type.alignment, 16);
    const uint64_t columnStride = std::max(matrixStride, type.alignment);
    for (uint32_t column = 0; column < shape.columns; ++column)
        for (uint32_t row = 0; row < shape.rows; ++row)
            type.scalars.push_back(
                {shape.scalar.kind, shape.scalar.bytes, column * columnStride + row * shape.scalar.bytes});
    type.stride = columnStride * shape.columns;
    type.size = isMatrix ? type.stride : shape.rows * shape.scalar.bytes;
    type.format = isMatrix ? VK_FORMAT_UNDEFINED : formatOfVector(shape);
    return type;
}

DataType texelType(VkFormat format) {
    const FormatInfo& info = formatInfo(format);
    Kind kind = Kind::Unsigned;
    if (info.kind == NumericKind::Snorm || info.kind == NumericKind::Sscaled ||
        info.kind == NumericKind::Sint)
        kind = Kind::Signed;
    else if (info.kind == NumericKind::Sfloat)
        kind = Kind::Float;

    DataType type;
    if (info.name.find("_PACK") != std::string_view::npos || format == VK_FORMAT_D24_UNORM_S8_UINT) {
        type = numericType({{Kind::Unsigned, info.blockBytes}}, Layout::Std430);
    } else if (info.hasDepth && info.hasStencil) {
        const uint32_t half = info.blockBytes / 2;
        type = numericType({{kind, half}, 2}, Layout::Std430);
        type.scalars[1] = {Kind::Unsigned, 1, half};
    } else {
        // A format of alpha alone has its one value in the fourth channel.
        const auto stored = static_cast<uint32_t>(info.bits.size() - std::ranges::count(info.bits, 0));
        type = numericType({{kind, info.blockBytes / stored}, stored}, Layout::Std430);
    }
    type.format = format;
    return type;
}

DataType asArrayElement(DataType type, Layout layout) {
    if (layout == Layout::Std140)
        type.alignment = roundUp(type.alignment, 16);
    type.size = type.stride = roundUp(type.stride, type.alignment);
    return type;
}

DataType emptyStructure() {
    return {.scalars = {}, .size = 0};
}

void addMember(DataType& structure, const DataType& member, std::optional<uint64_t> offset) {
    const uint64_t start = offset.value_or(roundUp(structure.size, member.alignment));
    for (const Scalar& scalar : member.scalars)
        structure.scalars.push_back({scalar.kind, scalar.bytes, start + scalar.offset});
    structure.size = std::max(structure.size, start + member.size);
    structure.alignment = std::max(structure.alignment, member.alignment);
}

void closeStructure(DataType& structure, Layout layout) {
    structure.stride = structure.size;
    structure = asArrayElement(std::move(structure), layout);
}

void storeScriptValue(const Scalar& scalar, Number value, std::byte* start) {
    if (scalar.kind == Kind::Float && scalar.bytes == 2)
        value = std::bit_cast<float>(std::bit_cast<uint32_t>(static_cast<float>(value)) & ~0x1FFFU);
    storeScalar(scalar, value, start);
}

Bytes encodeValues(const DataType& type, std::span<const Number> values) {
    Bytes bytes(type.elementsFor(values.size()) * type.stride);
    for (size_t index = 0; index < values.size(); ++index)
        storeScriptValue(type.scalarAt(index), values[index], bytes.data());
    return bytes;
}

void readValues(Words& words, const DataType& type, std::vector<Number>& values) {
    while (!words.atEnd() && words.peek() != "END") {
        const bool isInteger = type.scalarAt(values.size()).kind != Kind::Float;
        const std::optional<Number> value = parseNumber(words.peek());
        if (isInteger && value && (!std::isfinite(*value) || *value != std::floor(*value)))
            words.failExpecting("an integer");
        values.push_back(words.number(isInteger ? "an integer" : "a number"));
    }
}

VkFormat formatOrFail(const Words& words, std::string_view name) {
    const std::optional<VkFormat> format = formatNamed(name);
    if (!format)
        words.fail("unknown format '{}'", name);
    if (formatInfo(*format).blockWidth > 1)
        words.refuse(fmt::format("in a script, the compressed format {}", name));
    return *format;
}

VkFormat readFormat(Words& words) {
    return formatOrFail(words, words.word("a format"));
}

} // namespace reticle::amber
