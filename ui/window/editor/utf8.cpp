#include "ui/window/editor/utf8.h"

#include <array>
#include <bit>

namespace reticle::window {

std::u32string toCodePoints(std::string_view utf8) {
    std::u32string text;
    text.reserve(utf8.size());
    for (size_t at = 0; at < utf8.size();) {
        const auto lead = static_cast<unsigned char>(utf8[at++]);
        const int length = std::countl_one(lead);
        char32_t point = lead & (0x7F >> length);
        int found = 1;
        for (; found < length && at < utf8.size() && (utf8[at] & 0xC0) == 0x80; ++found)
            point = point << 6 | (utf8[at++] & 0x3F);
        const bool valid = length == 0 || (length >= 2 && length <= 4 && found == length);
        text += valid ? point : U'\uFFFD';
    }
    return text;
}

std::string toUtf8(std::u32string_view text) {
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    std::string utf8;
    utf8.reserve(text.size());
    for (const char32_t point : text) {
        const int following = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
        utf8 += static_cast<char>(leads[following] | point >> (6 * following));
        for (int i = following - 1; i >= 0; --i)
            utf8 += static_cast<char>(0x80 | (point >> (6 * i) & 0x3F));
    }
    return utf8;
}

} // namespace reticle::window
