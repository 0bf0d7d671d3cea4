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

// Where the first word that is wanted starts, or npos.
template <class Test>
size_t findWord(std::string_view text, Test isWanted) {
    for (size_t at = 0; at < text.size(); at = text.find_first_not_of(blanks, endOfWord(text, at)))
        if (isWanted(text.substr(at, endOfWord(text, at) - at)))
            return at;
    return std::string_view::npos;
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
    const size_t at =
        findWord(text, [&](std::string_view word) { return word.substr(0, word.find('=')) == name; });
    if (at == std::string_view::npos)
        return std::nullopt;
    const size_t start = text.find_first_not_of(blanks, at + name.size() + 1);
    if (start == std::string_view::npos)
        fail("bad-arguments", "{} needs a value", name);
    const size_t end = endOfWord(text, start);
    std::string value = unquoted(text.substr(start, end - start));
    taken_.append(" ").append(text.substr(at, end - at));
    rest_ = std::string(trimmed(rest_.erase(at, end - at)));
    return value;
}

bool Words::flag(std::string_view name) {
    const size_t at = findWord(rest_, [&](std::string_view word) { return word == name; });
    if (at == std::string_view::npos)
        return false;
    rest_ = std::string(trimmed(rest_.erase(at, name.size())));
    return true;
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

std::string Words::restAsName() {
    const size_t at = findWord(rest_, [](std::string_view word) { return word.starts_with("--"); });
    if (at != std::string_view::npos)
        fail("bad-arguments", "'{}' was not expected", rest_.substr(at));
    return unquoted(std::exchange(rest_, {}));
}

std::string_view Words::peekLast() const {
    return std::string_view(rest_).substr(rest_.find_last_of(" \t,") + 1);
}

std::string Words::lastWord(std::string_view name) {
    std::string word(peekLast());
    if (word.empty())
        fail("bad-arguments", "{} is missing", name);
    rest_.resize(rest_.size() - word.size());
    rest_.resize(rest_.find_last_not_of(" \t,") + 1);
    return word;
}

void Words::expectEnd() const {
    if (!empty())
        fail("bad-arguments", "'{}' was not expected", rest_);
}

} // namespace reticle
