#include "ui/window/values/hover_card.h"

#include "ui/window/model/value_text.h"
#include "ui/window/widgets/controls.h"
#include "ui/window/widgets/value_tree.h"

namespace reticle::window {
namespace {

void drawMatrixCells(const Value& matrix) {
    float width = 0;
    for (const Value& column : matrix.parts)
        for (const Value& element : column.parts)
            width = std::max(width, sizeOf(roundedText(element, 4)).x + px(12));
    const ImVec2 cell(width, ImGui::GetFontSize() + px(4));
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    ImVec2 corner = origin;
    for (const Value& column : matrix.parts) {
        corner.y = origin.y;
        for (const Value& element : column.parts) {
            Box box = Box{corner, corner + cell}.inset(1, 1);
            fill(box, faded(theme().text, 0.06F), px(3));
            const std::string text = roundedText(element, 4);
            box.min.x = box.max.x - sizeOf(text).x - px(5);
            drawText(box,
                     hasBadNumber(element) ? theme().error
                     : text == "0"         ? theme().faint
                                           : theme().text,
                     text);
            corner.y += cell.y;
        }
        corner.x += cell.x;
    }
    ImGui::Dummy(corner - origin);
    report("value.grid", lastItemBox(), briefText(matrix));
}

bool canBeDrawn(const Value& value) {
    return value.shape == Value::Shape::Scalar || value.shape == Value::Shape::Vector;
}

} // namespace

void drawValueInFull(const Value& value) {
    const FontScope font(theme().fonts.code);
    if (value.shape == Value::Shape::Matrix) {
        drawMatrixCells(value);
        return;
    }
    if (colourOf(value)) {
        ImGui::Dummy({px(28), ImGui::GetFontSize()});
        const auto [red, green, blue] = *colourOf(value);
        fill(lastItemBox(), ImGui::ColorConvertFloat4ToU32({red, green, blue, 1}), px(4));
        ImGui::SameLine();
    }
    const std::string exact = toString(value);
    label(exact.size() < 400 ? exact : briefText(value), hasBadNumber(value) ? theme().error : theme().text);
}

bool HoverCard::draw(Scene& scene, const ValueSubject& subject, const Value* known, std::string_view advice) {
    const RunView* run = insightsOf(scene).run.view().get();
    const std::optional<ProbeKey> key = run != nullptr ? locate(scene, *run, subject) : std::nullopt;
    const ProbeErrand::Reply* reply = key ? askProbe(scene, probe_, *key) : nullptr;
    const Probe* probe = reply != nullptr && reply->key == key && reply->answer ? &*reply->answer : nullptr;
    const Value* value = known != nullptr                   ? known
                         : probe != nullptr && probe->value ? &*probe->value
                                                            : nullptr;
    if (value == nullptr)
        return false;
    drawnFrame_ = ImGui::GetFrameCount();
    const FontScope textFont(theme().fonts.text);
    ImGui::BeginTooltip();
    {
        const FontScope font(theme().fonts.code);
        label(value->type, theme().type);
        ImGui::SameLine();
        label(subject.expression);
    }
    if (probe != nullptr) {
        ImGui::SameLine(0, px(14));
        label(whenText(*probe), theme().muted);
    }
    ImGui::PushTextWrapPos(px(520));
    drawValueInFull(*value);
    ImGui::PopTextWrapPos();
    report("hover", {}, briefText(*value));
    if (probe != nullptr && canBeDrawn(*value))
        drawPictures(scene, imageRequestFor(*run, key->expression, *probe));
    if (!advice.empty())
        label(advice, theme().comment);
    ImGui::EndTooltip();
    return true;
}

void HoverCard::drawPictures(Scene& scene, const ImageRequest& request) {
    if (!nearby_.ask(scene, request))
        return;
    whole_.ask(scene, request);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Box all{corner, corner + ImVec2(px(382), px(140) + ImGui::GetFontSize())};
    Box rest = all;
    nearby_.draw(scene, rest.cutLeft(px(136)));
    rest.cutLeft(px(6));
    whole_.draw(scene, rest);
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(all.size());
}

bool HoverCard::drawUnpicked(Scene& scene, const ImageRequest& request) {
    if (scene.workspace.playing() || scene.snapshot().problem)
        return false;
    drawnFrame_ = ImGui::GetFrameCount();
    // Most names that have no picture are not variables, so nothing shows until there is one.
    if (!whole_.ask(scene, request) || !whole_.isReady())
        return false;
    const FontScope textFont(theme().fonts.text);
    ImGui::BeginTooltip();
    {
        const FontScope font(theme().fonts.code);
        label(request.expression);
    }
    const Box box{ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImVec2(px(256), px(166))};
    whole_.draw(scene, box);
    ImGui::SetCursorScreenPos(box.min);
    ImGui::Dummy(box.size());
    ImGui::EndTooltip();
    return true;
}

void HoverCard::sweep(Scene& scene) {
    if (ImGui::GetFrameCount() <= drawnFrame_ + 1)
        return;
    probe_.drop(scene.workspace);
    nearby_.drop(scene.workspace);
    whole_.drop(scene.workspace);
}

} // namespace reticle::window
