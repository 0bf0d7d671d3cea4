// Where SPIR-V leaves a result undefined, these give what desktop GPUs usually do, and never trap.
#include "base/texel/half.h"
#include "interpreter/ops/lanewise.h"

#include <cmath>
#include <limits>

namespace reticle {
namespace {

template <class T>
T divideIntegers(T a, T b) {
    if (b == 0)
        return static_cast<T>(-1);
    if (std::is_signed_v<T> && b == static_cast<T>(-1))
        return static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(a));
    return a / b;
}

template <class T>
T integerRemainder(T a, T b) {
    if (b == 0)
        return static_cast<T>(-1);
    return std::is_signed_v<T> && b == static_cast<T>(-1) ? 0 : a % b;
}

// Doubles hold 32-bit integers exactly, and their rounded quotient is never past a whole number. So unlike
// those above, these two have vector instructions.
template <class T>
T divideWords(T a, T b) {
    constexpr T allBits = static_cast<T>(-1);
    const auto wide = [](T value) {
        return std::is_signed_v<T> ? static_cast<double>(static_cast<int32_t>(value))
                                   : static_cast<int32_t>(value ^ 0x80000000U) + 0x1p31;
    };
    // With any other divisor the quotient fits 31 bits.
    const T unit = std::is_signed_v<T> ? allBits : 1;
    const T divisor = b == 0 || b == unit ? 2 : b;
    const auto quotient = static_cast<uint32_t>(static_cast<int32_t>(wide(a) / wide(divisor)));
    const uint32_t byUnit = static_cast<uint32_t>(a) * static_cast<uint32_t>(unit);
    return static_cast<T>((b == unit ? byUnit : quotient) | (b == 0 ? ~0U : 0U));
}

template <class T>
T remainderOfWords(T a, T b) {
    const uint32_t whole = static_cast<uint32_t>(divideWords(a, b)) * static_cast<uint32_t>(b);
    return static_cast<T>((static_cast<uint32_t>(a) - whole) | (b == 0 ? ~0U : 0U));
}

template <class T>
T multiplyHigh(T a, T b) {
    __extension__ using Double128 = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
    return static_cast<T>(static_cast<Double128>(a) * b >> (8 * sizeof(T)));
}

// A float that does not fit an integer saturates, and NaN becomes 0.
template <class To, class From>
To convertNumber(From value) {
    if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
        using Limits = std::numeric_limits<To>;
        constexpr From tooLarge = 2 * static_cast<From>(To{1} << (Limits::digits - 1));
        const From bounded =
            value < static_cast<From>(Limits::min()) ? static_cast<From>(Limits::min()) : value;
        const To converted = static_cast<To>(bounded < tooLarge ? bounded : From{0});
        return value >= tooLarge ? Limits::max() : converted;
    } else {
        return static_cast<To>(value);
    }
}

template <class T>
uint32_t shiftAmount(T amount) {
    return static_cast<uint32_t>(amount) & (8 * sizeof(T) - 1);
}

uint32_t reverseBits(uint32_t bits) {
    bits = (bits >> 1 & 0x55555555U) | (bits & 0x55555555U) << 1;
    bits = (bits >> 2 & 0x33333333U) | (bits & 0x33333333U) << 2;
    bits = (bits >> 4 & 0x0f0f0f0fU) | (bits & 0x0f0f0f0fU) << 4;
    return __builtin_bswap32(bits);
}

template <class T>
int32_t binaryExponent(T value) {
    int exponent = 0;
    static_cast<void>(std::frexp(value, &exponent));
    return std::isfinite(value) ? exponent : 0;
}

template <class T>
T scaleByPowerOfTwo(T value, T exponent) {
    return std::ldexp(value, convertNumber<int32_t>(exponent));
}

