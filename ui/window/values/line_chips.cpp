#include "ui/window/values/line_chips.h"

#include "ui/window/insight/numbers.h"
#include "ui/window/model/value_text.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

bool hasEmblem(const Value& value) {
    return value.shape == Value::Shape::Matrix || colourOf(value);
}

// A colour's swatch, or a matrix in small: the stronger a cell, the larger its element.
void drawEmblem(const Box& box, const Value& value) {
    if (const auto colour = colourOf(value)) {
        fill(box, ImGui::ColorConvertFloat4ToU32({(*colour)[0], (*colour)[1], (*colour)[2], 1}), px(3));
        strokeRectangle(*ImGui::GetWindowDrawList(), box.min, box.max, faded(theme().text, 0.3F), px(3), 1);
        return;
    }
    NumberRange sizes{0, 1e-30};
    for (const Value& column : value.parts)
        for (const double number : numbersOf(column))
            sizes.add(std::abs(number));
    Box columns = box;
    for (const Value& column : value.parts) {
        Box cells = columns.cutLeft(box.width() / static_cast<float>(value.parts.size()));
        for (const double number : numbersOf(column)) {
            const Box cell = cells.cutTop(box.height() / static_cast<float>(column.parts.size()));
            const auto strength =
                static_cast<float>(std::isfinite(number) ? sizes.shareOf(std::abs(number)) : 1);
            fill({cell.min, cell.max - ImVec2(1, 1)},
                 faded(number >= 0 ? theme().type : theme().keyword, 0.18F + 0.82F * strength));
        }
    }
}

std::string passText(uint64_t pass, uint64_t passes) {
    return pass > passes ? fmt::format("{} done", passes) : fmt::format("{} / {}", pass, passes);
}

bool passArrow(const std::string& name, const Box& box, float direction, bool enabled) {
    const bool hovered = enabled && isPointedAt(box);
    const ImVec2 centre = box.centre();
    ImGui::GetWindowDrawList()->AddTriangleFilled(
        centre + ImVec2(-direction * px(2), -direction * px(4)), centre + ImVec2(direction * px(3), 0),
        centre + ImVec2(-direction * px(2), direction * px(4)),
        hovered ? theme().text : faded(theme().accent, enabled ? 1 : 0.3F));
    report(name, box, enabled ? "enabled" : "disabled");
    return hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left, true);
}

} // namespace

bool isPointedAt(const Box& box) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool isDragFromElsewhere = io.MouseDown[0] && !box.contains(io.MouseClickedPos[0]);
    return box.contains(io.MousePos) && !isDragFromElsewhere &&
           ImGui::IsMouseHoveringRect(box.min, box.max) &&
           ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

ChipRow::ChipRow(std::vector<ValueChip> chips, float room) : chips_(std::move(chips)) {
    struct Brevity {
        int digits = 0;
        bool names = false;
    };
    for (const auto [digits, names] : {Brevity{4, true}, {3, true}, {3, false}, {2, false}}) {
        wordings_.clear();
        width_ = 0;
        for (const ValueChip& chip : chips_) {
            const std::string& name = chip.value->name;
            Wording& wording = wordings_.emplace_back();
            wording.name = names ? name : "";
            wording.text = roundedText(*chip.value, digits);
            wording.width = px(12) + (names ? sizeOf(name).x + px(6) : 0) +
                            (hasEmblem(*chip.value) ? px(17) : 0) + std::ceil(sizeOf(wording.text).x);
            width_ += wording.width + px(4);
        }
        if (width_ <= room)
            return;
    }
    // Those that fit, and then one that only shows that there is more.
    width_ = 0;
    for (size_t i = 0; i < wordings_.size(); ++i) {
        Wording& wording = wordings_[i];
        if (width_ + wording.width + (i + 1 < wordings_.size() ? leastWidth() + px(4) : 0) > room) {
            wording = {"", hasEmblem(*chips_[i].value) ? "" : "…", leastWidth()};
            wordings_.resize(i + 1);
        }
        width_ += wordings_[i].width + px(4);
    }
}

