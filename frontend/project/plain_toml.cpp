#include "frontend/project/plain_toml.h"

#include "base/ascii.h"
#include "base/error.h"

#include <algorithm>
#include <cctype>

namespace reticle::project {
namespace {

constexpr int deepestNesting = 32;
constexpr std::string_view escapeLetters = "btnfr";
constexpr std::string_view escapedControls = "\b\t\n\f\r";

// The length of the escape that the text starts with, or 0 if TOML has no such escape.
size_t escapeLength(std::string_view text) {
    const char letter = text.size() > 1 ? text[1] : ' ';
    if (letter == '\\' || letter == '"' || escapeLetters.find(letter) != std::string_view::npos)
        return 2;
    const size_t length = letter == 'u' ? 6 : letter == 'U' ? 10 : 0;
    const size_t end = std::min(text.find_first_not_of("0123456789abcdefABCDEF", 2), text.size());
    return end >= length ? length : 0;
}

// One backslash that starts no escape shows that none of the lone ones does.
std::string withBackslashesEscaped(std::string_view body) {
    std::string doubled;
    bool isValid = true;
    for (size_t at = 0; at < body.size(); ++at) {
        doubled += body[at];
        if (body[at] != '\\')
            continue;
        const std::string_view escape = body.substr(at, 10);
        isValid &= escapeLength(escape) != 0;
        doubled += escape.starts_with("\\\\") || escape.starts_with("\\\"") ? body[++at] : '\\';
    }
    return isValid ? std::string(body) : doubled;
}

bool isBareLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-';
}

class TomlMender {
public:
    TomlMender(const std::string& file, std::string_view text) : file_(file), rest_(text) {}

    std::string run() {
        while (!rest_.empty()) {
            if (rest_.starts_with('#') || (rest_.starts_with("```") && last_ == '\n'))
                rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
            else if (rest_.starts_with("\"\"\"") || rest_.starts_with("'''"))
                copyLongString();
            else if (!copyString() && !replaceSign())
                isBareLetter(rest_.front()) || (rest_.front() == '.' && isAtValue()) ? copyWord()
                                                                                     : copySign();
        }
        return std::move(plain_);
    }

private:
    [[noreturn]] void fail(const char* code, const std::string& message) const {
        failAt(code, file_, 1 + static_cast<int>(std::ranges::count(plain_, '\n')), message);
    }

