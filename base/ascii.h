// Letter case and digits in names and keywords. Bytes outside ASCII stay as they are, whatever the locale.
#pragma once

#include <string>
#include <string_view>

namespace reticle {

inline std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

inline std::string upperCase(std::string_view text) {
    std::string upper(text);
    for (char& letter : upper)
        letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return upper;
}

// False for an empty text.
constexpr bool isAllDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace reticle
