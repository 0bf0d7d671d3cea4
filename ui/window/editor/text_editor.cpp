#include "ui/window/editor/text_editor.h"

#include "ui/window/editor/indentation.h"
#include "ui/window/editor/utf8.h"

#include <algorithm>
#include <atomic>

namespace reticle::window {
namespace {

uint64_t nextRevision() {
    static std::atomic<uint64_t> last = 0;
    return ++last;
}

size_t utf8Length(std::u32string_view text) {
    size_t length = text.size();
    for (const char32_t point : text)
        length += (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    return length;
}

} // namespace

TextEditor::TextEditor(std::string_view utf8, TextGrammar grammar)
    : buffer_(toCodePoints(utf8)), grammar_(grammar), tokens_(classify(buffer_.text(), grammar)),
      utf8_(toUtf8(buffer_.text())), revision_(nextRevision()) {}

std::string TextEditor::selectedText() const {
    return toUtf8(buffer_.slice(caret_.selection()));
}

void TextEditor::select(int anchor, int position) {
    run_ = Run::None;
    caret_.select(std::clamp(anchor, 0, buffer_.size()), std::clamp(position, 0, buffer_.size()));
}

void TextEditor::travel(Travel travel, bool selecting, int rowsPerPage) {
    run_ = Run::None;
    const int row = buffer_.rowOf(caret_.position());
    const int code = buffer_.rowRange(row).begin + static_cast<int>(buffer_.indentation(row).size());
    if (travel == Travel::LineStart && caret_.position() != code)
        select(selecting ? caret_.anchor() : code, code);
    else
        caret_.travel(buffer_, travel, selecting, rowsPerPage);
}

void TextEditor::apply(int position, size_t removed, std::u32string_view inserted) {
    const TextRange range{position, position + static_cast<int>(removed)};
    const bool isAscii = utf8_.size() == buffer_.text().size();
    utf8_.replace(isAscii ? position : utf8Length(buffer_.slice({0, position})),
                  utf8Length(buffer_.slice(range)), toUtf8(inserted));
    buffer_.replace(range, inserted);
    reclassify(tokens_, buffer_, range, static_cast<int>(inserted.size()), grammar_);
    revision_ = nextRevision();
    const int end = position + static_cast<int>(inserted.size());
    select(end, end);
}

void TextEditor::replace(TextRange range, std::u32string_view text) {
    replaceInRun(Run::None, range, text);
}

void TextEditor::replaceInRun(Run run, TextRange range, std::u32string_view text) {
    if (range.empty() && text.empty())
        return;
    undone_.clear();
    const Change& change =
        done_.emplace_back(Change{range.begin, std::u32string(buffer_.slice(range)), std::u32string(text),
                                  caret_.anchor(), caret_.position(), run != Run::None && run == run_});
    apply(change.position, change.removed.size(), change.inserted);
    run_ = run;
}

void TextEditor::adjust(TextRange range, std::u32string_view text) {
    if (text == buffer_.slice(range))
        return;
    replaceInRun(Run::Adjusting, range, text);
    caret_.select(range.begin, caret_.position());
}

void TextEditor::type(char32_t character) {
    TextRange range = caret_.selection();
    if (isBlank(character))
        run_ = Run::None;
    std::u32string text(1, character);
    if (const std::optional<std::u32string> indentation = indentationOfBrace(*this, range.begin, character)) {
        range.begin = buffer_.rowRange(buffer_.rowOf(range.begin)).begin;
        text.insert(0, *indentation);
    }
    replaceInRun(Run::Typing, range, text);
}

void TextEditor::breakLine() {
    TextRange range = caret_.selection();
    const int row = buffer_.rowOf(range.begin);
    const std::u32string opening = U'\n' + indentationAfter(*this, range.begin);
    // Blanks on either side of the break would be left over.
    while (range.begin > buffer_.rowRange(row).begin && isBlank(buffer_.text()[range.begin - 1]))
        --range.begin;
    const bool keepsItsIndentation = range.begin == buffer_.rowRange(row).begin;
    while (!keepsItsIndentation && isBlank(buffer_.text()[range.end]))
        ++range.end;
    const bool opensBlock =
        range.begin > 0 && buffer_.text()[range.begin - 1] == '{' && buffer_.text()[range.end] == '}';
    replace(range, opensBlock ? opening + U'\n' + std::u32string(buffer_.indentation(row)) : opening);
    const int cursor = range.begin + static_cast<int>(opening.size());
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
    TextRange crossed = caret_.selection();
    caret_.select(cursor, cursor);
    const std::u32string_view before = buffer_.slice({buffer_.rowRange(buffer_.rowOf(cursor)).begin, cursor});
    if (travel == Travel::Left && !before.empty() && before.find_first_not_of(U' ') == std::u32string::npos)
        crossed.begin -= static_cast<int>((before.size() - 1) % indentUnit(buffer_).size());
    replaceInRun(Run::Erasing, crossed, {});
}

TextRange TextEditor::selectedRows() const {
    const TextRange range = caret_.selection();
    // A selection that ends at a line's start does not include that line.
    return {buffer_.rowOf(range.begin), buffer_.rowOf(std::max(range.begin, range.end - 1)) + 1};
}

TextRange TextEditor::selectedLines() const {
    const TextRange rows = selectedRows();
    return {buffer_.rowRange(rows.begin).begin, buffer_.rowRange(rows.end - 1).end};
}

template <class Rewrite>
void TextEditor::rewriteSelectedRows(Rewrite rewrite) {
    const TextRange rows = selectedRows();
    const TextRange range = selectedLines();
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
    const std::u32string_view unit = indentUnit(buffer_);
    if (caret_.selection().empty())
        replace(caret_.selection(), unit.substr(buffer_.columnOf(caret_.position()) % unit.size()));
    else
        rewriteSelectedRows([unit](std::u32string& line) { line.insert(0, unit); });
}

void TextEditor::outdent() {
    const std::u32string_view unit = indentUnit(buffer_);
    const size_t spaces = unit == U"\t" ? tabWidth : unit.size();
    rewriteSelectedRows([spaces](std::u32string& line) {
        line.erase(0, line.starts_with(U'\t') ? 1 : std::min(line.find_first_not_of(U' '), spaces));
    });
}

void TextEditor::toggleComment() {
    const TextRange rows = selectedRows();
    const std::u32string sign = grammar_ == TextGrammar::Toml ? U"#" : U"//";
    size_t margin = std::u32string::npos;
    bool commented = true;
    for (int row = rows.begin; row < rows.end; ++row) {
        const size_t code = buffer_.indentation(row).size();
        if (code < buffer_.row(row).size()) {
            margin = std::min(margin, code);
            commented = commented && buffer_.row(row).substr(code).starts_with(sign);
        }
    }
    rewriteSelectedRows([&](std::u32string& line) {
        const size_t code = line.find_first_not_of(U" \t");
        if (code == std::u32string::npos)
            return;
        if (commented)
            line.erase(code, sign.size() + (line[code + sign.size()] == ' ' ? 1 : 0));
        else
            line.insert(margin, sign + U' ');
    });
}

void TextEditor::duplicateLines() {
    const TextRange lines = selectedLines();
    const int anchor = caret_.anchor();
    const int cursor = caret_.position();
    replace({lines.begin, lines.begin}, std::u32string(buffer_.slice(lines)) + U'\n');
    select(anchor + lines.length() + 1, cursor + lines.length() + 1);
}

void TextEditor::deleteLines() {
    const TextRange lines = selectedLines();
    if (lines.end < buffer_.size())
        replace({lines.begin, lines.end + 1}, {});
    else
        replace({std::max(lines.begin - 1, 0), lines.end}, {});
}

void TextEditor::moveLines(Travel way) {
    const bool up = way == Travel::Up;
    const int neighbour = up ? selectedRows().begin - 1 : selectedRows().end;
    if (neighbour < 0 || neighbour >= buffer_.rowCount())
        return;
    const TextRange passed = buffer_.rowRange(neighbour);
    const TextRange upper = up ? passed : selectedLines();
    const TextRange lower = up ? selectedLines() : passed;
    const int shift = (passed.length() + 1) * (up ? -1 : 1);
    const int anchor = caret_.anchor();
    const int cursor = caret_.position();
    replace({upper.begin, lower.end},
            std::u32string(buffer_.slice(lower)) + U'\n' + std::u32string(buffer_.slice(upper)));
    select(anchor + shift, cursor + shift);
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
    for (bool more = !done_.empty(); more;) {
        const Change& change = undone_.emplace_back(std::move(done_.back()));
        done_.pop_back();
        apply(change.position, change.inserted.size(), change.removed);
        select(change.anchorBefore, change.cursorBefore);
        more = change.joined;
    }
}

void TextEditor::redo() {
    for (bool more = !undone_.empty(); more;) {
        const Change& change = done_.emplace_back(std::move(undone_.back()));
        undone_.pop_back();
        apply(change.position, change.removed.size(), change.inserted);
        more = !undone_.empty() && undone_.back().joined;
    }
}

} // namespace reticle::window