    std::string_view take(size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool isAtValue() const {
        return last_ == '=' || (!isInHeader_ && open_.ends_with('[') && (last_ == '[' || last_ == ','));
    }

    void copyLongString() {
        const std::string_view quotes = rest_.substr(0, 3);
        size_t end = 3;
        while (end < rest_.size() && !rest_.substr(end).starts_with(quotes))
            end += rest_[end] == '\\' && quotes.front() == '"' ? 2 : 1;
        // Up to two more quotes may stand just inside the closing ones.
        plain_ += take(std::min(rest_.find_first_not_of(quotes.front(), end), end + 5));
        last_ = '"';
    }

    bool copyString() {
        using Quotes = std::initializer_list<std::string_view>;
        const auto quoteAt = [&](size_t at, Quotes quotes) {
            for (const std::string_view quote : quotes)
                if (rest_.substr(at).starts_with(quote))
                    return quote.size();
            return size_t{0};
        };
        const Quotes doubles{"\"", "\u201c", "\u201d", "\u201e"};
        const Quotes singles{"'", "\u2018", "\u2019"};
        const bool isDouble = quoteAt(0, doubles) != 0;
        const size_t start = quoteAt(0, isDouble ? doubles : singles);
        if (start == 0)
            return false;
        const char quote = isDouble ? '"' : '\'';
        // Inside straight quotes, curly ones are text.
        const auto closeAt = [&](size_t at) -> size_t {
            return start == 1 ? rest_[at] == quote : quoteAt(at, isDouble ? doubles : singles);
        };
        size_t end = start;
        while (end < rest_.size() && rest_[end] != '\n' && closeAt(end) == 0)
            end += isDouble && rest_[end] == '\\' && rest_.substr(end + 1, 1) != "\n" ? 2 : 1;
        if (end >= rest_.size() || rest_[end] == '\n')
            fail("bad-input", fmt::format("the text in quotes has no closing {} on its line", quote));
        const std::string_view body = take(end + closeAt(end)).substr(start, end - start);
        plain_ += quote + (isDouble ? withBackslashesEscaped(body) : std::string(body)) + quote;
        last_ = '"';
        return true;
    }

    bool replaceSign() {
        constexpr std::pair<std::string_view, std::string_view> signs[] = {
            {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u2002", " "}, {"\u2003", " "},
            {"\u3000", " "}, {"\u200b", ""},  {"\ufeff", ""},  {"\u2212", "-"}, {"\u2013", "-"}};
        if (static_cast<unsigned char>(rest_.front()) < 0x80)
            return false;
        for (const auto& [sign, ascii] : signs) {
            if (rest_.starts_with(sign)) {
                take(sign.size());
                plain_ += ascii;
                return true;
            }
        }
        size_t length = 1;
        while (length < rest_.size() && (rest_[length] & 0xc0) == 0x80)
            ++length;
        fail("bad-input", fmt::format("'{}' can stand only in quotes or in a comment", take(length)));
    }

    void copyWord() {
        const bool isValue = isAtValue();
        size_t length = 1;
        while (length < rest_.size() && (isBareLetter(rest_[length]) || (isValue && rest_[length] == '.')))
            ++length;
        std::string word(take(length));
        const std::string lower = lowerCase(word);
        // [[Pass]] and [[pass.draw]] must be one array.
        if (isInHeader_ && dots_ == 0)
            isInPass_ = lower == "pass";
        if (isValue ? lower == "true" || lower == "false"
                    : isInHeader_ && (dots_ == 0 || (isInPass_ && dots_ == 1)))
            word = lower;
        // Shaders allow .5 and 1.
        if (const size_t start = word.starts_with('-') ? 1 : 0; isValue && word.size() > start + 1) {
            if (word[start] == '.')
                word.insert(start, "0");
            else if (word.ends_with('.'))
                word += '0';
        }
        plain_ += word;
        last_ = 'a';
    }

    void copySign() {
        const char sign = take(1).front();
        if (sign == '[' && last_ == '\n')
            isInHeader_ = true;
        if (sign == '[' || sign == '{')
            open_ += sign;
        else if ((sign == ']' || sign == '}') && !open_.empty())
            open_.pop_back();
        dots_ = sign == '.' ? dots_ + 1 : sign == '\n' || sign == ',' ? 0 : dots_;
        if (dots_ > deepestNesting || open_.size() > deepestNesting)
            fail("too-large", fmt::format("tables and lists may be nested {} deep", deepestNesting));
        isInHeader_ &= !open_.empty();
        plain_ += sign;
        if (sign != ' ' && sign != '\t' && (sign != '\n' || open_.empty()))
            last_ = sign;
    }

    const std::string& file_;
    std::string_view rest_;
    std::string plain_;
    std::string open_; // The brackets that are not yet closed.
    char last_ = '\n'; // The kind of the last token. A line's end counts only outside brackets.
    int dots_ = 0;     // In the key so far.
    bool isInHeader_ = false;
    bool isInPass_ = false;
};

} // namespace

std::string plainToml(const std::string& file, std::string_view text) {
    return TomlMender(file, text).run();
}

std::string pathMeantBy(std::string_view text) {
    std::string path;
    for (const char letter : text) {
        const size_t control = escapedControls.find(letter);
        path += letter == '\\' || control != std::string_view::npos ? '/' : letter;
        if (control != std::string_view::npos)
            path += escapeLetters[control];
    }
    return path;
}

} // namespace reticle::project
