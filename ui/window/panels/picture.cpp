// The live picture, on which the user picks a pixel, and the shader's clock.
#include "ui/window/findings/picture_marks.h"
#include "ui/window/model/playback.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/platform/texture.h"
#include "ui/window/widgets/controls.h"
#include "ui/window/widgets/reticle.h"

namespace reticle::window {
namespace {

// Where a picture lies on the screen.
struct PictureFit {
    Box box;
    float zoom = 1;
    ImVec2 lastPixel;

    PictureFit(const Picture& picture, const Box& room) {
        const ImVec2 size(static_cast<float>(picture.width), static_cast<float>(picture.height));
        zoom = std::max(std::min(room.width() / size.x, room.height() / size.y), 1e-3F);
        box = boxAround(room.centre(), snapped(size * zoom + ImVec2(0.5F, 0.5F)));
        lastPixel = size - ImVec2(1, 1);
    }

    std::array<int64_t, 3> nearestPixel(ImVec2 pixel) const {
        return {static_cast<int64_t>(std::clamp(pixel.x, 0.0F, lastPixel.x)),
                static_cast<int64_t>(std::clamp(pixel.y, 0.0F, lastPixel.y))};
    }

    ImVec2 pixelUnder(ImVec2 point) const { return (point - box.min + ImVec2(0.5F, 0.5F)) * (1 / zoom); }
    ImVec2 centreOf(ImVec2 pixel) const { return box.min + (pixel + ImVec2(0.5F, 0.5F)) * zoom; }
};

ImVec2 pointOf(const Target& target) {
    return {static_cast<float>(target.id[0]), static_cast<float>(target.id[1])};
}

// A compute shader's picture is taken to have one thread for each pixel.
Target::Kind pictureTargetKind(const Scene& scene) {
    return scene.snapshot().source->draws ? Target::Kind::Pixel : Target::Kind::Thread;
}

std::optional<Target> aimInPicture(const Scene& scene, const PictureFit& fit) {
    const std::optional<Target>& aim = scene.workspace.aim;
    const bool inside =
        aim && aim->kind == pictureTargetKind(scene) && fit.nearestPixel(pointOf(*aim)) == aim->id;
    return inside ? aim : std::nullopt;
}

std::optional<ImVec2> nudgeOf(const KeyPress& press) {
    const float length = (press.modifiers & GLFW_MOD_SHIFT) != 0 ? 10 : 1;
    switch (press.key) {
    case GLFW_KEY_LEFT: return ImVec2(-length, 0);
    case GLFW_KEY_RIGHT: return ImVec2(length, 0);
    case GLFW_KEY_UP: return ImVec2(0, -length);
    case GLFW_KEY_DOWN: return ImVec2(0, length);
    default: return std::nullopt;
    }
}

void drawChequers(const Box& box) {
    const int side = static_cast<int>(px(12));
    fill(box, theme().raised);
    for (int y = 0; y < static_cast<int>(box.height()); y += side) {
        for (int x = y / side % 2 * side; x < static_cast<int>(box.width()); x += 2 * side) {
            Box square{box.min + ImVec2(static_cast<float>(x), static_cast<float>(y)), box.max};
            fill(square.cutTop(px(12)).cutLeft(px(12)), theme().hovered);
        }
    }
}

class PicturePanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        const Preview* preview = scene.snapshot().preview.get();
        return preview == nullptr || preview->rendering.picture ? std::optional(Tab{"Picture"})
                                                                : std::nullopt;
    }

    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        const std::shared_ptr<const Preview>& preview = scene.snapshot().preview;
        if (!preview) {
            drawMissingResult(scene);
            return;
        }
        const Picture& picture = *preview->rendering.picture;
        if (preview != uploaded_)
            texture_.upload(picture.width, picture.height, preview->rgba8);
        uploaded_ = preview;

        Box room = remainingBox();
        const Box bar = room.cutBottom(ImGui::GetFrameHeight());
        room.cutBottom(px(8));
        const PictureFit fit(picture, room);
        if (!picture.opaque)
            drawChequers(fit.box);
        ImGui::GetWindowDrawList()->AddImage(texture_.idAtZoom(fit.zoom), fit.box.min, fit.box.max);
        report("picture", fit.box, fmt::format("{}x{}", picture.width, picture.height));
        drawPictureMarks(scene, fit.box);
        drawOutdatedBadge(scene, fit.box);

        takeMouse(scene, fit);
        takeKeys(scene, fit);
        const std::optional<Target> aim = aimInPicture(scene, fit);
        if (aim)
            drawSights(scene, fit, *aim);

        ImGui::SetCursorScreenPos(bar.min);
        if (scene.snapshot().source->animated)
            drawClock(scene, preview->time);
        drawPickedPixel(*preview, aim);
        drawDebugButton(scene, aim);
    }

