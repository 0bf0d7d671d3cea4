#include "tests/differential/random_expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace reticle {
namespace {

using Patterns = std::vector<std::string_view>;
using enum RandomType::Kind;

constexpr size_t basicTypeCount = 7;
constexpr std::array<RandomType, 13> randomTypes{{
    {"uint", Unsigned},
    {"int", Signed},
    {"float", Float},
    {"bool", Bool},
    {"uvec3", Unsigned, 32, 3},
    {"ivec2", Signed, 32, 2},
    {"vec3", Float, 32, 3},
    {"uint8_t", Unsigned, 8},
    {"int8_t", Signed, 8},
    {"uint16_t", Unsigned, 16},
    {"int16_t", Signed, 16},
    {"uint64_t", Unsigned, 64},
    {"int64_t", Signed, 64},
}};

// clang-format off
Patterns integerPatterns(const RandomType& type) {
    Patterns all{"($T + $T)", "($T - $T)", "($T * $T)", "($T & $T)", "($T | $T)", "($T ^ $T)", "(~$T)", "(-$T)",
                 "($T << ($u & #u))", "($T >> ($u & #u))", "min($T, $T)", "max($T, $T)", "($b ? $T : $T)",
                 "clamp($T, @(3), @(100))", "@($i)", "@($u)", "@($b)", "@(abs($f))"};
    const auto add = [&](const Patterns& more) { all.insert(all.end(), more.begin(), more.end()); };
    if (type.kind == Unsigned)
        add({"($T / ($T | @(1)))", "($T % ($T | @(1)))"});
    else
        add({"($T / (($T & @(63)) + @(1)))", "($T / (@(-2) - ($T & @(63))))", "abs($T | @(1))", "sign($T)",
             "(max($T, @(0)) % (($T & @(63)) + @(1)))", "@($f)"});
    if (type.bits == 32)
        add({"@(bitCount($T))", "@(findLSB($T))", "@(findMSB($T))", "bitfieldReverse($T)",
             "bitfieldExtract($T, $i & 15, $i & 15)", "bitfieldInsert($T, $T, $i & 15, ($i & 15) + 1)",
             "@(highProduct($u, $u))", "@(carry($u, $u))", "@(packHalf2x16(abs($v.xy) + 1.0))"});
    if (type.bits == 64)
        add({"(@($u) << 32 | @($u))", "(@($i) * @($i))"});
    if (type.components == 3)
        add({"$T.zxy", "@($u, $u, $u)", "mix($T, $T, lessThan($T, $T))"});
    return all;
}

Patterns floatPatterns(const RandomType& type) {
    Patterns all{"tame($T + $T)", "tame($T - $T)", "tame($T * $T + $T)", "tame(fma($T, $T, $T))", "(-$T)",
                 "tame($T * $f)", "abs($T)", "sign($T)", "floor($T)", "ceil($T)", "trunc($T)", "roundEven($T)",
                 "fract($T)", "min($T, $T)", "max($T, $T)", "step($T, $T)", "tame(mix($T, $T, fract($f)))",
                 "($b ? $T : $T)", "@($i >> 26)", "@($u & 63u)", "@(tame(dot($v, $v)))",
                 "@(tame(ldexp($f, ($i & 7) - 4)))"};
    if (type.components == 3)
        all.insert(all.end(), {"tame(cross($T, $T))", "tame(mat3($T, $T, $T) * $T)", "$T.yzx", "@($f, $f, $f)"});
    return all;
}

Patterns patternsFor(const RandomType& type) {
    if (type.kind != Bool)
        return type.kind == Float ? floatPatterns(type) : integerPatterns(type);
    return {"($u < $u)", "($i <= $i)", "($f > $f)", "(($u & 1u) == 0u)", "(($u & 3u) != 1u)", "($b && $b)",
            "($b || $b)", "($b ^^ $b)", "(!$b)", "any(greaterThan($w, $w))", "all(lessThanEqual($v, $v))"};
}
// clang-format on

std::string converted(std::string text, const RandomType& from, const RandomType& to) {
    if (&from == &to)
        return text;
    if (from.components != 1)
        text += ".y";
    if (to.kind == Bool)
        return fmt::format("((int({}) & 2) == 0)", text);
    if (to.kind == Float && from.kind != Float)
        return fmt::format("{}(int({}) & 63)", to.name, text);
    // A negative float does not fit an unsigned integer.
    return from.kind == Float && to.kind != Float ? fmt::format("{}(int({}))", to.name, text)
                                                  : fmt::format("{}({})", to.name, text);
}

} // namespace

const RandomType& randomTypeNamed(std::string_view name) {
    return *std::ranges::find(randomTypes, name, &RandomType::name);
}

RandomExpressions::RandomExpressions(uint32_t seed) : engine_(seed) {
    for (size_t index = 0; index < basicTypeCount; ++index)
        types_.push_back(&randomTypes[index]);
    if (oneIn(2))
        for (int count = 0; count < 8; ++count)
            types_.push_back(&randomTypes[basicTypeCount + below(randomTypes.size() - basicTypeCount)]);
}

std::string RandomExpressions::literal(const RandomType& type) {
    constexpr std::array<uint32_t, 10> edges{0, 1, 2, 7, 0x7f, 0x80, 0xffff, 0x7fffffff, 0x80000000, ~0U};
    if (type.kind == Float)
        return fmt::format("{}({:.4f})", type.name, (below(513) - 256.0) / 16);
    return converted(fmt::format("{}u", oneIn(2) ? oneOf(edges) : engine_()), randomTypes[0], type);
}

std::string RandomExpressions::leaf(const RandomType& type, int depth) {
    if (type.kind != Bool && oneIn(6))
        return literal(type);
    const RandomPlace* place = &oneOf(places);
    for (int tries = 0; tries < 4 && place->type != &type; ++tries)
        place = &oneOf(places);
    // An index that is itself indexed could go on without end.
    if (depth < -1)
        place = &places.front();
    return converted(expand(place->pattern, type, std::min(depth, 0) - 1), *place->type, type);
}

std::string RandomExpressions::expression(const RandomType& type, int depth) {
    if (depth <= 0 || oneIn(5))
        return leaf(type, depth);
    if (const RandomType& other = anyType(); type.kind == Bool && other.kind != Bool && oneIn(3))
        return expand(other.components == 1 ? "($T >= $T)" : "($T != $T)", other, depth - 1);
    return expand(oneOf(patternsFor(type)), type, depth - 1);
}

std::string RandomExpressions::expand(std::string_view pattern, const RandomType& type, int depth) {
    // In the order of `randomTypes`.
    constexpr std::string_view letters = "uifbw.v";
    std::string text;
    for (size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == '@')
            text += type.name;
        else if (pattern[at] == '#')
            text += std::to_string(type.bits - 1);
        else if (pattern[at] != '$')
            text += pattern[at];
        else if (const char letter = pattern[++at]; letter == 'T')
            text += expression(type, depth);
        else
            text += expression(randomTypes.at(letters.find(letter)), depth);
    }
    return text;
}

} // namespace reticle
