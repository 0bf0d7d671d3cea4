#include "ui/window/aids/search_bar.h"

#include "ui/window/code/code_keys.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/widgets/controls.h"

#include <fmt/core.h>

#include <charconv>

namespace reticle::window {
namespace {

// Cuts a flat button off the left of the row. True when it is clicked.
bool barButton(Box& row, const char* name, std::string_view face, std::string_view keys, bool on = false) {
    const Box box = row.cutLeft(std::max(sizeOf(face).x + px(14), px(26)));
    row.cutLeft(px(2));
    const bool clicked = hotspot(name, box);
    if (on || ImGui::IsItemHovered())
        fill(box, on ? faded(theme().accent, 0.3F) : faded(theme().text, 0.1F), px(5));
    drawText({{box.centre().x - sizeOf(face).x / 2, box.min.y}, box.max}, on ? theme().text : theme().muted,
             face);
    tooltip(name, keys);
    report(std::string("button.") + name, box, on ? "on" : "off");
    return clicked;
}

// LINE or LINE:COLUMN, both from 1.
std::optional<std::pair<int, int>> readLineAndColumn(std::string text) {
    std::erase(text, ' ');
    std::pair place(0, 0);
    const char* end = text.data() + text.size();
    std::from_chars_result read = std::from_chars(text.data(), end, place.first);
    if (read.ec == std::errc() && read.ptr != end && *read.ptr == ':' && ++read.ptr != end)
        read = std::from_chars(read.ptr, end, place.second);
    return read.ec == std::errc() && read.ptr == end ? std::optional(place) : std::nullopt;
}

} // namespace

void SearchBar::open(Mode mode, const TextEditor& editor) {
    mode_ = mode;
    const TextBuffer& buffer = editor.buffer();
    const TextRange selection = editor.caret().selection();
    if (mode != Mode::GoToLine && !selection.empty() && !std::ranges::count(matchesIn(editor), selection) &&
        buffer.rowOf(selection.begin) == buffer.rowOf(selection.end))
        query_.editor.replaceAll(editor.selectedText());
    const bool knowsWhat = mode == Mode::Replace && typedIn_ == &query_ && !query_.text().empty();
    typedIn_ = mode == Mode::GoToLine ? &line_ : knowsWhat ? &replacement_ : &query_;
    line_.editor.replaceAll("");
    typedIn_->selectAll();
}

void SearchBar::close() {
    mode_ = Mode::Closed;
    typedIn_ = nullptr;
}

std::span<const TextRange> SearchBar::matchesIn(const TextEditor& editor) {
    if (mode_ != Mode::Find && mode_ != Mode::Replace)
        return {};
    TextSearch search{query_.text(), matchesCase_, wholeWords_};
    if (search != searched_ || editor.revision() != searchedRevision_) {
        searched_ = std::move(search);
        searchedRevision_ = editor.revision();
        matches_ = findMatches(editor.buffer(), searched_);
        replaced_ = 0;
    }
    return matches_;
}

void SearchBar::selectMatch(TextEditor& editor, int from, bool forwards) {
    const std::span<const TextRange> matches = matchesIn(editor);
    if (matches.empty())
        return;
    const size_t next = std::ranges::lower_bound(matches, from, {}, &TextRange::begin) - matches.begin();
    const TextRange match = matches[(forwards ? next : next + matches.size() - 1) % matches.size()];
    editor.select(match.begin, match.end);
    jumped_ = true;
}

void SearchBar::step(TextEditor& editor, bool forwards) {
    TextRange from = editor.caret().selection();
    if (query_.text().empty()) {
        from = from.empty() ? editor.buffer().wordAt(from.begin) : from;
        query_.editor.replaceAll(toUtf8(editor.buffer().slice(from)));
    }
    if (mode_ != Mode::Find && mode_ != Mode::Replace) {
        close();
        mode_ = Mode::Find;
    }
    selectMatch(editor, forwards ? from.end : from.begin, forwards);
}

void SearchBar::replaceOne(Document& document) {
    TextEditor& editor = document.editor;
    const TextRange selection = editor.caret().selection();
    const bool replaces = !document.readOnly() && std::ranges::count(matchesIn(editor), selection) > 0;
    if (replaces)
        editor.replace(selection, replacement_.text());
    selectMatch(editor, editor.caret().selection().begin, true);
}

void SearchBar::replaceAll(Document& document) {
    const size_t count = document.readOnly() ? 0 : matchesIn(document.editor).size();
    if (count == 0)
        return;
    replaceMatches(document.editor, matches_, replacement_.text());
    matchesIn(document.editor);
    replaced_ = count;
    // So that Undo is the text's.
    yieldKeyboard();
}

void SearchBar::goToLine(TextEditor& editor) {
    const auto place = readLineAndColumn(line_.editor.text());
    if (!place)
        return;
    const TextBuffer& buffer = editor.buffer();
    const int row = std::clamp(place->first, 1, buffer.rowCount()) - 1;
    const int offset = place->second > 0 ? std::min(place->second - 1, buffer.rowRange(row).length())
                                         : static_cast<int>(buffer.indentation(row).size());
    editor.select(buffer.rowRange(row).begin + offset, buffer.rowRange(row).begin + offset);
    jumped_ = true;
    close();
}

bool SearchBar::takePress(const KeyPress& press, Document& document) {
    const bool isEnter = press.key == GLFW_KEY_ENTER || press.key == GLFW_KEY_KP_ENTER;
    if (isEnter && mode_ == Mode::GoToLine)
        goToLine(document.editor);
    else if (isEnter && mode_ == Mode::Replace && (press.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) != 0)
        replaceAll(document);
    else if (isEnter && typedIn_ == &replacement_)
        replaceOne(document);
    else if (isEnter)
        step(document.editor, press.modifiers != GLFW_MOD_SHIFT);
    else if (press.key == GLFW_KEY_TAB && mode_ == Mode::Replace)
        (typedIn_ = typedIn_ == &query_ ? &replacement_ : &query_)->selectAll();
    else if (press == KeyPress{GLFW_KEY_C, GLFW_MOD_ALT})
        matchesCase_ = !matchesCase_;
    else if (press == KeyPress{GLFW_KEY_W, GLFW_MOD_ALT})
        wholeWords_ = !wholeWords_;
    else
        return press.key == GLFW_KEY_TAB;
    return true;
}

bool SearchBar::takeKeys(const Keystrokes& keys, Document& document) {
    if (mode_ != Mode::Closed && keys.key == KeyPress{GLFW_KEY_ESCAPE}) {
        close();
        return true;
    }
    if (typedIn_ == nullptr)
        return false;
    if (keys.key && takePress(*keys.key, document))
        return true;
    const uint64_t before = query_.editor.revision();
    applyKeys(keys, typedIn_->editor);
    if (query_.editor.revision() != before)
        selectMatch(document.editor, document.editor.caret().selection().begin, true);
    return true;
}

void SearchBar::drawField(LineField& field, const char* name, Box& row, std::string_view hint, bool focused,
                          bool wrong) {
    const float width = std::clamp(row.width() - px(250), px(70), px(300));
    if (field.draw(name, row.cutLeft(width), hint, focused && typedIn_ == &field, wrong))
        typedIn_ = &field;
    row.cutLeft(px(6));
}

void SearchBar::drawFindRow(Box row, TextEditor& editor, bool focused) {
    const bool fails = matchesIn(editor).empty() && !query_.text().empty() && replaced_ == 0;
    drawField(query_, "find", row, "Find", focused, fails);
    matchesCase_ = matchesCase_ != barButton(row, "Match Case", "Aa", "Alt+C", matchesCase_);
    wholeWords_ = wholeWords_ != barButton(row, "Whole Words", "Word", "Alt+W", wholeWords_);
    if (barButton(row, "Previous Match", "↑", "Shift+F3"))
        step(editor, false);
    if (barButton(row, "Next Match", "↓", "F3"))
        step(editor, true);

    const TextRange selection = editor.caret().selection();
    const auto at = std::ranges::lower_bound(matches_, selection.begin, {}, &TextRange::begin);
    std::string count = fmt::format("{} {}", matches_.size(), matches_.size() == 1 ? "match" : "matches");
    if (replaced_ > 0)
        count = fmt::format("{} replaced", replaced_);
    else if (matches_.empty())
        count = fails ? "No matches" : "";
    else if (at != matches_.end() && *at == selection)
        count = fmt::format("{} of {}", at - matches_.begin() + 1, matches_.size());
    row.cutLeft(px(4));
    row.max.x -= px(30);
    drawText(row, fails ? theme().error : theme().muted, count);
    report("matches", row, count);
}

void SearchBar::drawReplaceRow(Box row, Document& document, bool focused) {
    drawField(replacement_, "replace", row, "Replace with", focused, false);
    if (document.readOnly()) {
        drawText(row, theme().muted, "This text is read only.");
        return;
    }
    if (barButton(row, "Replace", "Replace", "Enter"))
        replaceOne(document);
    if (barButton(row, "Replace All", "Replace All", "Ctrl+Enter"))
        replaceAll(document);
}

bool SearchBar::draw(Box& box, Document& document, bool focused) {
    if (mode_ == Mode::Closed)
        return false;
    Box bar = box.cutTop(px(mode_ == Mode::Replace ? 67 : 37));
    const bool clicked = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         bar.contains(ImGui::GetMousePos()) && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    fill(bar.cutBottom(px(1)), theme().border);
    bar = bar.inset(px(8), px(5));
    Box row = bar.cutTop(px(26));
    Box corner{{row.max.x - px(30), row.min.y}, row.max};
    if (mode_ == Mode::GoToLine) {
        const TextBuffer& buffer = document.editor.buffer();
        const bool wrong = !line_.text().empty() && !readLineAndColumn(line_.editor.text());
        drawField(line_, "line", row, "Go to line, or line:column", focused, wrong);
        row.max.x = corner.min.x;
        drawText(row.inset(px(4), 0), theme().muted,
                 fmt::format("At line {} of {}", buffer.rowOf(document.editor.caret().position()) + 1,
                             buffer.rowCount()));
    } else {
        drawFindRow(row, document.editor, focused);
    }
    if (mode_ == Mode::Replace)
        drawReplaceRow(bar.cutBottom(px(26)), document, focused);
    ImGui::SetCursorScreenPos(corner.min);
    if (iconButton("Close Search", Icon::Close, true, theme().muted))
        close();
    return clicked;
}

} // namespace reticle::window
