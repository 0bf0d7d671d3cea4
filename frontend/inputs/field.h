// A variable's type together with where its numbers lie in a buffer, as the module's decorations say.
#pragma once

#include "base/blob.h"
#include "frontend/data/scalar.h"

#include <optional>
#include <string>

namespace reticle {

struct ScalarType {
    enum class Kind { Float, Int, Uint, Bool };
    Kind kind = Kind::Float;
    uint32_t bytes = 4;

    Scalar at(uint64_t offset) const;
};

struct Field {
    enum class Kind { Numbers, Array, Struct }; // Numbers are a scalar, a vector or a matrix.
    Kind kind = Kind::Numbers;
    std::string name;
    std::string type;    // As GLSL spells it.
    uint64_t offset = 0; // Within what holds it.
    ScalarType scalar;
    uint32_t rows = 1;
    uint32_t columns = 1;
    uint32_t rowStride = 0;
    uint32_t columnStride = 0;
    uint32_t length = 0; // Of an array. 0 when its buffer decides.
    uint32_t arrayStride = 0;
    std::vector<Field> members; // An array has one, which describes each element.
};

// The bytes up to its last one, when an array of no fixed length has that many elements.
uint64_t extentOf(const Field& field, uint64_t runtimeLength = 0);

// The part of a block that a path such as "lights[1].color.r" names, with its offset from the block's start.
std::optional<Field> findField(const Field& block, std::string_view path);
// The type of all its numbers, if they have the same.
std::optional<Scalar> soleScalarOf(const Field& field);
// The parts that have a value of their own, named by their paths: all but structs and arrays of them.
std::vector<Field> leavesOf(const Field& block);

// Each of these takes the whole block's bytes, and a field from one of the two functions above. Matrices go
// by columns. The text has commas or spaces between numbers; brackets and constructors are passed over.
// A value that does not fit fails with "bad-input".
void writeField(const Field& field, std::string_view text, std::span<std::byte> block);
// Numbers beyond the field's own are left out.
void writeField(const Field& field, std::span<const double> numbers, std::span<std::byte> block);
std::string spellField(const Field& field, std::span<const std::byte> block);

} // namespace reticle
