#include "frontend/data/written_number.h"

#include "base/ascii.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// In lower case, with a space for whatever can only separate thousands.
std::string withAsciiSigns(std::string_view text) {
    constexpr std::pair<std::string_view, std::string_view> signs[] = {
        {"\u2212", "-"}, {"\u2013", "-"}, {"\u00a0", " "}, {"\u202f", " "},
        {"\u2009", " "}, {"\u2019", " "}, {"'", " "},      {"\u221e", "inf"}};
    std::string plain;
    while (!text.empty()) {
        const auto* sign =
            std::ranges::find_if(signs, [&](const auto& entry) { return text.starts_with(entry.first); });
        if (sign != std::end(signs)) {
            plain += sign->second;
            text.remove_prefix(sign->first.size());
        } else if (text.size() >= 3 && text.starts_with("\xef\xbc")) {
            // The full-width forms from U+FF01 on are in ASCII's order.
            plain += static_cast<char>((text[2] & 0x3f) + ' ');
            text.remove_prefix(3);
        } else {
            plain += text.front();
            text.remove_prefix(1);
        }
    }
    return lowerCase(plain);
}

// As in "12,345,678".
bool isInThousands(std::string_view digits) {
    const size_t first = digits.size() % 4;
    if (first == 0 || digits.size() < 5 || digits.front() == '0')
        return false;
    for (size_t i = 0; i < digits.size(); ++i)
        if (i % 4 == first ? digits[i] != digits[first] : !isAllDigits(digits.substr(i, 1)))
            return false;
    return !isAllDigits(digits.substr(first, 1));
}

} // namespace

std::optional<Number> parseWrittenNumber(std::string_view text, DecimalMark mark) {
    if (mark == DecimalMark::Point || text.find('.') == std::string_view::npos)
        if (const std::optional<Number> value = parseNumber(text))
            return value;
    std::string plain = withAsciiSigns(text);
    if (plain == "true" || plain == "false")
        return plain == "true" ? 1 : 0;
    const char otherMark = mark == DecimalMark::Point ? ',' : '.';
    const auto isSeparator = [&](char letter) { return letter == otherMark || letter == ' '; };
    const size_t start = plain.starts_with('-') || plain.starts_with('+') ? 1 : 0;
    const size_t end = std::min(plain.find(static_cast<char>(mark), start), plain.size());
    if (isInThousands(std::string_view(plain).substr(start, end - start)))
        plain.erase(std::remove_if(plain.begin(), plain.begin() + end, isSeparator), plain.begin() + end);
    if (plain.find(otherMark) != std::string::npos)
        return std::nullopt;
    std::ranges::replace(plain, ',', '.');
    return parseNumber(plain);
}

bool isWrittenNumber(std::string_view text) {
    return !text.empty() &&
           (parseWrittenNumber(text, DecimalMark::Point) || parseWrittenNumber(text, DecimalMark::Comma));
}

std::optional<std::string> misfitOf(Number value, const Scalar& type) {
    if (type.kind == Scalar::Kind::Float) {
        std::byte stored[8];
        const Scalar alone{type.kind, type.bytes};
        storeScalar(alone, value, stored);
        if (!std::isfinite(value) || std::isfinite(loadScalar(alone, stored)))
            return std::nullopt;
        return fmt::format("a number that a {}-bit float can hold", type.bytes * 8);
    }
    const Number span = std::ldexp(1.0L, static_cast<int>(type.bytes) * 8);
    const Number least = type.kind == Scalar::Kind::Signed ? -span / 2 : 0;
    if (value == std::floor(value) && value >= least && value < least + span)
        return std::nullopt;
    return fmt::format("an integer from {} to {}", spellScalar(type, least),
                       spellScalar(type, least + span - 1));
}

} // namespace reticle
