// Values as plain numbers, and numbers as colours.
#pragma once

#include "debugger/value.h"

#include <imgui.h>

#include <array>
#include <limits>
#include <optional>

namespace reticle::window {

// Up to four: a scalar, a vector's components, or the first leaves of anything else. What has no value is
// NaN.
std::vector<double> numbersOf(const Value& value);
bool hasBadNumber(const Value& value);
// With every float cut to that many digits.
std::string roundedText(const Value& value, int digits);
std::string roundedText(double number);

// Of the finite numbers that it is shown.
struct NumberRange {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void add(double number);
    bool empty() const { return least > most; }
    // From 0 to 1.
    double shareOf(double number) const;
    std::string text() const;
};

// One number goes from dark blue to yellow over the range. Several are red, green and blue, as they are if
// the range lies within 0 to 1. NaN is magenta and infinity cyan.
ImU32 paintOf(const std::array<double, 4>& numbers, size_t count, const NumberRange& range);
// Black or white.
ImU32 inkOn(ImU32 paint);

} // namespace reticle::window
