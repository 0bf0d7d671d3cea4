#include "ui/window/insight/plot.h"

#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

struct PlotArea {
    const Plot& plot;
    Box box;

    float stride() const { return box.width() / static_cast<float>(plot.points.size()); }
    float xOf(size_t point) const { return box.min.x + (static_cast<float>(point) + 0.5F) * stride(); }
    float yOf(double number) const {
        return box.max.y - static_cast<float>(plot.range.shareOf(number)) * box.height();
    }
    Box columnOf(size_t point) const {
        const float half = std::clamp(stride() / 2, px(1), px(7));
        return {{xOf(point) - half, box.min.y - px(5)}, {xOf(point) + half, box.max.y + px(5)}};
    }
};

void drawPlotLine(const PlotArea& area, size_t component, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<ImVec2> previous;
    for (size_t point = 0; point < area.plot.points.size(); ++point) {
        const NumberRange& range = area.plot.points[point].components[component];
        if (range.empty()) {
            previous.reset();
            continue;
        }
        const ImVec2 low(area.xOf(point), area.yOf(range.least));
        const ImVec2 high(low.x, area.yOf(range.most));
        if (previous)
            list.AddLine(*previous, low, colour, 1.4F * theme().scale);
        if (low.y != high.y)
            list.AddLine(low, high, colour, 1.4F * theme().scale);
        if (area.stride() >= px(6) || !previous)
            list.AddCircleFilled(high + ImVec2(0.5F, 0.5F), 2.4F * theme().scale, colour);
        previous = high;
    }
}

void drawAtRight(Box box, std::string_view text) {
    box.min.x = std::max(box.min.x, box.max.x - sizeOf(text).x - 1);
    drawText(box, theme().muted, text);
}

} // namespace

void Plot::add(size_t component, double number) {
    range.add(number);
    points.back().components[component].add(number);
    points.back().isBad = points.back().isBad || !std::isfinite(number);
}

std::optional<size_t> drawPlot(const char* name, Box box, const Plot& plot) {
    const float line = ImGui::GetFontSize();
    const std::string top = plot.range.empty() ? "" : roundedText(plot.range.most);
    const std::string bottom = plot.range.empty() ? "" : roundedText(plot.range.least);
    Box scale = box.cutLeft(std::max(sizeOf(top).x, sizeOf(bottom).x) + px(8));
    const Box labels = box.cutBottom(line + px(4));
    scale.max = {scale.max.x - px(6), box.max.y};
    if (top == bottom) {
        drawAtRight(scale, top);
    } else {
        drawAtRight(scale.cutTop(line), top);
        drawAtRight(scale.cutBottom(line), bottom);
    }
    drawAtRight({{drawText(labels, theme().muted, plot.firstLabel) + px(8), labels.min.y}, labels.max},
                plot.lastLabel);
    fill(box, faded(theme().text, 0.04F), px(5));
    report(name, box, plot.range.text());
    hotspot(name, box);
    const PlotArea area{plot, box.inset(px(4), px(7))};
    if (plot.points.empty() || area.box.width() < 1 || area.box.height() < 1)
        return std::nullopt;

    std::optional<size_t> pointed;
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        const float place = std::max((ImGui::GetMousePos().x - area.box.min.x) / area.stride(), 0.0F);
        pointed = std::min(static_cast<size_t>(place), plot.points.size() - 1);
        fill(area.columnOf(*pointed), faded(theme().text, 0.1F), px(2));
    }
    if (plot.range.least < 0 && plot.range.most > 0)
        fill({{box.min.x, area.yOf(0)}, {box.max.x, area.yOf(0) + 1}}, faded(theme().text, 0.15F));
    for (size_t point = 0; point < plot.points.size(); ++point) {
        if (plot.points[point].isBad)
            fill(area.columnOf(point), faded(theme().error, 0.3F));
        if (plot.points[point].isMarked)
            fill(area.columnOf(point), faded(theme().changed, 0.3F), px(2));
    }
    const std::array colours{theme().error, theme().current, theme().accent, theme().muted};
    for (size_t component = 0; component < plot.components; ++component)
        drawPlotLine(area, component, plot.components == 1 ? theme().accent : colours[component]);
    return pointed;
}

} // namespace reticle::window
