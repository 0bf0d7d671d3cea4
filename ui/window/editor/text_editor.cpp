#include "ui/window/editor/text_editor.h"

#include "ui/window/editor/utf8.h"

#include <algorithm>

namespace reticle::window {
namespace {

// How many characters make up the first level of a line's indentation.
size_t firstIndentLength(std::u32string_view line) {
    if (line.starts_with(U'\t'))
        return 1;
    return std::min({line.find_first_not_of(U' '), line.size(), size_t{tabWidth}});
}

} // namespace

TextEditor::TextEditor(std::string_view utf8) : buffer_(toCodePoints(utf8)), utf8_(utf8) {}

std::string TextEditor::selectedText() const {
    return toUtf8(buffer_.slice(caret_.selection()));
}

void TextEditor::select(int anchor, int position) {
    typing_ = false;
    caret_.select(std::clamp(anchor, 0, buffer_.size()), std::clamp(position, 0, buffer_.size()));
}

void TextEditor::travel(Travel travel, bool selecting, int rowsPerPage) {
    typing_ = false;
    const int row = buffer_.rowOf(caret_.position());
    const int code = buffer_.rowRange(row).begin + static_cast<int>(buffer_.indentation(row).size());
    if (travel == Travel::LineStart && caret_.position() != code)
        select(selecting ? caret_.anchor() : code, code);
    else
        caret_.travel(buffer_, travel, selecting, rowsPerPage);
}

void TextEditor::apply(int position, size_t removed, std::u32string_view inserted) {
    buffer_.replace({position, position + static_cast<int>(removed)}, inserted);
    utf8_ = toUtf8(buffer_.text());
    const int end = position + static_cast<int>(inserted.size());
    select(end, end);
}

void TextEditor::replace(TextRange range, std::u32string_view text) {
    if (range.empty() && text.empty())
        return;
    undone_.clear();
    const Change& change =
        done_.emplace_back(Change{range.begin, std::u32string(buffer_.slice(range)), std::u32string(text),
                                  caret_.anchor(), caret_.position()});
    apply(change.position, change.removed.size(), change.inserted);
}

void TextEditor::type(char32_t character) {
    TextRange range = caret_.selection();
    const int start = buffer_.rowRange(buffer_.rowOf(range.begin)).begin;
    const std::u32string_view before = buffer_.slice({start, range.begin});
    if (character == '}' && before.find_first_not_of(U" \t") == std::u32string_view::npos)
        range.begin -= static_cast<int>(firstIndentLength(before));
    const bool continues = typing_ && range.empty() && !isBlank(character);
    replace(range, {&character, 1});
    if (continues) {
        done_.pop_back();
        done_.back().inserted += character;
    }
    typing_ = true;
}

void TextEditor::breakLine() {
    const TextRange range = caret_.selection();
    const int row = buffer_.rowOf(range.begin);
    const std::u32string_view before = buffer_.slice({buffer_.rowRange(row).begin, range.begin});
    const std::u32string outer = U'\n' + std::u32string(buffer_.indentation(row).substr(0, before.size()));
    const size_t last = before.find_last_not_of(U" \t");
    if (last == std::u32string_view::npos || before[last] != '{') {
        replace(range, outer);
        return;
    }
    const std::u32string inner = outer + std::u32string(indentUnit());
    replace(range, buffer_.text()[range.end] == '}' ? inner + outer : inner);
    const int cursor = range.begin + static_cast<int>(inner.size());
    select(cursor, cursor);
}

void TextEditor::paste(std::string_view utf8) {
    std::u32string text;
    char32_t previous = 0;
    for (const char32_t character : toCodePoints(utf8)) {
        if (character != '\n' || previous != '\r')
            text += character == '\r' ? U'\n' : character;
        previous = character;
    }
    replace(caret_.selection(), text);
}

void TextEditor::erase(Travel travel) {
    if (!caret_.selection().empty()) {
        replace(caret_.selection(), {});
        return;
    }
    const int cursor = caret_.position();
    caret_.travel(buffer_, travel, true, 1);
    const TextRange crossed = caret_.selection();
    select(cursor, cursor);
    replace(crossed, {});
}

std::u32string_view TextEditor::indentUnit() const {
    return buffer_.text().find(U"\n\t") != std::u32string::npos ? U"\t" : U"    ";
}

TextRange TextEditor::selectedRows() const {
    const TextRange range = caret_.selection();
    // A selection that ends at a line's start does not include that line.
    return {buffer_.rowOf(range.begin), buffer_.rowOf(std::max(range.begin, range.end - 1)) + 1};
}

template <class Rewrite>
void TextEditor::rewriteSelectedRows(Rewrite rewrite) {
    const TextRange rows = selectedRows();
    const TextRange range{buffer_.rowRange(rows.begin).begin, buffer_.rowRange(rows.end - 1).end};
    std::u32string text;
    for (int row = rows.begin; row < rows.end; ++row) {
        std::u32string line(buffer_.row(row));
        if (!line.empty())
            rewrite(line);
        text += (row > rows.begin ? U"\n" : U"") + line;
    }
    if (text == buffer_.slice(range))
        return;
    const bool hadSelection = !caret_.selection().empty();
    const int fromEnd = range.end - caret_.position();
    replace(range, text);
    const int cursor = hadSelection ? caret_.position() : std::max(range.begin, caret_.position() - fromEnd);
    select(hadSelection ? range.begin : cursor, cursor);
}

void TextEditor::indent() {
    const std::u32string_view unit = indentUnit();
    if (caret_.selection().empty())
        replace(caret_.selection(), unit.substr(buffer_.columnOf(caret_.position()) % unit.size()));
    else
        rewriteSelectedRows([unit](std::u32string& line) { line.insert(0, unit); });
}

void TextEditor::outdent() {
    rewriteSelectedRows([](std::u32string& line) { line.erase(0, firstIndentLength(line)); });
}

void TextEditor::toggleComment() {
    const TextRange rows = selectedRows();
    size_t margin = std::u32string::npos;
    bool commented = true;
    for (int row = rows.begin; row < rows.end; ++row) {
        const size_t code = buffer_.indentation(row).size();
        if (code < buffer_.row(row).size()) {
            margin = std::min(margin, code);
            commented = commented && buffer_.row(row).substr(code).starts_with(U"//");
        }
    }
    rewriteSelectedRows([&](std::u32string& line) {
        const size_t code = line.find_first_not_of(U" \t");
        if (code == std::u32string::npos)
            return;
        if (commented)
            line.erase(code, line[code + 2] == ' ' ? 3 : 2);
        else
            line.insert(margin, U"// ");
    });
}

void TextEditor::replaceAll(std::string_view utf8) {
    if (utf8 == utf8_)
        return;
    const int row = buffer_.rowOf(caret_.position());
    const int column = buffer_.columnOf(caret_.position());
    replace({0, buffer_.size()}, toCodePoints(utf8));
    const int cursor = buffer_.positionAt(row, static_cast<float>(column));
    select(cursor, cursor);
}

void TextEditor::undo() {
    if (done_.empty())
        return;
    const Change& change = undone_.emplace_back(std::move(done_.back()));
    done_.pop_back();
    apply(change.position, change.inserted.size(), change.removed);
    select(change.anchorBefore, change.cursorBefore);
}

void TextEditor::redo() {
    if (undone_.empty())
        return;
    const Change& change = done_.emplace_back(std::move(undone_.back()));
    undone_.pop_back();
    apply(change.position, change.removed.size(), change.inserted);
}

} // namespace reticle::window
