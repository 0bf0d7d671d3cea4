#include "ui/window/live/value_controls.h"

#include "ui/window/shell_model/fuzzy.h"
#include "ui/window/widgets/controls.h"

#include <fmt/ranges.h>

#include <sstream>

namespace reticle::window {
namespace {

bool isUnsignedType(const std::string& type) {
    return type.starts_with("u");
}

bool isWholeType(const std::string& type) {
    return type.starts_with("i") || isUnsignedType(type);
}

std::vector<std::string> partsOfValue(const std::string& value) {
    std::vector<std::string> parts;
    std::istringstream text(value);
    for (std::string part; std::getline(text, part, ',');)
        parts.push_back(part);
    return parts;
}

// Empty unless it is a scalar or a vector that a slider can hold without loss.
std::vector<float> slidableNumbers(const Input& input, const std::vector<std::string>& parts) {
    constexpr float largestExact = 1 << 24;
    if (parts.size() > 4 || input.type.find_first_of("[x") != std::string::npos ||
        input.type.find("mat") != std::string::npos)
        return {};
    std::vector<float> numbers;
    for (const std::string& part : parts) {
        char* end = nullptr;
        numbers.push_back(std::strtof(part.c_str(), &end));
        if (*end != 0 || !(std::abs(numbers.back()) < largestExact))
            return {};
    }
    return numbers;
}

// Three or four floats are a colour unless their name says that they are something else.
bool mayBeColour(const Input& input, size_t count) {
    const auto isNamed = [&](std::initializer_list<const char*> words) {
        constexpr int anywhere = 3;
        return std::ranges::any_of(words, [&](const char* word) {
            return fuzzyRank(word, input.name).value_or(anywhere + 1) <= anywhere;
        });
    };
    return count >= 3 && !isWholeType(input.type) && !input.automatic &&
           (isNamed({"col", "tint"}) ||
            !isNamed({"pos", "dir", "offset", "normal", "axis", "size", "scale", "eye", "cent", "rot",
                      "origin", "target", "param", "plane"}));
}

float firstReach(float number, bool isWhole) {
    const bool isTiny = number != 0 && std::abs(number) < 0.02F;
    return isWhole ? 10 : isTiny ? std::max(4 * std::abs(number), 1e-30F) : 1;
}

bool drawColourButton(const std::string& name, std::vector<float>& numbers) {
    const ImVec4 colour(numbers[0], numbers[1], numbers[2], numbers.size() > 3 ? numbers[3] : 1);
    if (ImGui::ColorButton("swatch", colour,
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop |
                               ImGuiColorEditFlags_NoAlpha))
        ImGui::OpenPopup("picker");
    tooltip("Choose a colour");
    report("colour." + name, lastItemBox());
    if (!ImGui::BeginPopup("picker"))
        return false;
    // The picker works from 0 to 1, so a brighter colour keeps its brightness as a factor.
    const float factor = std::max({colour.x, colour.y, colour.z, 1.0F});
    std::array<float, 4> picked{colour.x / factor, colour.y / factor, colour.z / factor, colour.w};
    ImGui::SetNextItemWidth(px(220));
    const bool changed = ImGui::ColorPicker4(
        "##picker", picked.data(),
        ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
            ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_DisplayHex |
            (numbers.size() > 3 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
    report("picker", lastItemBox());
    for (size_t i = 0; changed && i < numbers.size(); ++i)
        numbers[i] = std::round(picked[i] * (i < 3 ? factor : 1) * 1000) / 1000;
    ImGui::EndPopup();
    return changed;
}

bool drawCheckBoxes(const std::string& name, std::vector<std::string>& parts) {
    bool changed = false;
    for (size_t i = 0; i < parts.size(); ++i) {
        bool isOn = parts[i] == "true";
        if (i > 0)
            ImGui::SameLine();
        changed |= ImGui::Checkbox(fmt::format("##{}", i).c_str(), &isOn);
        report(fmt::format("check.{}.{}", name, i), lastItemBox(), parts[i]);
        parts[i] = isOn ? "true" : "false";
    }
    return changed;
}

} // namespace

bool ValueControls::drawSlider(const std::string& name, float& number, const Input& input, float width) {
    const bool isWhole = isWholeType(input.type);
    auto& [least, most] =
        ranges_.try_emplace(name, std::array<float, 2>{0, firstReach(number, isWhole)}).first->second;
    const Box box{ImGui::GetCursorScreenPos(),
                  ImGui::GetCursorScreenPos() + ImVec2(width, ImGui::GetFrameHeight())};
    const auto xOf = [&, least = least, most = most](float value) {
        return box.min.x + width * std::clamp((value - least) / (most - least), 0.0F, 1.0F);
    };
    fill(box, theme().ground, px(5));
    fill({{std::min(xOf(0), xOf(number)), box.min.y}, {std::max(xOf(0), xOf(number)), box.max.y}},
         faded(theme().accent, 0.35F), px(5));

    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, faded(theme().text, 0.06F));
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, faded(theme().text, 0.06F));
    ImGui::SetNextItemWidth(width);
    const char* format = isWhole        ? "%.0f"
                         : most < 0.01F ? "%.2g"
                         : most > 64    ? "%.1f"
                         : most > 8     ? "%.2f"
                                        : "%.3f";
    const float before = number;
    const bool changed =
        ImGui::DragFloat(("##" + name).c_str(), &number, (most - least) / width, 0, 0, format);
    ImGui::PopStyleColor(3);
    if (isUnsignedType(input.type))
        number = std::max(number, 0.0F);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    tooltip("Drag, with Alt for small steps, or double-click to type");
    report("slider." + name, box, fmt::to_string(number));
    if (!ImGui::IsItemActive() && std::isfinite(number)) {
        while (most < std::abs(number))
            most *= 2;
        least = number < 0 || least < 0 ? -most : 0;
    }
    return changed && number != before;
}

std::optional<std::string> ValueControls::draw(const Input& input, const std::string& value, float width) {
    std::vector<std::string> parts = partsOfValue(value);
    const bool isBoolean = !parts.empty() && parts.size() <= 4 && (parts[0] == "true" || parts[0] == "false");
    std::vector<float> numbers = slidableNumbers(input, parts);
    if (!isBoolean && (numbers.empty() || input.automatic))
        return drawField(input, value, width);

    const std::vector<float> before = numbers;
    const float gap = px(4);
    bool changed = isBoolean && drawCheckBoxes(input.name, parts);
    if (mayBeColour(input, numbers.size())) {
        changed = drawColourButton(input.name, numbers);
        ImGui::SameLine(0, gap);
        width -= ImGui::GetFrameHeight() + gap;
    }
    const float each =
        std::floor((width + gap) / static_cast<float>(std::max<size_t>(numbers.size(), 1))) - gap;
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (i > 0)
            ImGui::SameLine(0, gap);
        changed |= drawSlider(fmt::format("{}.{}", input.name, i), numbers[i], input, std::max(each, 1.0F));
    }
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (numbers[i] != before[i])
            parts[i] = isWholeType(input.type) ? fmt::format("{:.0f}", numbers[i] + 0.0F)
                                               : fmt::to_string(numbers[i]);
    }
    return changed ? std::optional(fmt::to_string(fmt::join(parts, ","))) : std::nullopt;
}

