// How a script's numbers lie in a buffer: the scalars of one element, and the stride between elements.
#pragma once

#include "base/blob.h"
#include "base/texel/format.h"
#include "frontend/amber/words.h"

namespace reticle::amber {

enum class Layout : uint8_t { Std430, Std140 };

struct DataType {
    std::vector<Scalar> scalars{Scalar{}};
    uint64_t size = 1; // Without the padding that follows a vector of three.
    uint64_t stride = 1;
    uint32_t alignment = 1;
    VkFormat format = VK_FORMAT_UNDEFINED; // Where an element can be a texel or a vertex attribute.

    // In a run of elements, with its offset from the start of the run.
    Scalar scalarAt(uint64_t index) const;
    uint64_t elementsFor(uint64_t values) const { return (values + scalars.size() - 1) / scalars.size(); }
};

// A scalar, a vector, or a matrix of column vectors.
struct NumericShape {
    Scalar scalar;
    uint32_t rows = 1;
    uint32_t columns = 1;
};

// AmberScript's spelling, such as "vec2<int32>", and GLSL's, such as "ivec2".
std::optional<NumericShape> parseAmberShape(std::string_view name);
std::optional<NumericShape> parseGlslShape(std::string_view name);

DataType numericType(const NumericShape& shape, Layout layout, uint32_t matrixStride = 0);
// Its values are the stored integers or floats, in the order of the format's name. A packed format has one.
DataType texelType(VkFormat format);
DataType asArrayElement(DataType type, Layout layout);

// A structure starts empty, takes its members in order, and is then closed.
DataType emptyStructure();
void addMember(DataType& structure, const DataType& member, std::optional<uint64_t> offset);
void closeStructure(DataType& structure, Layout layout);

// Amber cuts a 16-bit float's digits off instead of rounding them, and scripts' tolerances rely on that.
void storeScriptValue(const Scalar& scalar, Number value, std::byte* start);

Bytes encodeValues(const DataType& type, std::span<const Number> values);

// Appends the numbers up to the end of the statement or an END.
void readValues(Words& words, const DataType& type, std::vector<Number>& values);
VkFormat readFormat(Words& words);
VkFormat formatOrFail(const Words& words, std::string_view name);

} // namespace reticle::amber
