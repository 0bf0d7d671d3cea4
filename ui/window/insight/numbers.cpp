#include "ui/window/insight/numbers.h"

#include "ui/window/frame_model/image_shading.h"
#include "ui/window/model/value_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

namespace reticle::window {
namespace {

void collectNumbers(const Value& value, std::vector<double>& numbers) {
    for (size_t i = 0; i < value.parts.size() && numbers.size() < 4; ++i)
        collectNumbers(value.parts[i], numbers);
    if (value.shape != Value::Shape::Scalar)
        return;
    numbers.push_back(std::visit(
        [](const auto& scalar) {
            if constexpr (std::is_arithmetic_v<std::decay_t<decltype(scalar)>>)
                return static_cast<double>(scalar);
            else
                return std::nan("");
        },
        value.scalar));
}

void roundFloats(Value& value, int digits) {
    for (Value& part : value.parts)
        roundFloats(part, digits);
    float* const number = std::get_if<float>(&value.scalar);
    if (number == nullptr || !std::isfinite(*number))
        return;
    // Whole digits stay: 1234.5 is not 1230.
    const bool isLarge = std::abs(*number) >= std::pow(10, digits - 1) && std::abs(*number) < 1e6F;
    const std::string text =
        fmt::format("{:.{}g}", isLarge ? std::round(*number) : *number, isLarge ? 6 : digits);
    std::from_chars(text.data(), text.data() + text.size(), *number);
}

ImU32 paintOfBytes(const std::array<uint8_t, 4>& bytes) {
    return IM_COL32(bytes[0], bytes[1], bytes[2], bytes[3]);
}

// Each stop is lighter than the last, and none is near the paints of NaN and infinity.
ImU32 rampPaint(double share) {
    constexpr std::array<std::array<double, 3>, 5> ramp{
        {{38, 30, 96}, {44, 92, 160}, {36, 152, 140}, {120, 204, 90}, {250, 230, 70}}};
    const double place = share * (ramp.size() - 1);
    const size_t below = std::min(static_cast<size_t>(place), ramp.size() - 2);
    std::array<uint8_t, 4> bytes{0, 0, 0, 255};
    for (size_t i = 0; i < 3; ++i)
        bytes[i] =
            std::lround(std::lerp(ramp[below][i], ramp[below + 1][i], place - static_cast<double>(below)));
    return paintOfBytes(bytes);
}

} // namespace

std::vector<double> numbersOf(const Value& value) {
    std::vector<double> numbers;
    collectNumbers(value, numbers);
    return numbers;
}

bool hasBadNumber(const Value& value) {
    const float* single = std::get_if<float>(&value.scalar);
    const double* wide = std::get_if<double>(&value.scalar);
    return (single != nullptr && !std::isfinite(*single)) || (wide != nullptr && !std::isfinite(*wide)) ||
           std::ranges::any_of(value.parts, hasBadNumber);
}

std::string roundedText(const Value& value, int digits) {
    Value rounded = value;
    roundFloats(rounded, digits);
    return briefText(rounded);
}

std::string roundedText(double number) {
    if (!std::isfinite(number))
        return toString(Value{.scalar = number});
    const bool isWhole = number == std::floor(number) && std::abs(number) < 1e10;
    return isWhole ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
}

void NumberRange::add(double number) {
    if (std::isfinite(number)) {
        least = std::min(least, number);
        most = std::max(most, number);
    }
}

double NumberRange::shareOf(double number) const {
    return least < most ? std::clamp((number / 2 - least / 2) / (most / 2 - least / 2), 0.0, 1.0) : 0.5;
}

std::string NumberRange::text() const {
    return empty()         ? ""
           : least == most ? roundedText(least)
                           : roundedText(least) + " to " + roundedText(most);
}

ImU32 paintOf(const std::array<double, 4>& numbers, size_t count, const NumberRange& range) {
    const std::span<const double> used(numbers.data(), std::min(count, numbers.size()));
    if (std::ranges::any_of(used, [](double number) { return std::isnan(number); }))
        return paintOfBytes(nanPaint);
    if (std::ranges::any_of(used, [](double number) { return std::isinf(number); }))
        return paintOfBytes(infinityPaint);
    if (count <= 1)
        return rampPaint(range.shareOf(numbers[0]));
    const NumberRange shown{std::min(range.least, 0.0), std::max(range.most, 1.0)};
    std::array<uint8_t, 4> bytes{0, 0, 0, 255};
    for (size_t i = 0; i < std::min<size_t>(count, 3); ++i)
        bytes[i] = std::lround(255 * shown.shareOf(numbers[i]));
    return paintOfBytes(bytes);
}

ImU32 inkOn(ImU32 paint) {
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(paint);
    return 0.3F * colour.x + 0.6F * colour.y + 0.1F * colour.z > 0.52F ? IM_COL32_BLACK : IM_COL32_WHITE;
}

} // namespace reticle::window
