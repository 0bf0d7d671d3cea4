#include "base/escaping/printable.h"

#include <algorithm>
#include <array>
#include <bit>

namespace reticle {
namespace {

// Unicode's Bidi_Control, and its line and paragraph separators.
bool rearrangesText(char32_t code) {
    return code == 0x61c || code == 0x200e || code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

// The bytes of the first character, or 0 if it must not be shown.
size_t printableLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80)
        return (lead >= ' ' && lead != 0x7f) || lead == '\t' ? 1 : 0;
    const size_t length = std::countl_one(lead);
    if (length < 2 || length > 4 || length > text.size())
        return 0;
    char32_t code = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (byte & 0x3f);
    }
    // Smaller codes are overlong forms, or the C1 controls.
    constexpr std::array<char32_t, 5> least{0, 0, 0xa0, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate && !rearrangesText(code) ? length : 0;
}

std::string withControlsSpelled(std::string_view text, bool keepsNewlines) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string shown;
    while (!text.empty()) {
        const auto byte = static_cast<unsigned char>(text[0]);
        const size_t length = keepsNewlines && byte == '\n' ? 1 : printableLength(text);
        if (length == 0)
            shown += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
        else
            shown += text.substr(0, length);
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return shown;
}

} // namespace

std::string printable(std::string_view text) {
    return withControlsSpelled(text, false);
}

std::string printableLines(std::string_view text) {
    return withControlsSpelled(text, true);
}

} // namespace reticle
