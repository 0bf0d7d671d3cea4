#include "ui/window/widgets/value_tree.h"

#include "base/escaping/printable.h"
#include "ui/window/model/value_text.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

struct ValueRow {
    const Value& value;
    const Value* before;
    bool isNew;
    std::string expression;
    int depth = 0;

    bool changed() const {
        // Compared as text, since NaN does not equal itself.
        return isNew || (before != nullptr && *before != value && toString(*before) != toString(value));
    }
};

void drawSwatch(const Box& box, const std::array<float, 3>& colour) {
    fill(box, ImGui::ColorConvertFloat4ToU32({colour[0], colour[1], colour[2], 1}), px(3));
    strokeRectangle(*ImGui::GetWindowDrawList(), box.min, box.max, faded(theme().text, 0.3F), px(3), 1);
}

void drawRowContents(const ValueRow& row, Box box, bool open) {
    const FontScope font(theme().fonts.code);
    const float indent = px(14) * static_cast<float>(row.depth);
    // Values line up, except after a long name.
    const float wanted = std::min(indent + sizeOf(row.value.name).x + px(32), box.width() * 0.7F);
    Box name = box.cutLeft(std::max(std::min(box.width() * 0.3F, px(220)), wanted));
    name.cutLeft(indent);
    const Box chevron = name.cutLeft(px(16));
    if (!row.value.parts.empty())
        drawIcon(open ? Icon::Open : Icon::Closed, chevron.centre() - ImVec2(px(2), 0), theme().muted);
    name.max.x -= px(6);
    drawText(name, row.depth > 0 ? theme().muted : theme().text, row.value.name);
    const float end = drawValue(box, row.value, row.changed() ? theme().changed : theme().punctuation);
    // The type gives way to the value.
    box.min.x = box.max.x - sizeOf(row.value.type).x - px(2);
    if (box.min.x > end + px(10))
        drawText(box, theme().faint, row.value.type);
}

void drawValueRow(const ValueTree& tree, const ValueRow& row) {
    const Value& value = row.value;
    ImGui::PushID(value.name.c_str());
    bool open = ImGui::GetStateStorage()->GetBool(ImGui::GetID("open"));
    if (listRow("row"))
        ImGui::GetStateStorage()->SetBool(ImGui::GetID("open"), open = !open);
    if (ImGui::IsItemVisible()) {
        drawRowContents(row, lastItemBox(), open);
        report(tree.section + "." + row.expression, lastItemBox(), briefText(value));
        if (row.changed())
            report("changed." + row.expression, lastItemBox());
    }
    ImGui::OpenPopupOnItemClick("menu");
    if (ImGui::IsItemHovered() &&
        ImGui::GetMousePos().x > lastItemBox().min.x + lastItemBox().width() * 0.3F) {
        if (tree.hover)
            tree.hover(row.expression, value);
        else
            valueTooltip(value);
    }
    if (ImGui::BeginPopup("menu")) {
        if (ImGui::MenuItem("Copy value"))
            ImGui::SetClipboardText(printable(toString(value)).c_str());
        if (tree.menu)
            tree.menu(row.expression);
        ImGui::EndPopup();
    }
    for (size_t i = 0; open && i < value.parts.size(); ++i) {
        const Value& part = value.parts[i];
        const Value* before =
            row.before != nullptr && i < row.before->parts.size() ? &row.before->parts[i] : nullptr;
        const std::string expression = row.expression + (part.name.starts_with('[') ? "" : ".") + part.name;
        drawValueRow(tree, {part, before, row.isNew, expression, row.depth + 1});
    }
    if (open && value.total > value.parts.size()) {
        listRow("more");
        drawText(lastItemBox().inset(px(30), 0), theme().comment,
                 fmt::format("{} more. To see one, watch {}[{}].", value.total - value.parts.size(),
                             row.expression, value.parts.size()));
    }
    ImGui::PopID();
}

void drawMatrixGrid(const Value& matrix) {
    for (const Value& column : matrix.parts) {
        ImGui::BeginGroup();
        for (const Value& element : column.parts)
            label(toString(element));
        ImGui::EndGroup();
        ImGui::SameLine(0, px(16));
    }
}

} // namespace

void ValueTree::draw(const Value& value, const Value* before, bool isNew) const {
    drawValueRow(*this, {value, before, isNew, value.name});
}

void ValueTree::draw(std::span<const Value> values, const std::vector<Value>* before) const {
    for (const Value& value : values) {
        if (before == nullptr) {
            draw(value, nullptr);
            continue;
        }
        const auto old = std::ranges::find(*before, value.name, &Value::name);
        draw(value, old == before->end() ? nullptr : &*old, old == before->end());
    }
}

std::string elidedList(const std::string& text, float width) {
    std::string shown = text;
    size_t comma = text.size();
    while (sizeOf(shown).x > width && comma > 0 && (comma = text.rfind(", ", comma - 1)) != std::string::npos)
        shown = text.substr(0, comma) + ", …" + text.back();
    return shown;
}

float drawValue(Box box, const Value& value, ImU32 colour) {
    if (const auto channels = colourOf(value); channels && box.width() > px(40)) {
        drawSwatch(boxAround(box.cutLeft(px(12)).centre(), {px(12), px(12)}), *channels);
        box.cutLeft(px(6));
    }
    return drawText(box, value.state == Value::State::Known ? colour : theme().comment,
                    elidedList(briefText(value), box.width()));
}

void valueTooltip(const Value& value) {
    ImGui::BeginTooltip();
    {
        const FontScope font(theme().fonts.code);
        label(value.type, theme().type);
        ImGui::SameLine();
        label(value.name);
        if (const auto channels = colourOf(value)) {
            ImGui::SameLine();
            ImGui::Dummy({px(36), ImGui::GetFontSize()});
            drawSwatch(lastItemBox(), *channels);
        }
        const std::string exact = toString(value);
        ImGui::PushTextWrapPos(px(560));
        if (value.shape == Value::Shape::Matrix)
            drawMatrixGrid(value);
        else
            label(exact.size() < 600 ? exact : briefText(value));
        ImGui::PopTextWrapPos();
    }
    ImGui::EndTooltip();
}

} // namespace reticle::window
