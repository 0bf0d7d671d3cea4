#include "ui/window/code/code_view.h"

#include "ui/window/code/code_keys.h"
#include "ui/window/editor/brackets.h"
#include "ui/window/widgets/controls.h"

#include <fmt/core.h>

#include <utility>

namespace reticle::window {
namespace {

// Before scrolling.
CodeGeometry measureCode(Box box, const TextBuffer& buffer, bool hasCosts) {
    const ImVec2 cell(codeCellWidth(), px(20));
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

ImVec2 cursorPoint(const CodeGeometry& geometry, const TextEditor& editor) {
    const int cursor = editor.caret().position();
    return geometry.pointAt(editor.buffer().rowOf(cursor), editor.buffer().columnOf(cursor));
}

void scrollToCursor(const CodeGeometry& geometry, const TextEditor& editor, bool toMiddle) {
    const ImVec2 at = cursorPoint(geometry, editor) - geometry.text.min;
    const float margin = 4 * geometry.cell.x;
    const float across = ImGui::GetScrollX();
    const bool fitsUnscrolled = toMiddle && at.x + across + margin < geometry.text.width();
    ImGui::SetScrollX(
        fitsUnscrolled ? 0 : across + scrollToShow(at.x - margin, at.x + margin, geometry.text.width()));
    float down = scrollToShow(at.y - px(4), at.y + geometry.cell.y + px(4), geometry.text.height());
    if (toMiddle && (at.y < 2 * geometry.cell.y || at.y > geometry.text.height() - 3 * geometry.cell.y))
        down = at.y - px(4) - geometry.cell.y * std::floor(static_cast<float>(geometry.rowsPerPage()) / 2);
    ImGui::SetScrollY(ImGui::GetScrollY() + down);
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
                          const CodeHooks& hooks, const Keystrokes& keys, bool focused) {
    const FontScope font(theme().fonts.code);
    TextEditor& editor = document.editor;
    const TextBuffer& buffer = editor.buffer();
    CodeGeometry geometry = measureCode(box, buffer, std::ranges::any_of(decorations, [](const auto& line) {
                                            return line.second.cost.has_value();
                                        }));
    if (applyKeys(keys, editor, document.readOnly(), geometry.rowsPerPage()))
        scroll_ = Scroll::Least;
    if (!keys.text.empty() || (keys.key && keys.key->key < GLFW_KEY_LEFT_SHIFT))
        mouse_.rest();

    const ImVec2 extent = geometry.pointAt(buffer.rowCount() + 2, buffer.widestRow() + 4) - box.min;
    ImGui::SetNextWindowContentSize(extent);
    ImGui::SetCursorScreenPos(box.min);
    ImGui::BeginChild(ImGui::GetID(&document), box.size(), {},
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNav);
    geometry.origin = geometry.origin - snapped({ImGui::GetScrollX(), ImGui::GetScrollY()});

    CodeEvents events;
    takeGutterMouse(geometry, buffer, events);
    const auto holdsMouse = [](const Box& claim) { return claim.contains(ImGui::GetMousePos()); };
    if (mouse_.dragging() || std::ranges::none_of(claimed_, holdsMouse))
        mouse_.take(geometry, editor, document.readOnly(), events);
    if (geometry.costs.width() > 0) {
        hotspot("costs", geometry.costs);
        events.hoveredCost = ImGui::IsItemHovered() ? geometry.rowAt(ImGui::GetMousePos().y) + 1 : 0;
    }
    scrollAsAsked(geometry, document);

    const TextRange rows = geometry.visibleRows(buffer);
    for (int row = rows.begin; row < rows.end; ++row)
        hooks.decorate(row + 1, decorations[row + 1]);
    findBrackets(editor);
    marks_.matches = hooks.matches();
    marks_.underlined = mouse_.underlined();
    const CodePainter painter{geometry, editor, marks_, decorations, focused};
    painter.paint();
    runLineHooks(painter, hooks);
    claimed_.push_back(hooks.drawOver(geometry));
    const int cursor = editor.caret().position();
    report("cursor", {},
           fmt::format("{}:{}:{}", document.name(), buffer.rowOf(cursor) + 1, buffer.columnOf(cursor) + 1));
    ImGui::EndChild();
    return events;
}

void CodeView::scrollAsAsked(const CodeGeometry& geometry, Document& document) {
    TextEditor& editor = document.editor;
    // A window that has only just appeared does not know yet how far it can scroll.
    if (ImGui::IsWindowAppearing())
        return;
    if (const std::optional<int> line = std::exchange(document.lineToReveal, std::nullopt)) {
        const TextBuffer& buffer = editor.buffer();
        const int row = std::clamp(*line, 1, buffer.rowCount()) - 1;
        const int start = buffer.rowRange(row).begin + static_cast<int>(buffer.indentation(row).size());
        editor.select(start, start);
        scroll_ = Scroll::ToMiddle;
    }
    // The message about an error must not cover the line that is being typed.
    const bool shrank = geometry.text.height() < heightWithCursor_;
    if (scroll_ != Scroll::None || shrank || mouse_.selectsBeyondView())
        scrollToCursor(geometry, editor, scroll_ == Scroll::ToMiddle);
    scroll_ = Scroll::None;
    heightWithCursor_ = geometry.text.contains(cursorPoint(geometry, editor)) ? geometry.text.height() : 0;
}

void CodeView::findBrackets(const TextEditor& editor) {
    const std::pair now(editor.revision(), editor.caret().position());
    if (std::exchange(bracketsFoundFor_, now) == now)
        return;
    marks_.bracket = bracketAtCursor(editor);
    marks_.partner = marks_.bracket ? partnerOf(editor, *marks_.bracket) : std::nullopt;
}

void CodeView::runLineHooks(const CodePainter& painter, const CodeHooks& hooks) {
    claimed_.clear();
    ImGui::PushClipRect(painter.geometry.text.min, painter.geometry.text.max, true);
    const TextRange rows = painter.geometry.visibleRows(painter.editor.buffer());
    for (int row = rows.begin; row < rows.end; ++row) {
        const LineSlot slot = painter.slotOf(row);
        ImGui::PushID(row);
        const float end = hooks.drawAfter(slot);
        // Widgets that reach the view's edge may lie over a long line's end.
        claimed_.push_back(end == slot.row.max.x ? slot.row : Box{slot.room.min, {end, slot.room.max.y}});
        ImGui::PopID();
    }
    ImGui::PopClipRect();
}

} // namespace reticle::window
