// A value as a user sees it: a tree of numbers with the source's names and types.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace reticle {

struct Value {
    enum class Shape { Scalar, Vector, Matrix, Array, Struct, Opaque };
    enum class State { Known, Uninitialized, OptimizedOut };
    // Nothing when the value is not known; a description for an opaque one. An uninitialized variable has
    // a number only in the dialects that zero it. Narrow types widen to 32 bits.
    using Scalar =
        std::variant<std::monostate, bool, int32_t, uint32_t, int64_t, uint64_t, float, double, std::string>;

    std::string name; // A part's is "x", "[3]" or its member name.
    std::string type;
    Shape shape = Shape::Scalar;
    State state = State::Known; // Of a composite: the state of its first part that is not known.
    Scalar scalar;
    std::vector<Value> parts; // A matrix's are its columns.
    uint64_t total = 0;       // How many parts there are; more than parts.size() when it was cut.

    bool operator==(const Value&) const = default;
};

// The value alone, on one line, such as "(0.5, <uninitialized>)". Floats get the fewest digits that
// round-trip.
std::string toString(const Value& value);
// Whether the numbers are the same. Unlike with ==, a NaN equals itself.
bool sameBits(const Value& a, const Value& b);

} // namespace reticle
