#include "ui/window/editor/indentation.h"

#include "ui/window/editor/brackets.h"

#include <algorithm>

namespace reticle::window {
namespace {

// The row on which the code that ends here starts, if its parentheses span several.
int rowOfOpening(const TextEditor& editor, int end) {
    const TextBuffer& buffer = editor.buffer();
    const bool closes = end > 0 && buffer.text()[end - 1] == ')';
    return buffer.rowOf(closes ? partnerOf(editor, end - 1).value_or(end) : end);
}

// Whether the code that ends here, such as `if (a)`, waits for the statement that it governs.
bool awaitsStatement(const TextEditor& editor, int end) {
    const TextBuffer& buffer = editor.buffer();
    if (end == 0 || buffer.text()[end - 1] != ')') {
        const std::u32string_view word = buffer.slice(buffer.wordAt(end));
        return word == U"else" || word == U"do";
    }
    const std::u32string_view word =
        buffer.slice(buffer.wordAt(endOfCodeBefore(editor, partnerOf(editor, end - 1).value_or(0))));
    return word == U"if" || word == U"for" || word == U"while";
}

// The row whose indentation the block that opens at this brace goes by.
int rowOfBlock(const TextEditor& editor, int brace) {
    const TextBuffer& buffer = editor.buffer();
    const int before = endOfCodeBefore(editor, brace);
    return buffer.rowOf(before) == buffer.rowOf(brace) ? rowOfOpening(editor, before) : buffer.rowOf(brace);
}

} // namespace

std::u32string_view indentUnit(const TextBuffer& buffer) {
    constexpr std::u32string_view spaces = U"        ";
    constexpr int rowsRead = 1000;
    for (int row = 1; row < std::min(buffer.rowCount(), rowsRead); ++row) {
        const std::u32string_view inner = buffer.indentation(row);
        const size_t outer = buffer.indentation(row - 1).size();
        if (inner.starts_with(U'\t'))
            return U"\t";
        if (buffer.row(row - 1).ends_with(U'{') && inner.size() > outer + 1 &&
            inner.size() < buffer.row(row).size())
            return spaces.substr(0, inner.size() - outer);
    }
    return spaces.substr(0, tabWidth);
}

std::u32string indentationAfter(const TextEditor& editor, int position) {
    const TextBuffer& buffer = editor.buffer();
    int row = buffer.rowOf(position);
    const int start = buffer.rowRange(row).begin;
    const int end = endOfCodeBefore(editor, position);
    if (end <= start)
        return std::u32string(buffer.indentation(row).substr(0, position - start));
    const char32_t last = buffer.text()[end - 1];
    if (last == '{' || awaitsStatement(editor, end)) {
        row = last == '{' ? rowOfBlock(editor, end - 1) : rowOfOpening(editor, end);
        return std::u32string(buffer.indentation(row)).append(indentUnit(buffer));
    }
    if (last == ';') {
        row = rowOfOpening(editor, end - 1);
        for (int above = 0;
             awaitsStatement(editor, above = endOfCodeBefore(editor, buffer.rowRange(row).begin));)
            row = rowOfOpening(editor, above);
    }
    return std::u32string(buffer.indentation(row));
}

std::optional<std::u32string> indentationOfBrace(const TextEditor& editor, int position, char32_t character) {
    const TextBuffer& buffer = editor.buffer();
    const int row = buffer.rowOf(position);
    const int start = buffer.rowRange(row).begin;
    if ((character != '{' && character != '}') ||
        position > start + static_cast<int>(buffer.indentation(row).size()) ||
        (start > 0 && editor.tokens()[start - 1] == Token::Comment))
        return std::nullopt;
    if (character == '}') {
        const std::optional<int> opening = unclosedBefore(editor, position, '{');
        return std::u32string(opening ? buffer.indentation(rowOfBlock(editor, *opening)) : U"");
    }
    const int above = endOfCodeBefore(editor, position);
    if (!awaitsStatement(editor, above))
        return std::nullopt;
    return std::u32string(buffer.indentation(rowOfOpening(editor, above)));
}

} // namespace reticle::window
