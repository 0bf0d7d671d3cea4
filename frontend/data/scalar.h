// Numbers as users write them, and as they lie in a buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reticle {

// Holds any double and any 64-bit integer exactly.
using Number = long double;

// Decimal or hexadecimal, "nan" or "inf".
std::optional<Number> parseNumber(std::string_view word);

struct Scalar {
    enum class Kind : uint8_t { Signed, Unsigned, Float };
    Kind kind = Kind::Signed;
    uint32_t bytes = 1;
    uint64_t offset = 0;

    bool operator==(const Scalar&) const = default;
};

// Integers wrap around, and floats round to the nearest.
void storeScalar(const Scalar& scalar, Number value, std::byte* start);
Number loadScalar(const Scalar& scalar, const std::byte* start);

// With just the digits that tell it from the scalar's other values.
std::string spellScalar(const Scalar& scalar, Number value);

} // namespace reticle
