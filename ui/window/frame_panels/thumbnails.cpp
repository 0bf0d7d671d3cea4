#include "ui/window/frame_panels/thumbnails.h"

#include "ui/window/frame_model/image_shading.h"
#include "ui/window/widgets/controls.h"

#include <utility>

namespace reticle::window {
namespace {

constexpr uint32_t thumbnailSide = 400;
constexpr size_t thumbnailsKept = 200;

} // namespace

void Thumbnails::draw(Workspace& workspace, const std::string& path, const Box& box) {
    Thumbnail& thumbnail = thumbnails_[path];
    thumbnail.inView = true;
    if (!workspace.activity()) {
        thumbnail.inquiry.ask(workspace, "Fetching", true, [path](Session& session) {
            const Picture picture = reduced(session.fetch(path).picture.value(), thumbnailSide);
            return Pixels{picture.width, picture.height,
                          shade(picture, usualShading(picture, rangeOf(picture)))};
        });
    }
    fill(box, theme().ground, px(4));
    const auto reply = thumbnail.inquiry.latest();
    if (!reply || !reply->answer) {
        drawText(box.inset(px(8), 0), theme().faint, reply ? reply->error : "…");
        return;
    }
    const Pixels& pixels = *reply->answer;
    if (std::exchange(thumbnail.uploaded, reply) != reply)
        thumbnail.texture.upload(pixels.width, pixels.height, pixels.rgba8);
    const ImVec2 size(static_cast<float>(pixels.width), static_cast<float>(pixels.height));
    const float zoom = std::min(box.width() / size.x, box.height() / size.y);
    const Box shown = boxAround(box.centre(), snapped(size * zoom + ImVec2(0.5F, 0.5F)));
    ImGui::GetWindowDrawList()->AddImage(thumbnail.texture.idAtZoom(zoom), shown.min, shown.max);
    report("thumbnail." + path.substr(1), shown);
}

void Thumbnails::endFrame() {
    if (thumbnails_.size() > thumbnailsKept)
        std::erase_if(thumbnails_, [](const auto& entry) { return !entry.second.inView; });
    for (auto& [path, thumbnail] : thumbnails_)
        thumbnail.inView = false;
}

} // namespace reticle::window
