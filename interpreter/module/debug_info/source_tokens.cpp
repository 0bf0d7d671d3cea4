#include "interpreter/module/debug_info/source_tokens.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace reticle {
namespace {

constexpr std::array<std::string_view, 12> assigningSigns{
    "<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--"};

bool isWordCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

size_t lengthUpTo(std::string_view text, std::string_view end, size_t from) {
    const size_t found = text.find(end, from);
    return found == std::string_view::npos ? text.size() : found + end.size();
}

// Of the token, the comment or the space that the text starts with.
size_t pieceLength(std::string_view text) {
    if (text.starts_with("//"))
        return std::min(text.find('\n'), text.size());
    if (text.starts_with("/*"))
        return lengthUpTo(text, "*/", 2);
    if (text.starts_with("\\\n") || text.starts_with("\\\r\n"))
        return lengthUpTo(text, "\n", 1);
    if (text[0] == '"')
        return std::min(lengthUpTo(text, "\"", 1), text.find('\n'));
    if (isWordCharacter(text[0]))
        return std::ranges::find_if_not(text, isWordCharacter) - text.begin();
    for (const std::string_view sign : assigningSigns)
        if (text.starts_with(sign))
            return sign.size();
    const bool compares = text.size() > 1 && text[1] == '=' && std::string_view("=!<>").find(text[0]) < 4;
    return compares ? 2 : 1;
}

class SourceSplitter {
public:
    explicit SourceSplitter(std::string_view file) : file_(file) {}

    SourceTokens split(std::string_view text) {
        while (!text.empty()) {
            const std::string_view piece = text.substr(0, pieceLength(text));
            text.remove_prefix(piece.size());
            const bool isBlank = std::isspace(static_cast<unsigned char>(piece[0])) != 0 ||
                                 piece[0] == '\\' || piece.starts_with("//") || piece.starts_with("/*");
            if (!isBlank)
                (piece == "#" || !directive_.empty() ? directive_ : result_.tokens)
                    .push_back({piece, isOwnFile_ ? line_ : 0});
            line_ += static_cast<int>(std::ranges::count(piece, '\n'));
            if (piece == "\n")
                endDirective();
        }
        return std::move(result_);
    }

private:
    void endDirective() {
        if (directive_.size() > 2 && directive_[1].text == "line") {
            const std::string_view number = directive_[2].text.substr(0, 9);
            std::from_chars(number.data(), number.data() + number.size(), line_);
            if (directive_.size() > 3 && directive_[3].text.starts_with('"'))
                isOwnFile_ = directive_[3].text.substr(1, directive_[3].text.size() - 2) == file_;
        }
        if (directive_.size() > 2 && directive_[1].text == "define" &&
            std::ranges::any_of(directive_, &SourceToken::assigns))
            result_.assigningMacros.push_back(directive_[2].text);
        directive_.clear();
    }

    std::string_view file_;
    SourceTokens result_;
    std::vector<SourceToken> directive_;
    int line_ = 1;
    bool isOwnFile_ = true;
};

} // namespace

bool SourceToken::isName() const {
    return !text.empty() && isWordCharacter(text[0]) &&
           std::isdigit(static_cast<unsigned char>(text[0])) == 0;
}

bool SourceToken::assigns() const {
    return text == "=" || std::ranges::count(assigningSigns, text) != 0;
}

SourceTokens splitSource(std::string_view text, std::string_view file) {
    return SourceSplitter(file).split(text);
}

} // namespace reticle
