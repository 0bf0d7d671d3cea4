#include "ui/window/findings/picture_marks.h"

#include "ui/window/frame_model/image_shading.h"
#include "ui/window/insight/insights.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

constexpr uint64_t mostRings = 100;

// The theme's colours could be any picture's own. This one already stands for NaN.
constexpr ImU32 markPaint(float alpha) {
    return faded(IM_COL32(nanPaint[0], nanPaint[1], nanPaint[2], 0), alpha);
}

} // namespace

PixelMarks::PixelMarks(std::array<uint32_t, 2> extent, const std::vector<const std::vector<bool>*>& masks)
    : size(extent) {
    const auto [width, height] = size;
    std::vector<ImU32> paints(size_t{width} * height, markPaint(0));
    for (const std::vector<bool>* mask : masks)
        for (size_t index = 0; index < std::min(mask->size(), paints.size()); ++index)
            paints[index] = (*mask)[index] ? markPaint(0.6F) : paints[index];
    for (uint32_t y = 0; y < height; ++y)
        for (uint32_t x = 0; x < width; ++x) {
            const size_t index = size_t{y} * width + x;
            if (paints[index] == markPaint(0))
                continue;
            const auto isClear = [&](bool exists, size_t other) {
                return exists && paints[other] == markPaint(0);
            };
            if (isClear(x > 0, index - 1) || isClear(x + 1 < width, index + 1) ||
                isClear(y > 0, index - width) || isClear(y + 1 < height, index + width))
                paints[index] = markPaint(1);
            if (++count <= mostRings)
                few.emplace_back(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
        }
    if (count > mostRings)
        few.clear();
    texture.upload(width, height, std::as_bytes(std::span(paints)));
}

void drawPictureMarks(Scene& scene, const Box& picture) {
    const Insights& insights = insightsOf(scene);
    const PixelMarks* marks = insights.marks.get();
    if (!insights.showsFindings() || marks == nullptr || marks->count == 0)
        return;
    const float zoom = picture.width() / static_cast<float>(marks->size[0]);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(picture.min, picture.max, true);
    list.AddImage(marks->texture.idAtZoom(zoom), picture.min, picture.max);
    for (size_t i = 0; zoom < px(4) && i < marks->few.size(); ++i)
        list.AddCircle(picture.min + marks->few[i] * zoom, px(6), markPaint(1), 0, 1.5F * theme().scale);
    list.PopClipRect();
    report("marks", picture, std::to_string(marks->count));
}

} // namespace reticle::window
