#include "ui/window/values/value_picture.h"

#include "debugger/images/image_colors.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/controls.h"

#include <bit>

namespace reticle::window {
namespace {

constexpr uint32_t nearbySide = 15;
constexpr ImU32 unknownPaint = IM_COL32(255, 140, 0, 255);

std::array<double, 4> numbersAt(const ExpressionImage& image, size_t index) {
    return {image.rgba[4 * index], image.rgba[4 * index + 1], image.rgba[4 * index + 2],
            image.rgba[4 * index + 3]};
}

void drawHatching(const Box& box) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    fill(box, theme().ground);
    list.PushClipRect(box.min, box.max, true);
    const auto stripes = static_cast<int>((box.width() + box.height()) / px(6));
    for (int stripe = 0; stripe <= stripes; ++stripe) {
        const float x = box.min.x + static_cast<float>(stripe) * px(6);
        list.AddLine({x, box.min.y}, {x - box.height(), box.max.y}, faded(theme().muted, 0.35F));
    }
    list.PopClipRect();
}

void drawPictureRemark(const Box& box, const std::string& text) {
    fill(box, faded(theme().text, 0.04F), px(5));
    const Box inside = box.inset(px(8), px(6));
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, inside.width()).y;
    const ImVec4 clip(inside.min.x, inside.min.y, inside.max.x, inside.max.y);
    const ImVec2 corner(std::max(inside.min.x, inside.centre().x - sizeOf(text).x / 2),
                        std::max(inside.min.y, inside.centre().y - height / 2));
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), snapped(corner),
                                        theme().comment, text.c_str(), nullptr, inside.width(), &clip);
}

} // namespace

ValuePicture::Painted ValuePicture::paint(ExpressionImage image) {
    Painted painted{.columns = image.width, .rows = image.height};
    if (image.height == 1 && image.width > 8) {
        painted.columns = std::bit_ceil(static_cast<uint32_t>(std::ceil(std::sqrt(image.width))));
        painted.rows = (image.width + painted.columns - 1) / painted.columns;
    }
    for (size_t index = 0; index < image.reached.size(); ++index)
        for (size_t channel = 0; image.reached[index] && channel < std::min(image.channels, 3U); ++channel)
            painted.range.add(image.rgba[4 * index + channel]);
    // A few far outliers would leave the rest all one colour.
    const auto [black, white] = displayRangeOf(image);
    const NumberRange spread{std::max<double>(painted.range.least, black),
                             std::min<double>(painted.range.most, white)};
    painted.paints.resize(size_t{painted.columns} * painted.rows);
    for (size_t index = 0; index < image.reached.size(); ++index)
        if (image.reached[index]) {
            painted.paints[index] = image.unknown[index] != 0
                                        ? unknownPaint
                                        : paintOf(numbersAt(image, index), image.channels, spread);
            ++painted.reached;
        }
    painted.image = std::move(image);
    return painted;
}

bool ValuePicture::ask(Scene& scene, const ImageRequest& request) {
    const Inspection* now = scene.snapshot().inspection.get();
    ImageRequest wanted = request;
    std::array<uint32_t, 2> corner{};
    if (reach_ == Reach::Nearby && now != nullptr) {
        for (size_t axis = 0; axis < corner.size(); ++axis)
            corner[axis] = std::max<int64_t>(now->target.id[axis] - nearbySide / 2, 0);
        wanted.region = {corner[0], corner[1], nearbySide, nearbySide};
    }
    const Key key{request.expression,
                  request.line,
                  request.hit,
                  request.afterLine,
                  now != nullptr ? now->target.command : "",
                  corner};
    // The whole picture takes too long to follow an animation.
    const bool rests = reach_ == Reach::Whole && scene.workspace.playing();
    if (!rests)
        errand_.ask(scene.workspace, "Drawing a value", key,
                    [wanted](Observer& observer) { return paint(observer.session().image(wanted)); });
    shown_ = errand_.shown();
    if (shown_ && (rests || std::get<0>(shown_->key) != request.expression))
        shown_ = nullptr;
    return !shown_ || shown_->answer;
}

