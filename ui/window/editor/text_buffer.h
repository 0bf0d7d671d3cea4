// Text as code points, with its lines indexed. Positions, rows and columns count from 0. Every character
// is one column wide, except a tab, which reaches the next tab stop.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reticle::window {

constexpr int tabWidth = 4;

constexpr int columnAfter(int column, char32_t character) {
    return character == '\t' ? (column / tabWidth + 1) * tabWidth : column + 1;
}

constexpr bool isBlank(char32_t character) {
    return character == ' ' || character == '\t';
}

constexpr bool isDigit(char32_t character) {
    return character >= '0' && character <= '9';
}

constexpr bool isWordCharacter(char32_t character) {
    return isDigit(character) || character == '_' ||
           ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') || character >= 0xC0;
}

// Of Latin-1, Greek and Cyrillic letters.
constexpr char32_t lowerCase(char32_t c) {
    const bool isCapital = (c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) ||
                           (c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F);
    return isCapital ? c + 0x20 : c >= 0x400 && c <= 0x40F ? c + 0x50 : c;
}

struct TextRange {
    int begin = 0;
    int end = 0;

    bool empty() const { return begin == end; }
    int length() const { return end - begin; }
    // Its ends included.
    bool touches(int position) const { return position >= begin && position <= end; }
    bool operator==(const TextRange&) const = default;
};

class TextBuffer {
public:
    explicit TextBuffer(std::u32string_view text);

    void replace(TextRange range, std::u32string_view text);

    const std::u32string& text() const { return text_; }
    std::u32string_view slice(TextRange range) const;
    int size() const { return static_cast<int>(text_.size()); }

    int rowCount() const { return static_cast<int>(rowStarts_.size()); }
    int widestRow() const { return widestRow_; }
    // Without its line end.
    TextRange rowRange(int row) const;
    std::u32string_view row(int row) const { return slice(rowRange(row)); }
    std::u32string_view indentation(int row) const;

    int rowOf(int position) const;
    int columnOf(int position) const;
    // The gap between characters that is nearest to a point, which may lie outside the text.
    int positionAt(int row, float column) const;
    // Empty when no word touches the position.
    TextRange wordAt(int position) const;

private:
    std::u32string text_;
    std::vector<int> rowStarts_{0};
    std::vector<int> rowWidths_{0};
    int widestRow_ = 0;
};

} // namespace reticle::window
