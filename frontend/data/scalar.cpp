#include "frontend/data/scalar.h"

#include "base/texel/half.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <cstring>

namespace reticle {
namespace {

using Kind = Scalar::Kind;

template <class T, class... Base>
std::optional<T> parseAll(std::string_view digits, Base... base) {
    T value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base...);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

template <class T>
T bytesAs(const std::byte* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

uint64_t bitsOf(const Scalar& scalar, Number value) {
    if (scalar.kind != Kind::Float) {
        const Number size = std::isfinite(value) ? std::fmod(std::abs(value), 0x1p64L) : 0;
        return value < 0 ? -static_cast<uint64_t>(size) : static_cast<uint64_t>(size);
    }
    if (scalar.bytes == 8)
        return std::bit_cast<uint64_t>(static_cast<double>(value));
    const auto single = static_cast<float>(value);
    return scalar.bytes == 4 ? std::bit_cast<uint32_t>(single) : floatToHalf(single);
}

} // namespace

std::optional<Number> parseNumber(std::string_view word) {
    const bool negative = word.starts_with('-');
    if (negative || word.starts_with('+'))
        word.remove_prefix(1);
    std::optional<Number> size;
    if (word.starts_with("0x") || word.starts_with("0X"))
        size = parseAll<uint64_t>(word.substr(2), 16);
    else if (const auto integer = parseAll<uint64_t>(word, 10))
        size = integer;
    else if (word.starts_with('-'))
        return std::nullopt;
    else if (const auto real = parseAll<double>(word))
        size = real;
    else // Past a double's range, so it is stored as infinity or zero.
        size = parseAll<Number>(word);
    return size && negative ? -*size : size;
}

void storeScalar(const Scalar& scalar, Number value, std::byte* start) {
    const uint64_t bits = bitsOf(scalar, value);
    std::memcpy(start + scalar.offset, &bits, scalar.bytes);
}

Number loadScalar(const Scalar& scalar, const std::byte* start) {
    const std::byte* place = start + scalar.offset;
    if (scalar.kind == Kind::Float && scalar.bytes == 2)
        return halfToFloat(bytesAs<uint16_t>(place));
    if (scalar.kind == Kind::Float)
        return scalar.bytes == 4 ? bytesAs<float>(place) : bytesAs<double>(place);
    uint64_t bits = 0;
    std::memcpy(&bits, place, scalar.bytes);
    if (scalar.kind == Kind::Unsigned)
        return bits;
    const uint32_t unused = 64 - scalar.bytes * 8;
    return static_cast<int64_t>(bits << unused) >> unused;
}

std::string spellScalar(const Scalar& scalar, Number value) {
    if (scalar.kind != Scalar::Kind::Float)
        return fmt::format("{:.0f}", value);
    return scalar.bytes == 8 ? fmt::to_string(static_cast<double>(value))
                             : fmt::to_string(static_cast<float>(value));
}

} // namespace reticle
