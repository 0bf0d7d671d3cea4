#include "base/escaping/shell_word.h"

#include <algorithm>
#include <cctype>

namespace reticle {

std::string shellWord(const std::string& text) {
    const auto isPlain = [](unsigned char letter) {
        return (letter < 0x80 && std::isalnum(letter) != 0) ||
               std::string_view("+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    // zsh expands a word that starts with =.
    if (!text.empty() && text[0] != '=' && std::ranges::all_of(text, isPlain))
        return text;
    std::string quoted = "'";
    for (const char letter : text) {
        // fish reads a backslash even within single quotes.
        if (letter == '\'' || letter == '\\')
            quoted += {'\'', '\\', letter, '\''};
        else
            quoted += letter;
    }
    return quoted + "'";
}

std::string shellPath(const std::string& path) {
    return shellWord(path.starts_with('-') ? "./" + path : path);
}

} // namespace reticle