void ValuePicture::draw(Scene& scene, Box box) {
    Box caption = box.cutBottom(ImGui::GetFontSize() + px(4));
    const std::string name = reach_ == Reach::Nearby ? "value.nearby" : "value.whole";
    if (!shown_ || !shown_->answer || shown_->answer->paints.empty()) {
        const bool rests = reach_ == Reach::Whole && scene.workspace.playing();
        drawPictureRemark(box, shown_                                  ? "No picture: " + shown_->error
                               : rests                                 ? "Pause to see the whole picture"
                               : errand_.wasCancelled(scene.workspace) ? "Cancelled"
                                                                       : "Drawing…");
        return;
    }
    const Painted& painted = *shown_->answer;
    if (std::exchange(uploaded_, shown_) != shown_)
        texture_.upload(painted.columns, painted.rows, std::as_bytes(std::span(painted.paints)));
    const float gap = box.max.y - drawPixels(scene, box, painted).max.y;
    caption = {caption.min - ImVec2(0, gap), caption.max - ImVec2(0, gap)};
    const size_t all = painted.image.reached.size();
    const std::string reached =
        painted.reached == all ? ""
                               : fmt::format("{}% ran", std::clamp<size_t>(100 * painted.reached / all,
                                                                           painted.reached > 0 ? 1 : 0, 99));
    report(name, box, fmt::format("{} of {}: {}", painted.reached, all, painted.range.text()));
    std::string text = painted.range.text();
    if (const std::string both = text + (text.empty() || reached.empty() ? "" : "  ·  ") + reached;
        sizeOf(both).x < box.width())
        text = both;
    caption.min.x = std::max(box.min.x, box.centre().x - sizeOf(text).x / 2);
    drawText(caption, theme().muted, text);
}

Box ValuePicture::drawPixels(Scene& scene, const Box& room, const Painted& painted) {
    const ImVec2 size(static_cast<float>(painted.columns), static_cast<float>(painted.rows));
    float zoom = std::max(std::min(room.width() / size.x, room.height() / size.y), 1e-3F);
    zoom = zoom > 4 ? std::floor(zoom) : zoom;
    const Box box = boxAround(room.centre(), snapped(size * zoom));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    drawHatching(box);
    list.AddImage(texture_.idAtZoom(zoom), box.min, box.max);
    hotspot(reach_ == Reach::Nearby ? "nearby" : "whole", box);
    const Inspection* now = scene.snapshot().inspection.get();
    if (now == nullptr)
        return box;
    takeMouse(scene, box, painted);
    const ExpressionImage& image = painted.image;
    const int64_t x = now->target.id[0] - image.corner[0];
    const int64_t y = now->target.id[1] - image.corner[1];
    if (x < 0 || y < 0 || x >= image.width || y >= image.height)
        return box;
    const int64_t row = (y * image.width + x) / painted.columns;
    const int64_t column = (y * image.width + x) % painted.columns;
    const ImVec2 centre =
        box.min + ImVec2(static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F) * zoom;
    const Box cell = boxAround(centre, ImVec2(1, 1) * std::max(std::round(zoom), px(5)));
    strokeRectangle(list, cell.min - ImVec2(2, 2), cell.max + ImVec2(2, 2), IM_COL32_BLACK, 0, 1);
    strokeRectangle(list, cell.min - ImVec2(1, 1), cell.max + ImVec2(1, 1), IM_COL32_WHITE, 0, 1);
    return box;
}

void ValuePicture::takeMouse(Scene& scene, const Box& box, const Painted& painted) const {
    if (!ImGui::IsItemHovered())
        return;
    const ExpressionImage& image = painted.image;
    const ImVec2 place =
        (ImGui::GetMousePos() - box.min) * (static_cast<float>(painted.columns) / box.width());
    const size_t index = static_cast<size_t>(std::max(place.y, 0.0F)) * painted.columns +
                         std::min<size_t>(static_cast<size_t>(std::max(place.x, 0.0F)), painted.columns - 1);
    if (index >= image.reached.size())
        return;
    const auto x = static_cast<int64_t>(image.corner[0] + index % image.width);
    const auto y = static_cast<int64_t>(image.corner[1] + index / image.width);
    std::string text = image.reached[index] ? "" : "Does not come to this line";
    for (size_t channel = 0; image.reached[index] && channel < std::min(image.channels, 4U); ++channel)
        text += std::string(channel > 0 ? ", " : "") + ((image.unknown[index] >> channel & 1) != 0
                                                            ? "uninitialized"
                                                            : roundedText(numbersAt(image, index)[channel]));
    tooltip(text, fmt::format("at {}, {}", x, y));
    if (ImGui::IsItemClicked())
        switchTo(scene, {x, y, scene.snapshot().inspection->target.id[2]});
}

} // namespace reticle::window