float ChipRow::leastWidth() {
    return px(25);
}

const ValueChip* ChipRow::draw(Box box, int line) const {
    const ValueChip* pointed = nullptr;
    for (size_t i = 0; i < wordings_.size(); ++i) {
        const ValueChip& chip = chips_[i];
        const Value& value = *chip.value;
        const Box own = box.cutLeft(wordings_[i].width);
        box.cutLeft(px(4));
        pointed = isPointedAt(own) ? &chip : pointed;
        const ImU32 tone = hasBadNumber(value) ? theme().error : chip.changed ? theme().changed : 0;
        fill(own, theme().panel, px(4));
        if (tone != 0 || !chip.isArgument || pointed == &chip)
            fill(own,
                 faded(tone != 0 ? tone : theme().text,
                       (tone != 0 ? 0.14F : 0.06F) + (pointed == &chip ? 0.08F : 0)),
                 px(4));
        if (chip.isOpen || chip.isArgument)
            strokeRectangle(*ImGui::GetWindowDrawList(), own.min, own.max,
                            chip.isOpen ? theme().accent : theme().border, px(4), 1);
        Box inside = own.inset(px(6), 0);
        inside.max.x += px(4);
        if (!wordings_[i].name.empty())
            inside.min.x = drawText(inside, theme().comment, wordings_[i].name) + px(6);
        if (hasEmblem(value))
            drawEmblem(boxAround(inside.cutLeft(px(17)).centre() - ImVec2(px(2), 0), {px(12), px(12)}),
                       value);
        const bool isKnown = value.state == Value::State::Known;
        drawText(inside,
                 tone != 0 ? tone
                 : isKnown ? theme().punctuation
                           : theme().comment,
                 wordings_[i].text);
        report(fmt::format("value.{}.{}", line, value.name), own, briefText(value));
        if (chip.changed)
            report(fmt::format("edited.{}.{}", line, value.name), own);
    }
    return pointed;
}

float passPickerWidth(const ShownLoop& loop) {
    const std::string digits(std::to_string(loop.passes).size(), '0');
    return std::ceil(std::max(sizeOf(digits + " / " + digits).x, sizeOf(digits + " done").x)) + px(52);
}

bool drawPassPicker(Scene& scene, const Box& box, const ShownLoop& loop, const std::string& name) {
    fill(box, theme().panel, px(4));
    fill(box, faded(theme().accent, 0.14F), px(4));
    Box slider = box;
    uint64_t wanted = loop.pass;
    if (passArrow(name + ".previous", slider.cutLeft(px(18)), -1, loop.pass > 1))
        --wanted;
    slider.max.x -= px(18);
    if (passArrow(name + ".next", {{slider.max.x, box.min.y}, box.max}, 1, loop.pass < loop.passes))
        ++wanted;
    const auto passes = static_cast<double>(loop.passes);
    const auto done = static_cast<float>(std::min(static_cast<double>(loop.pass) / passes, 1.0));
    fill(Box(slider).cutLeft(std::round(slider.width() * done)), faded(theme().accent, 0.3F));
    const std::string text = passText(loop.pass, loop.passes);
    drawText({{slider.centre().x - sizeOf(text).x / 2, box.min.y}, box.max}, theme().text, text);
    report(name, slider, text);

    hotspot(name.c_str(), slider);
    tooltip("The loop's pass. Drag to choose another");
    const bool isHeld = ImGui::IsItemActive();
    if (isHeld || ImGui::IsItemHovered())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated() || (isHeld && ImGui::GetIO().MouseDelta.x != 0)) {
        const double share = std::max((ImGui::GetMousePos().x - slider.min.x) / slider.width(), 0.0F);
        wanted = std::min(static_cast<uint64_t>(share * passes) + 1, loop.passes);
    }
    if (wanted != loop.pass)
        slideToPass(scene, loop, wanted);
    return isHeld || isPointedAt(box);
}

} // namespace reticle::window
