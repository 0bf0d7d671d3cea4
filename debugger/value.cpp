#include "debugger/value.h"

#include "base/overloaded.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace reticle {
namespace {

template <class Float>
std::string floatToString(Float number) {
    if (!std::isfinite(number))
        return std::isnan(number) ? "NaN" : number < 0 ? "-Inf" : "Inf";
    return fmt::format("{}", number);
}

std::string scalarToString(const Value& value) {
    const char* const state =
        value.state == Value::State::OptimizedOut ? "<optimized out>" : "<uninitialized>";
    const std::string text =
        std::visit(Overloaded{[](std::monostate) { return std::string(); },
                              [](float number) { return floatToString(number); },
                              [](double number) { return floatToString(number); },
                              [](const auto& other) { return fmt::format("{}", other); }},
                   value.scalar);
    return value.state == Value::State::Known ? text : text.empty() ? state : text + " " + state;
}

bool hasNoNumber(const Value& value) {
    return value.parts.empty() ? std::holds_alternative<std::monostate>(value.scalar)
                               : std::ranges::all_of(value.parts, hasNoNumber);
}

} // namespace

std::string toString(const Value& value) {
    using enum Value::Shape;
    if (value.shape == Scalar || value.shape == Opaque ||
        (value.state != Value::State::Known && value.total == value.parts.size() && hasNoNumber(value)))
        return scalarToString(value);
    std::string text;
    for (const Value& part : value.parts)
        text +=
            (text.empty() ? "" : ", ") + (value.shape == Struct ? part.name + " = " : "") + toString(part);
    if (value.total > value.parts.size())
        text += fmt::format("{}... {} more", text.empty() ? "" : ", ", value.total - value.parts.size());
    return value.shape == Struct  ? "{" + text + "}"
           : value.shape == Array ? "[" + text + "]"
                                  : "(" + text + ")";
}

bool sameBits(const Value& a, const Value& b) {
    const auto same = [&]<class T>(const T& scalar) {
        if constexpr (std::is_floating_point_v<T>)
            return std::bit_cast<uint64_t>(double{scalar}) ==
                   std::bit_cast<uint64_t>(double{std::get<T>(b.scalar)});
        else
            return scalar == std::get<T>(b.scalar);
    };
    return a.scalar.index() == b.scalar.index() && std::visit(same, a.scalar) &&
           std::ranges::equal(a.parts, b.parts, sameBits);
}

} // namespace reticle
