#include "ui/window/code/code_painter.h"

#include "ui/window/editor/search.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

void paintTag(const Box& box, ImU32 colour) {
    const float tip = px(6);
    const ImVec2 corners[] = {box.min,
                              {box.max.x - tip, box.min.y},
                              {box.max.x, box.centre().y},
                              {box.max.x - tip, box.max.y},
                              {box.min.x, box.max.y}};
    ImGui::GetWindowDrawList()->AddConvexPolyFilled(corners, std::size(corners), colour);
}

} // namespace

float codeCellWidth() {
    return std::round(sizeOf("0000000000").x / 10);
}

ImU32 colourOfToken(Token token) {
    switch (token) {
    case Token::Punctuation: return theme().punctuation;
    case Token::Name: return theme().text;
    case Token::Keyword: return theme().keyword;
    case Token::Type: return theme().type;
    case Token::Function: return theme().function;
    case Token::Number: return theme().number;
    case Token::String: return theme().string;
    case Token::Directive: return theme().directive;
    case Token::Comment: return theme().comment;
    }
    return theme().text;
}

Box paintCardAt(const CodeGeometry& geometry, ImVec2 point, ImVec2 size, bool prefersAbove) {
    const float above = point.y - size.y - px(2);
    const float below = point.y + geometry.cell.y + px(2);
    const bool goesAbove = prefersAbove ? above >= geometry.text.min.y : below + size.y > geometry.text.max.y;
    size.x = std::min(size.x, geometry.text.width() - px(4));
    const ImVec2 corner =
        snapped({std::max(std::min(point.x, geometry.text.max.x - px(4) - size.x), geometry.text.min.x),
                 goesAbove ? above : below});
    const Box box{corner, corner + size};
    fill(box, theme().raised, px(6));
    strokeRectangle(*ImGui::GetWindowDrawList(), box.min, box.max, theme().hovered, px(6), px(1));
    return box;
}

void CodePainter::paint() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const TextBuffer& buffer = editor.buffer();
    const int cursor = editor.caret().position();
    const TextRange rows = geometry.visibleRows(buffer);
    const LineDecoration plain;
    list.PushClipRect(geometry.costs.min, geometry.text.max, true);
    for (int row = rows.begin; row < rows.end; ++row) {
        const auto found = decorations.find(row + 1);
        const LineDecoration& decoration = found == decorations.end() ? plain : found->second;
        if (decoration.tint != 0)
            fill(geometry.rowBox(row), faded(decoration.tint, 0.15F));
        else if (focused && row == buffer.rowOf(cursor))
            fill(geometry.rowBox(row), faded(theme().text, 0.04F));
        paintGutter(row, decoration);
        if (decoration.cost)
            paintCost(row, *decoration.cost);

        list.PushClipRect(geometry.text.min, geometry.text.max, true);
        paintMarks(row);
        paintCharacters(row, decoration.dimmed);
        paintCulprit(row, decoration);
        paintNote(row, decoration);
        if (focused && row == buffer.rowOf(cursor)) {
            const ImVec2 top = snapped(geometry.pointAt(row, buffer.columnOf(cursor)));
            fill({top - ImVec2(px(1), 0), top + ImVec2(px(1), geometry.cell.y)}, theme().text);
        }
        list.PopClipRect();
    }
    list.PopClipRect();
}

LineSlot CodePainter::slotOf(int row) const {
    const TextBuffer& buffer = editor.buffer();
    Box line = geometry.rowBox(row);
    line.min.x = geometry.text.min.x;
    Box room = line;
    if (const auto found = decorations.find(row + 1);
        found != decorations.end() && !found->second.note.empty()) {
        const FontScope font(theme().fonts.text);
        room.max.x -= sizeOf(found->second.note).x + px(28);
    }
    room.min.x = std::max(geometry.pointAt(row, buffer.columnOf(buffer.rowRange(row).end) + 2).x, line.min.x);
    room.max.x = std::max(room.max.x, room.min.x);
    return {row + 1, line, room};
}

void CodePainter::paintGutter(int row, const LineDecoration& decoration) const {
    Box box = geometry.rowBox(row).cutLeft(geometry.gutter.width());
    const std::string number = std::to_string(row + 1);
    report("gutter." + number, box, decoration.breakpoint != 0 ? "breakpoint" : "");
    if (decoration.pointer) {
        const ImVec2 tip(box.max.x - px(1), box.centre().y);
        ImGui::GetWindowDrawList()->AddTriangleFilled(tip - ImVec2(px(8), px(5)), tip,
                                                      tip - ImVec2(px(8), -px(5)), decoration.tint);
    }
    box.max.x -= px(11);
    const bool hovered = ImGui::IsWindowHovered() && geometry.gutter.contains(ImGui::GetMousePos()) &&
                         geometry.rowAt(ImGui::GetMousePos().y) == row;
    if (decoration.breakpoint != 0 || hovered)
        paintTag({box.min + ImVec2(px(4), px(1)), box.max - ImVec2(0, px(1))},
                 decoration.breakpoint != 0 ? decoration.breakpoint : faded(theme().accent, 0.25F));
    if (decoration.conditional)
        drawText(box.inset(px(6), 0), theme().onAccent, "?");
    const bool lit =
        decoration.tint != 0 || (focused && row == editor.buffer().rowOf(editor.caret().position()));
    box.min.x = box.max.x - px(8) - sizeOf(number).x;
    drawText(box, decoration.breakpoint != 0 ? theme().onAccent : lit ? theme().text : theme().faint, number);
}

