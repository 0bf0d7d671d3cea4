#include "ui/cli/commands/words.h"

namespace reticle {
namespace {

bool isQuote(char character) {
    return character == '"' || character == '\'';
}

// Where the word that starts at `start` ends. Blanks within quotes belong to it.
size_t endOfWord(std::string_view text, size_t start) {
    char quote = 0;
    for (size_t at = start; at < text.size(); ++at) {
        if (quote == 0 && blanks.find(text[at]) != std::string_view::npos)
            return at;
        if (text[at] == quote)
            quote = 0;
        else if (quote == 0 && isQuote(text[at]))
            quote = text[at];
    }
    return text.size();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string unquoted(std::string_view text) {
    if (text.size() >= 2 && isQuote(text.front()) && text.back() == text.front())
        text = text.substr(1, text.size() - 2);
    return std::string(text);
}

std::optional<std::string> Words::option(std::string_view name) {
    const std::string_view text = rest_;
    for (size_t at = 0; at < text.size(); at = text.find_first_not_of(blanks, endOfWord(text, at))) {
        const std::string_view word = text.substr(at, endOfWord(text, at) - at);
        if (word.substr(0, word.find('=')) != name)
            continue;
        const size_t start = text.find_first_not_of(blanks, at + name.size() + 1);
        if (start == std::string_view::npos)
            fail("bad-arguments", "{} needs a value", name);
        const size_t end = endOfWord(text, start);
        std::string value = unquoted(text.substr(start, end - start));
        rest_ = std::string(trimmed(rest_.erase(at, end - at)));
        return value;
    }
    return std::nullopt;
}

std::string Words::word(std::string_view name, char separator) {
    std::string word = rest_.substr(0, std::min(rest_.find_first_of(blanks), rest_.find(separator)));
    if (word.empty())
        fail("bad-arguments", "{} is missing", name);
    const std::string_view after = trimmed(std::string_view(rest_).substr(word.size()));
    rest_ = std::string(trimmed(after.substr(after.starts_with(separator) ? 1 : 0)));
    return word;
}

std::string Words::rest(std::string_view name) {
    if (empty())
        fail("bad-arguments", "{} is missing", name);
    return std::exchange(rest_, {});
}

void Words::expectEnd() const {
    if (!empty())
        fail("bad-arguments", "'{}' was not expected", rest_);
}

} // namespace reticle
