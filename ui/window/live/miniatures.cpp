#include "ui/window/live/miniatures.h"

#include "ui/window/platform/desktop_window.h"

#include <cstring>

namespace reticle::window {

Miniatures::Made Miniatures::reduced(const Picture& picture) {
    constexpr uint32_t longestSide = 512;
    const uint32_t stride = (std::max(picture.width, picture.height) + longestSide - 1) / longestSide;
    const Bytes whole = toRgba8(picture);
    Made made{(picture.width + stride - 1) / stride, (picture.height + stride - 1) / stride};
    made.rgba8.resize(size_t{4} * made.width * made.height);
    for (size_t y = 0; y < made.height; ++y) {
        for (size_t x = 0; x < made.width; ++x)
            std::memcpy(&made.rgba8[4 * (y * made.width + x)], &whole[4 * stride * (y * picture.width + x)],
                        4);
    }
    return made;
}

bool Miniatures::draw(const std::string& path, const Box& box, float rounding) {
    if (inHand_.valid() && inHand_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        const Made made = inHand_.get();
        Shown& shown = shown_[pathInHand_];
        shown.size = {static_cast<float>(made.width), static_cast<float>(made.height)};
        shown.texture.upload(made.width, made.height, made.rgba8);
    }
    const auto found = shown_.find(path);
    if (found == shown_.end() && !inHand_.valid()) {
        std::promise<Made> promise;
        inHand_ = promise.get_future();
        pathInHand_ = path;
        thread_ = std::async(std::launch::async, [this, path, promise = std::move(promise)]() mutable {
            try {
                promise.set_value(reduced(make_(path, progress_)));
            } catch (const std::exception&) {
                promise.set_value({}); // Opening the file itself says what is wrong with it.
            }
            DesktopWindow::wake();
        });
    }
    if (found == shown_.end() || found->second.size.x == 0)
        return false;
    const ImVec2 size = found->second.size;
    const float zoom = std::max(box.width() / size.x, box.height() / size.y);
    const ImVec2 half(box.width() / (size.x * zoom) / 2, box.height() / (size.y * zoom) / 2);
    ImGui::GetWindowDrawList()->AddImageRounded(found->second.texture.idAtZoom(1), box.min, box.max,
                                                ImVec2(0.5F, 0.5F) - half, ImVec2(0.5F, 0.5F) + half,
                                                IM_COL32_WHITE, rounding);
    return true;
}

} // namespace reticle::window
