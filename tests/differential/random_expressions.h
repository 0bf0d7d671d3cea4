// Random GLSL expressions whose every bit the specifications fix.
//
// Divisors are never zero, shifts stay below the width, and indexes in range. A float is a multiple of 1/16
// within 64 of zero, so that a few products and sums are exact however a driver fuses or reorders them.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace reticle {

struct RandomType {
    enum class Kind { Unsigned, Signed, Float, Bool };
    std::string_view name;
    Kind kind = Kind::Unsigned;
    uint32_t bits = 32;
    uint32_t components = 1;
};

// A variable, or a part of one. Its text is a pattern, so an index may be random too.
struct RandomPlace {
    std::string pattern;
    const RandomType* type = nullptr;
    bool isWritable = true;
};

const RandomType& randomTypeNamed(std::string_view name);

class RandomExpressions {
public:
    explicit RandomExpressions(uint32_t seed);

    // The standard's distributions differ between libraries; the engine does not.
    uint32_t below(size_t count) { return static_cast<uint32_t>(engine_() % count); }
    bool oneIn(uint32_t count) { return below(count) == 0; }
    template <class List>
    const auto& oneOf(const List& list) {
        return list[below(std::size(list))];
    }

    const RandomType& anyType() { return *oneOf(types_); }
    std::string expression(const RandomType& type, int depth = 2);
    // In a pattern, `@` is the type's name and `#` its width less one. `$T` is an expression of that type,
    // `$u`, `$i`, `$f` and `$b` one of uint, int, float and bool, and `$v` and `$w` of vec3 and uvec3.
    std::string expand(std::string_view pattern, const RandomType& type, int depth = 1);

    std::vector<RandomPlace> places; // Those in scope.

private:
    std::string leaf(const RandomType& type, int depth);
    std::string literal(const RandomType& type);

    std::mt19937 engine_;
    std::vector<const RandomType*> types_;
};

} // namespace reticle
