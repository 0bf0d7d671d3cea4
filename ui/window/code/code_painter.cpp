#include "ui/window/code/code_painter.h"

#include "ui/window/editor/utf8.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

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

void CodePainter::paint() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const TextBuffer& buffer = editor.buffer();
    const int cursor = editor.caret().position();
    const int last = std::min(geometry.rowAt(geometry.text.max.y), buffer.rowCount() - 1);
    const LineDecoration plain;
    list.PushClipRect(geometry.costs.min, geometry.text.max, true);
    for (int row = std::max(geometry.rowAt(geometry.text.min.y), 0); row <= last; ++row) {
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
        paintSelection(row);
        paintCharacters(row, decoration.dimmed);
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
        drawText(box.inset(px(6), 0), rgb(0xFFFFFF), "?");
    const bool lit =
        decoration.tint != 0 || (focused && row == editor.buffer().rowOf(editor.caret().position()));
    box.min.x = box.max.x - px(8) - sizeOf(number).x;
    drawText(box, decoration.breakpoint != 0 ? rgb(0xFFFFFF) : lit ? theme().text : theme().faint, number);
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

void CodePainter::paintSelection(int row) const {
    const TextBuffer& buffer = editor.buffer();
    const TextRange selection = editor.caret().selection();
    const TextRange line = buffer.rowRange(row);
    if (selection.empty() || selection.end < line.begin || selection.begin > line.end)
        return;
    const int first = buffer.columnOf(std::max(selection.begin, line.begin));
    const int last = buffer.columnOf(std::min(selection.end, line.end)) + (selection.end > line.end ? 1 : 0);
    fill({geometry.pointAt(row, first), geometry.pointAt(row + 1, last)},
         faded(theme().accent, focused ? 0.38F : 0.2F));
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
            ImGui::GetWindowDrawList()->AddText(corner + padding,
                                                faded(colourOfToken(tokens[position]), dimmed ? 0.4F : 1),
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
    if (box.width() < px(60))
        return;
    fill(box, faded(decoration.noteColour, 0.16F), px(4));
    drawText(box.inset(px(8), 0), decoration.noteColour, decoration.note);
}

} // namespace reticle::window
