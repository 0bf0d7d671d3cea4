#include "ui/window/code/code_view.h"

#include "ui/window/code/code_keys.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/widgets/controls.h"

#include <utility>

namespace reticle::window {
namespace {

// Before scrolling.
CodeGeometry measureCode(Box box, const TextBuffer& buffer, bool hasCosts) {
    const ImVec2 cell(std::round(sizeOf("0000000000").x / 10), px(20));
    const size_t digits = std::max<size_t>(std::to_string(buffer.rowCount()).size(), 2);
    box.max = box.max - ImVec2(ImGui::GetStyle().ScrollbarSize, ImGui::GetStyle().ScrollbarSize);
    const Box costs = box.cutLeft(hasCosts ? px(72) : 0);
    const Box gutter = box.cutLeft(cell.x * static_cast<float>(digits) + px(35));
    return {gutter, box, box.min + ImVec2(px(4), px(4)), cell, costs};
}

// The least scrolling that brings a stretch, measured from the view's start, into the view.
float scrollToShow(float from, float to, float view) {
    return from < 0 ? from : std::max(to - view, 0.0F);
}

void scrollToCursor(const CodeGeometry& geometry, const TextEditor& editor) {
    const TextBuffer& buffer = editor.buffer();
    const int cursor = editor.caret().position();
    const ImVec2 at = geometry.pointAt(buffer.rowOf(cursor), buffer.columnOf(cursor)) - geometry.text.min;
    const float margin = 4 * geometry.cell.x;
    ImGui::SetScrollX(ImGui::GetScrollX() +
                      scrollToShow(at.x - margin, at.x + margin, geometry.text.width()));
    ImGui::SetScrollY(ImGui::GetScrollY() +
                      scrollToShow(at.y - px(4), at.y + geometry.cell.y + px(4), geometry.text.height()));
}

void revealLine(const CodeGeometry& geometry, TextEditor& editor, int line) {
    const TextBuffer& buffer = editor.buffer();
    const int row = std::min(line, buffer.rowCount()) - 1;
    const int start = buffer.rowRange(row).begin + static_cast<int>(buffer.indentation(row).size());
    editor.select(start, start);
    ImGui::SetScrollX(0);
    const ImVec2 middle = geometry.rowBox(row).centre();
    const auto rowAtTop = row - geometry.rowsPerPage() / 2;
    if (!geometry.text.inset(0, 2 * geometry.cell.y).contains({geometry.text.centre().x, middle.y}))
        ImGui::SetScrollY(static_cast<float>(rowAtTop) * geometry.cell.y);
}

void takeGutterMouse(const CodeGeometry& geometry, const TextBuffer& buffer, CodeEvents& events) {
    hotspot("gutter", geometry.gutter);
    if (!ImGui::IsItemHovered())
        return;
    const int line = geometry.rowAt(ImGui::GetMousePos().y) + 1;
    if (line > buffer.rowCount())
        return;
    events.gutterClick = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? line : 0;
    events.gutterMenu = ImGui::IsMouseReleased(ImGuiMouseButton_Right) ? line : 0;
}

} // namespace

CodeEvents CodeView::draw(const Box& box, Document& document, std::map<int, LineDecoration> decorations,
                          const LineHooks& hooks, const Keystrokes& keys, bool focused) {
    const FontScope font(theme().fonts.code);
    TextEditor& editor = document.editor;
    const TextBuffer& buffer = editor.buffer();
    CodeGeometry geometry = measureCode(box, buffer, std::ranges::any_of(decorations, [](const auto& line) {
                                            return line.second.cost.has_value();
                                        }));
    if (applyKeys(keys, document, geometry.rowsPerPage()))
        showsCursor_ = true;
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    pointing_ = (pointing_ || moved.x != 0 || moved.y != 0) && !keys.key && keys.text.empty();
    classifyIfChanged(editor);

    const ImVec2 extent = geometry.pointAt(buffer.rowCount() + 2, buffer.widestRow() + 4) - box.min;
    ImGui::SetNextWindowContentSize(extent);
    ImGui::SetCursorScreenPos(box.min);
    ImGui::BeginChild(ImGui::GetID(&document), box.size(), {},
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNav);
    geometry.origin = geometry.origin - snapped({ImGui::GetScrollX(), ImGui::GetScrollY()});

    CodeEvents events;
    takeGutterMouse(geometry, buffer, events);
    takeTextMouse(geometry, editor, events);
    if (geometry.costs.width() > 0) {
        hotspot("costs", geometry.costs);
        events.hoveredCost = ImGui::IsItemHovered() ? geometry.rowAt(ImGui::GetMousePos().y) + 1 : 0;
    }
    // A window that has only just appeared does not know yet how far it can scroll.
    if (document.lineToReveal && !ImGui::IsWindowAppearing())
        revealLine(geometry, editor, *std::exchange(document.lineToReveal, std::nullopt));
    else if (std::exchange(showsCursor_, false))
        scrollToCursor(geometry, editor);
    const int first = std::max(geometry.rowAt(geometry.text.min.y), 0);
    const int last = std::min(geometry.rowAt(geometry.text.max.y), buffer.rowCount() - 1);
    for (int row = first; row <= last; ++row)
        hooks.decorate(row + 1, decorations[row + 1]);
    const CodePainter painter{geometry, editor, tokens_, decorations, focused};
    painter.paint();
    claimed_.clear();
    ImGui::PushClipRect(geometry.text.min, geometry.text.max, true);
    for (int row = first; row <= last; ++row) {
        const LineSlot slot = painter.slotOf(row);
        ImGui::PushID(row);
        claimed_.push_back({slot.room.min, {hooks.drawAfter(slot), slot.room.max.y}});
        ImGui::PopID();
    }
    ImGui::PopClipRect();
    ImGui::EndChild();
    return events;
}

void CodeView::classifyIfChanged(const TextEditor& editor) {
    if (editor.text() != classified_) {
        classified_ = editor.text();
        tokens_ = classify(editor.buffer().text());
    }
}

void CodeView::takeTextMouse(const CodeGeometry& geometry, TextEditor& editor, CodeEvents& events) {
    const TextBuffer& buffer = editor.buffer();
    const auto holdsMouse = [](const Box& box) { return box.contains(ImGui::GetMousePos()); };
    if (!dragging_ && std::ranges::any_of(claimed_, holdsMouse))
        return;
    hotspot("text", geometry.text);
    dragging_ = dragging_ && ImGui::IsItemActive();
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive())
        return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    const ImVec2 mouse = ImGui::GetMousePos();
    const int position = buffer.positionAt(geometry.rowAt(mouse.y), geometry.columnAt(mouse.x));
    if (ImGui::IsItemActivated()) {
        events.clicked = true;
        const int clicks = ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
        const TextRange range =
            clicks == 2 ? buffer.wordAt(position) : buffer.rowRange(buffer.rowOf(position));
        dragging_ = clicks < 2;
        if (dragging_)
            editor.select(ImGui::GetIO().KeyShift ? editor.caret().anchor() : position, position);
        else
            editor.select(range.begin, range.end);
    } else if (dragging_) {
        editor.select(editor.caret().anchor(), position);
        showsCursor_ = !geometry.text.contains(mouse);
    } else if (pointing_ && !ImGui::IsItemActive()) {
        findHovered(geometry, buffer, events);
    }
}

void CodeView::findHovered(const CodeGeometry& geometry, const TextBuffer& buffer, CodeEvents& events) const {
    const ImVec2 mouse = ImGui::GetMousePos();
    const int row = geometry.rowAt(mouse.y);
    if (row < 0 || row >= buffer.rowCount())
        return;
    const int position = buffer.positionAt(row, geometry.columnAt(mouse.x) - 0.5F);
    events.hoveredLine = row + 1;
    if (position == buffer.rowRange(row).end)
        events.hoveredNote = row + 1;
    else
        events.hoveredExpression = toUtf8(buffer.slice(expressionAt(buffer, tokens_, position)));
}

} // namespace reticle::window
