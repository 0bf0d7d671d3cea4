#include "frontend/preprocessor/spaces.h"

#include <utility>

namespace reticle::glsl {
namespace {

// The first and last of each run. They include what has no width, such as marks of direction.
constexpr std::pair<std::string_view, std::string_view> wideSpaces[] = {
    {"\xc2\xa0", "\xc2\xa0"},
    {"\xc2\xad", "\xc2\xad"},
    {"\xc3\x82\xc2\xa0", "\xc3\x82\xc2\xa0"}, // UTF-8's no-break space, in a file that is read as Latin-1.
    {"\xe2\x80\x80", "\xe2\x80\x8f"},
    {"\xe2\x80\xa8", "\xe2\x80\xaf"},
    {"\xe2\x81\x9f", "\xe2\x81\xa9"},
    {"\xe3\x80\x80", "\xe3\x80\x80"},
    {"\xef\xbb\xbf", "\xef\xbb\xbf"},
};

// The length of the space that the text starts with, or 0.
size_t spaceLength(std::string_view text) {
    if ((text[0] & 0x80) == 0)
        return text[0] == '\t' || text[0] == '\v' || text[0] == '\f' || text[0] == '\r' ? 1 : 0;
    for (const auto& [first, last] : wideSpaces)
        if (const std::string_view character = text.substr(0, first.size());
            character >= first && character <= last)
            return first.size();
    return 0;
}

} // namespace

std::string withPlainSpaces(std::string_view text) {
    while (!text.empty() && (text.back() == '\0' || text.back() == '\x1a'))
        text.remove_suffix(1);
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const size_t space = spaceLength(text);
        plain += space > 0 ? ' ' : text[0];
        text.remove_prefix(space > 0 ? space : 1);
    }
    return plain;
}

} // namespace reticle::glsl