void CodePainter::paintCost(int row, const CostBar& cost) const {
    const FontScope font(theme().fonts.text);
    const Box line = geometry.rowBox(row);
    Box box = Box{{geometry.costs.min.x, line.min.y}, {geometry.costs.max.x, line.max.y}}.inset(px(3), px(2));
    report("cost." + std::to_string(row + 1), box, cost.text);
    fill(Box(box).cutLeft(std::ceil(box.width() * cost.length)), faded(theme().directive, 0.5F), px(2));
    box.min.x = box.max.x - sizeOf(cost.text).x - px(4);
    drawText(box, cost.length > 0.05F ? theme().text : theme().faint, cost.text);
}

Box CodePainter::boxOf(TextRange range, int row) const {
    const TextBuffer& buffer = editor.buffer();
    const TextRange line = buffer.rowRange(row);
    if (range.empty() || range.end <= line.begin || range.begin > line.end)
        return {};
    const int first = buffer.columnOf(std::max(range.begin, line.begin));
    const int last = buffer.columnOf(std::min(range.end, line.end)) + (range.end > line.end ? 1 : 0);
    return {geometry.pointAt(row, first), geometry.pointAt(row + 1, last)};
}

void CodePainter::paintMarks(int row) const {
    const TextBuffer& buffer = editor.buffer();
    const TextRange selection = editor.caret().selection();
    const auto outline = [](const Box& box, ImU32 colour) {
        if (box.width() > 0)
            strokeRectangle(*ImGui::GetWindowDrawList(), box.min, box.max, colour, px(2), px(1));
    };
    const int left = buffer.positionAt(row, geometry.columnAt(geometry.text.min.x));
    const int right = buffer.positionAt(row, geometry.columnAt(geometry.text.max.x));
    bool selectsMatch = false;
    for (auto match = std::ranges::lower_bound(marks.matches, left, {}, &TextRange::end);
         match != marks.matches.end() && match->begin <= right; ++match) {
        const Box box = boxOf(*match, row).inset(0, px(1));
        fill(box, faded(theme().changed, *match == selection ? 0.36F : 0.18F), px(2));
        if (*match == selection) {
            outline(box, theme().changed);
            selectsMatch = true;
        }
    }
    if (!selectsMatch)
        fill(boxOf(selection, row), faded(theme().accent, focused ? 0.38F : 0.2F));
    for (const std::optional<int>& bracket : {marks.bracket, marks.partner}) {
        if (!bracket || !focused || buffer.rowOf(*bracket) != row)
            continue;
        const Box box = boxOf({*bracket, *bracket + 1}, row).inset(-px(1), px(1));
        fill(box, faded(marks.partner ? theme().text : theme().error, 0.14F), px(2));
        outline(box, marks.partner ? theme().faint : theme().error);
        report(bracket == marks.bracket ? "bracket" : "bracket.partner", box, std::to_string(row + 1));
    }
    fill(boxOf(marks.underlined, row).inset(0, px(1)).cutBottom(px(1)), theme().accent);
}

// Compilers quote the word that they object to, and give no column.
void CodePainter::paintCulprit(int row, const LineDecoration& decoration) const {
    const size_t open = decoration.note.find('\'');
    const size_t close = decoration.note.find('\'', open + 1);
    if (close == std::string::npos || decoration.noteColour != theme().error)
        return;
    const int start = editor.buffer().rowRange(row).begin;
    const std::vector<TextRange> found =
        findMatches(TextBuffer(editor.buffer().row(row)),
                    {toCodePoints(decoration.note.substr(open + 1, close - open - 1)), true, true});
    if (found.empty())
        return;
    const Box box = boxOf({start + found[0].begin, start + found[0].end}, row);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int point = 0; px(2) * static_cast<float>(point) <= std::min(box.width(), geometry.text.width());
         ++point)
        list.PathLineTo(
            {box.min.x + px(2) * static_cast<float>(point), box.max.y - px(point % 2 == 0 ? 1 : 3)});
    strokePath(list, theme().error, px(1));
}

void CodePainter::paintCharacters(int row, bool dimmed) const {
    const TextBuffer& buffer = editor.buffer();
    const TextRange line = buffer.rowRange(row);
    const ImVec2 padding(0, std::floor((geometry.cell.y - ImGui::GetFontSize()) / 2));
    int column = 0;
    for (int position = line.begin; position < line.end; ++position) {
        const char32_t character = buffer.text()[position];
        const ImVec2 corner = geometry.pointAt(row, column);
        if (corner.x > geometry.text.max.x)
            break;
        if (!isBlank(character) && corner.x + geometry.cell.x > geometry.text.min.x)
            ImGui::GetWindowDrawList()->AddText(
                corner + padding, faded(colourOfToken(editor.tokens()[position]), dimmed ? 0.4F : 1),
                toUtf8({&character, 1}).c_str());
        column = columnAfter(column, character);
    }
    report("line." + std::to_string(row + 1), {geometry.pointAt(row, 0), geometry.pointAt(row + 1, column)},
           toUtf8(buffer.row(row).substr(0, 200)));
}

void CodePainter::paintNote(int row, const LineDecoration& decoration) const {
    if (decoration.note.empty())
        return;
    const FontScope font(theme().fonts.text);
    const TextBuffer& buffer = editor.buffer();
    const float left = geometry.pointAt(row, buffer.columnOf(buffer.rowRange(row).end) + 2).x;
    Box box = geometry.rowBox(row).inset(px(4), px(1));
    box.min.x = std::max(left, box.max.x - sizeOf(decoration.note).x - px(18));
    report("note." + std::to_string(row + 1), box, decoration.note);
    if (box.width() < std::min(px(60), sizeOf(decoration.note).x + px(16)))
        return;
    fill(box, faded(decoration.noteColour, 0.16F), px(4));
    drawText(box.inset(px(8), 0), decoration.noteColour, decoration.note);
}

} // namespace reticle::window