private:
    void takeMouse(Scene& scene, const PictureFit& fit) {
        hotspot("picture", fit.box);
        const ImVec2 moved = ImGui::GetIO().MouseDelta;
        const bool mouseMoved = moved.x != 0 || moved.y != 0;
        if (ImGui::IsItemActivated()) {
            scene.focus = Focus::Picture;
            scene.workspace.pause();
        }
        if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && mouseMoved))
            scene.workspace.aimAt(
                {pictureTargetKind(scene), fit.nearestPixel(fit.pixelUnder(ImGui::GetMousePos()))});
        held_ = ImGui::IsItemActive();
        if (held_)
            ImGui::SetMouseCursor(ImGuiMouseCursor_None);
        nudged_ = nudged_ && !mouseMoved && scene.focus == Focus::Picture;
        if (ImGui::IsItemActive() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            startDebugging(scene, *scene.workspace.aim);
    }

    void takeKeys(Scene& scene, const PictureFit& fit) {
        const Keystrokes keys = scene.keysFor(Focus::Picture);
        if (keys.text == U" ")
            scene.workspace.togglePlaying();
        const std::optional<Target> aim = aimInPicture(scene, fit);
        if (!keys.key || !aim)
            return;
        if (const std::optional<ImVec2> nudge = nudgeOf(*keys.key)) {
            scene.workspace.aimAt({aim->kind, fit.nearestPixel(pointOf(*aim) + *nudge)});
            nudged_ = true;
        } else if (keys.key->key == GLFW_KEY_ENTER || keys.key->key == GLFW_KEY_KP_ENTER) {
            startDebugging(scene, *aim);
        }
    }

    void drawSights(Scene& scene, const PictureFit& fit, const Target& aim) const {
        const Inspection* inspection = scene.snapshot().inspection.get();
        const bool debugging = inspection != nullptr && inspection->target.kind == aim.kind &&
                               inspection->target.command.empty();
        ImGui::GetWindowDrawList()->PushClipRect(fit.box.min, fit.box.max, true);
        if (debugging)
            drawReticle(fit.centreOf(pointOf(inspection->target)), theme().current);
        if (!debugging || inspection->target != aim)
            drawReticle(fit.centreOf(pointOf(aim)), rgb(0xFFFFFF));
        ImGui::GetWindowDrawList()->PopClipRect();
        if (held_ || nudged_)
            drawMagnifier(fit.centreOf(pointOf(aim)), *uploaded_, static_cast<int>(aim.id[0]),
                          static_cast<int>(aim.id[1]));
    }

    void drawClock(Scene& scene, float shown) {
        Workspace& workspace = scene.workspace;
        if (iconButton("Play", workspace.playing() ? Icon::Pause : Icon::Play))
            workspace.togglePlaying();
        tooltip(workspace.playing() ? "Pause" : "Play", "F7");
        ImGui::SameLine(0, 0);
        if (iconButton("Rewind", Icon::Rewind))
            workspace.playback().reset();
        tooltip("Back to time 0");
        ImGui::SameLine(0, px(4));
        ImGui::SetNextItemWidth(px(68));
        time_ = scrubbing_ ? time_ : shown;
        if (ImGui::DragFloat("##time", &time_, 0.02F, 0, 1e6F, "%.2f s", ImGuiSliderFlags_AlwaysClamp))
            workspace.playback().seek(time_, scene.snapshot().source->feedsBack);
        scrubbing_ = ImGui::IsItemActive();
        if (ImGui::IsItemActivated())
            workspace.pause();
        tooltip("Drag to change the time, or double-click to type it");
        report("time", lastItemBox(), fmt::format("{}", shown));
        ImGui::SameLine(0, px(12));
    }

    static void drawPickedPixel(const Preview& preview, const std::optional<Target>& aim) {
        const float width =
            ImGui::GetContentRegionAvail().x - buttonWidth("Debug") - ImGui::GetStyle().ItemSpacing.x;
        ImGui::Dummy({std::max(width, 1.0F), ImGui::GetFrameHeight()});
        Box box = lastItemBox();
        if (!aim) {
            drawText(box, theme().muted, "Press and hold to pick a pixel");
            return;
        }
        const int x = static_cast<int>(aim->id[0]);
        const int y = static_cast<int>(aim->id[1]);
        const std::string place = fmt::format("{}, {}", x, y);
        const std::string channels = channelsText(*preview.rendering.picture, x, y);
        report("aim", box, place);
        report("aim.value", box, channels);
        tooltip("Pixel " + place + ", from the top left", channels);
        fill(boxAround(box.cutLeft(px(14)).centre(), {px(14), px(14)}), screenColourAt(preview, x, y), px(3));
        box.cutLeft(px(8));
        box.min.x = drawText(box, theme().text, place) + px(12);
        drawText(box, theme().muted, channels);
    }

    ScreenTexture texture_;
    std::shared_ptr<const Preview> uploaded_;
    bool held_ = false;
    bool nudged_ = false; // The magnifier stays up after an arrow key, until the mouse moves.
    bool scrubbing_ = false;
    float time_ = 0;
};

} // namespace

std::unique_ptr<Panel> makePicturePanel() {
    return std::make_unique<PicturePanel>();
}

} // namespace reticle::window