void addBasicArithmetic(KernelTable& table) {
    table.add({
        {Opcode::Add, "add", lanewise<Signless>([](auto a, auto b) { return a + b; })},
        {Opcode::Subtract, "subtract", lanewise<Signless>([](auto a, auto b) { return a - b; })},
        {Opcode::Multiply, "multiply", lanewise<Signless>([](auto a, auto b) { return a * b; })},
        {Opcode::Divide, "divide", lanewise<Floats>([](auto a, auto b) { return a / b; })},
        {Opcode::Divide, "divide",
         laneByLane<Integers64>([](auto a, auto b) { return divideIntegers(a, b); })},
        {Opcode::Divide, "divide", lanewise<Integers32>([](auto a, auto b) { return divideWords(a, b); })},
        {Opcode::Remainder, "remainder", laneByLane<Floats>([](auto a, auto b) { return std::fmod(a, b); })},
        {Opcode::Remainder, "remainder",
         laneByLane<Integers64>([](auto a, auto b) { return integerRemainder(a, b); })},
        {Opcode::Remainder, "remainder",
         lanewise<Integers32>([](auto a, auto b) { return remainderOfWords(a, b); })},
        {Opcode::MultiplyHigh, "multiply-high",
         laneByLane<Integers>([](auto a, auto b) { return multiplyHigh(a, b); })},
        {Opcode::Min, "min", lanewise<Integers>([](auto a, auto b) { return b < a ? b : a; })},
        {Opcode::Max, "max", lanewise<Integers>([](auto a, auto b) { return a < b ? b : a; })},
        {Opcode::Min, "min", lanewise<Floats>([](auto a, auto b) {
             return std::isnan(a) ? b : b < a ? b : a;
         })},
        {Opcode::Max, "max", lanewise<Floats>([](auto a, auto b) {
             return std::isnan(a) ? b : a < b ? b : a;
         })},
        {Opcode::Fma, "fma", lanewise<Floats>([](auto a, auto b, auto c) { return std::fma(a, b, c); })},
        {Opcode::Equal, "equal", lanewise<Signless>([](auto a, auto b) { return a == b; })},
        {Opcode::Less, "less", lanewise<Numbers>([](auto a, auto b) { return a < b; })},
        {Opcode::LessOrEqual, "less-or-equal", lanewise<Numbers>([](auto a, auto b) { return a <= b; })},
        {Opcode::Floor, "floor", lanewise<Floats>([](auto a) { return std::floor(a); })},
        {Opcode::Ceil, "ceil", lanewise<Floats>([](auto a) { return std::ceil(a); })},
        {Opcode::Trunc, "trunc", lanewise<Floats>([](auto a) { return std::trunc(a); })},
        {Opcode::RoundEven, "round-even", lanewise<Floats>([](auto a) { return std::nearbyint(a); })},
        {Opcode::Sqrt, "sqrt", lanewise<Floats>([](auto a) { return std::sqrt(a); })},
        {Opcode::Ldexp, "ldexp", laneByLane<Floats>([](auto a, auto b) { return scaleByPowerOfTwo(a, b); })},
        {Opcode::Exponent, "exponent", laneByLane<Floats>([](auto a) { return binaryExponent(a); })},
        {Opcode::Mantissa, "mantissa",
         laneByLane<Floats>([](auto a) { return std::ldexp(a, -binaryExponent(a)); })},
    });
}

void addBitArithmetic(KernelTable& table) {
    table.add({
        {Opcode::And, "and", lanewise<Unsigneds>([](auto a, auto b) { return a & b; })},
        {Opcode::Or, "or", lanewise<Unsigneds>([](auto a, auto b) { return a | b; })},
        {Opcode::Xor, "xor", lanewise<Unsigneds>([](auto a, auto b) { return a ^ b; })},
        {Opcode::ShiftLeft, "shift-left",
         lanewise<Unsigneds>([](auto a, auto b) { return a << shiftAmount(b); })},
        {Opcode::ShiftRight, "shift-right",
         lanewise<Integers>([](auto a, auto b) { return a >> shiftAmount(b); })},
        {Opcode::Select, "select",
         lanewise<Word32>([](auto mask, auto a, auto b) { return (mask & a) | (~mask & b); })},
        {Opcode::BitCount, "bit-count", laneByLane<Unsigneds>([](auto a) { return std::popcount(a); })},
        {Opcode::BitReverse, "bit-reverse", laneByLane<Word32>([](auto a) { return reverseBits(a); })},
        {Opcode::LowestBit, "lowest-bit",
         laneByLane<Unsigneds>([](auto a) { return a == 0 ? -1 : std::countr_zero(a); })},
        {Opcode::HighestBit, "highest-bit",
         laneByLane<Unsigneds>([](auto a) { return static_cast<int32_t>(std::bit_width(a)) - 1; })},
        {Opcode::ScaleIndex, "scale-index", lanewise<Word32>([](auto index, auto length, auto stride) {
             return index < length ? index * stride : outOfBounds;
         })},
        {Opcode::AddSaturated, "add-saturated",
         lanewise<Word32>([](auto a, auto b) { return a + (b < ~a ? b : ~a); })},
    });
}

void addConversions(KernelTable& table) {
    table.add({
        {Opcode::ToU32, "to-u32", lanewise<Numbers>([](auto a) { return convertNumber<uint32_t>(a); })},
        {Opcode::ToS32, "to-s32", lanewise<Numbers>([](auto a) { return convertNumber<int32_t>(a); })},
        {Opcode::ToF32, "to-f32", lanewise<Numbers>([](auto a) { return convertNumber<float>(a); })},
        {Opcode::ToU64, "to-u64", lanewise<Numbers>([](auto a) { return convertNumber<uint64_t>(a); })},
        {Opcode::ToS64, "to-s64", lanewise<Numbers>([](auto a) { return convertNumber<int64_t>(a); })},
        {Opcode::ToF64, "to-f64", lanewise<Numbers>([](auto a) { return convertNumber<double>(a); })},
        {Opcode::PackHalf, "pack-half", lanewise<Float32>([](auto a) { return floatToHalf(a); })},
        {Opcode::UnpackHalf, "unpack-half", lanewise<Word32>([](auto a) { return halfToFloat(a); })},
    });
}

} // namespace

void addArithmetic(KernelTable& table) {
    addBasicArithmetic(table);
    addBitArithmetic(table);
    addConversions(table);
}

} // namespace reticle