std::optional<std::string> ValueControls::drawField(const Input& input, const std::string& value,
                                                    float width) {
    // A field keeps what is being typed, and otherwise shows what the shader really gets.
    const bool isFile = input.kind == Input::Kind::Texture || input.kind == Input::Kind::Buffer;
    const bool isAimedAt =
        remainingBox().cutLeft(width).cutTop(ImGui::GetFrameHeight()).contains(ImGui::GetMousePos());
    const bool showsOnlyName = isFile && !isAimedAt && sizeOf(value).x > width - px(16);
    std::string text = input.name == editing_ ? typed_
                       : showsOnlyName        ? value.substr(value.rfind('/') + 1)
                                              : value;
    const bool entered =
        textField(("input." + input.name).c_str(), input.automatic ? "automatic" : "not set", text, width);
    if (ImGui::IsItemActive()) {
        editing_ = input.name;
        typed_ = text;
    } else if (input.name == editing_) {
        editing_.clear();
    } else {
        tooltip(!value.empty() && sizeOf(value).x > width - px(16) ? value
                : input.kind == Input::Kind::Buffer ? "The path of a file, or a size in bytes, then Enter"
                : isFile                            ? "The path of an image, then Enter. Or drop one here"
                                                    : "Numbers separated by commas, then Enter");
    }
    return entered ? std::optional(text) : std::nullopt;
}

} // namespace reticle::window
