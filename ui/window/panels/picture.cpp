// The live picture, on which the user picks a pixel, and the shader's clock.
#include "ui/window/findings/picture_marks.h"
#include "ui/window/live/picture_tools.h"
#include "ui/window/live/transport.h"
#include "ui/window/model/playback.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/platform/texture.h"
#include "ui/window/widgets/controls.h"
#include "ui/window/widgets/reticle.h"

namespace reticle::window {
namespace {

enum class PictureTool { Pick, Interact, Orbit };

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
        if (scene.snapshot().source->animated) {
            room.cutBottom(px(4));
            transport_.draw(scene, room.cutBottom(ImGui::GetFrameHeight()));
        }
        room.cutBottom(px(6));
        drawTools(scene, room.cutLeft(px(30)));
        room.cutLeft(px(6));
        const PictureFit fit = view_.place(picture, room);
        const Box seen{{std::max(fit.box.min.x, room.min.x), std::max(fit.box.min.y, room.min.y)},
                       {std::min(fit.box.max.x, room.max.x), std::min(fit.box.max.y, room.max.y)}};
        ImGui::PushClipRect(seen.min, seen.max, true);
        if (!picture.opaque)
            drawChequers(seen);
        ImGui::GetWindowDrawList()->AddImage(texture_.idAtZoom(fit.zoom), fit.box.min, fit.box.max);
        report("picture", fit.box, fmt::format("{}x{}", picture.width, picture.height));
        if (!view_.fits())
            drawPixelGrid(*preview, fit, seen);
        drawPictureMarks(scene, fit.box);
        hotspot("picture", seen);
        takeInput(scene, fit, seen);
        const std::optional<Target> aim = aimInPicture(scene, fit);
        if (aim)
            drawSights(scene, fit, *aim);
        ImGui::PopClipRect();
        drawOutdatedBadge(scene, seen);

        ImGui::SetCursorScreenPos(bar.min);
        drawPickedPixel(*preview, aim);
        drawDebugButton(scene, aim);
    }

private:
    void drawTools(Scene& scene, Box strip) {
        const SourceView& source = *scene.snapshot().source;
        const auto next = [&](const char* name, Icon icon, const std::string& help, bool isOn) {
            if (strip.height() < ImGui::GetFrameHeight())
                return false;
            const Box box = strip.cutTop(ImGui::GetFrameHeight());
            strip.cutTop(px(3));
            if (isOn)
                fill(box, faded(theme().accent, 0.3F), px(5));
            ImGui::SetCursorScreenPos(box.min);
            const bool clicked = iconButton(name, icon, true, isOn ? theme().text : theme().muted);
            tooltip(help);
            return clicked;
        };
        const auto offer = [&](PictureTool tool, bool applies, const char* name, Icon icon,
                               const char* help) {
            if (applies && next(name, icon, help, tool_ == tool)) {
                tool_ = tool;
                scene.focus = Focus::Picture;
                // Picking has most likely paused it.
                if (tool == PictureTool::Interact)
                    scene.workspace.playback().play();
            } else if (!applies && tool_ == tool) {
                tool_ = PictureTool::Pick;
            }
        };
        offer(PictureTool::Pick, true, "Pick", Icon::Reticle, "Pick a pixel to debug");
        offer(PictureTool::Interact, takesMouseOrKeys(source), "Interact", Icon::Pointer,
              "Give the mouse and the keys to the shader");
        offer(PictureTool::Orbit, !orbitableCamera(source).empty(), "Orbit", Icon::Orbit,
              "Drag to turn the camera, and turn the wheel to move it closer");
        if (next("Zoom", Icon::Search,
                 view_.fits()
                     ? "Zoom in to single pixels. The wheel zooms too, and the right button moves the picture"
                     : "Fit the picture",
                 !view_.fits()))
            scene.requests.action = view_.fits() ? "Zoom to Pixels" : "Fit Picture";
        if (next("Save Picture", Icon::Save, "Save the picture. The File menu also saves frames and traces",
                 false))
            scene.requests.action = "Save Picture…";
    }

    // For the last item, which covers what is seen of the picture.
    void takeInput(Scene& scene, const PictureFit& fit, const Box& seen) {
        if (ImGui::IsItemActivated())
            scene.focus = Focus::Picture;
        view_.takeMouse(tool_ != PictureTool::Orbit || ImGui::GetIO().KeyCtrl);
        const std::optional<Target> aim = aimInPicture(scene, fit);
        const ImVec2 middle = aim ? fit.centreOf(pointOf(*aim)) : seen.centre();
        if (scene.invoked("Fit Picture"))
            view_.fit();
        if (scene.invoked("Actual Size") || scene.invoked("Zoom to Pixels")) {
            view_.zoomTo(scene.invoked("Actual Size") ? 1 : px(80), middle);
            view_.bringIntoView(middle);
        }
        if (tool_ != PictureTool::Interact || scene.focus != Focus::Picture ||
            ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
            scene.workspace.playback().releaseKeys();
        if (tool_ == PictureTool::Interact) {
            feedMouseToShader(scene, fit);
            feedKeysToShader(scene);
        } else if (tool_ == PictureTool::Orbit) {
            orbit_.takeMouse(scene);
        } else {
            takeMouse(scene, fit);
            takeKeys(scene, fit);
        }
    }

    void takeMouse(Scene& scene, const PictureFit& fit) {
        const ImVec2 moved = ImGui::GetIO().MouseDelta;
        const bool mouseMoved = moved.x != 0 || moved.y != 0;
        if (ImGui::IsItemActivated())
            scene.workspace.pause();
        if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && mouseMoved))
            scene.workspace.aimAt(
                {pictureTargetKind(scene), fit.nearestPixel(fit.pixelUnder(ImGui::GetMousePos()))});
        held_ = ImGui::IsItemActive();
        if (held_ && view_.fits())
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
            view_.bringIntoView(fit.centreOf(pointOf(*aim) + *nudge));
            nudged_ = true;
        } else if (keys.key->key == GLFW_KEY_ENTER || keys.key->key == GLFW_KEY_KP_ENTER) {
            startDebugging(scene, *aim);
        }
    }

    void drawSights(Scene& scene, const PictureFit& fit, const Target& aim) const {
        const Inspection* inspection = scene.snapshot().inspection.get();
        const bool debugging = inspection != nullptr && inspection->target.kind == aim.kind &&
                               inspection->target.command.empty();
        // Sights would hide the values in a large pixel.
        const auto mark = [&](const Target& target, ImU32 colour) {
            const Box cell = boxAround(fit.centreOf(pointOf(target)), {fit.zoom, fit.zoom});
            if (view_.fits() || fit.zoom < px(40))
                drawReticle(fit.centreOf(pointOf(target)), colour);
            else
                strokeRectangle(*ImGui::GetWindowDrawList(), cell.min, cell.max, colour, 0, px(3));
        };
        if (debugging)
            mark(inspection->target, Theme().current);
        if (!debugging || inspection->target != aim)
            mark(aim, rgb(0xFFFFFF));
        if ((held_ || nudged_) && tool_ == PictureTool::Pick && (view_.fits() || fit.zoom < px(12)))
            drawMagnifier(fit.centreOf(pointOf(aim)), *uploaded_, static_cast<int>(aim.id[0]),
                          static_cast<int>(aim.id[1]));
    }

    void drawPickedPixel(const Preview& preview, const std::optional<Target>& aim) const {
        const float width =
            ImGui::GetContentRegionAvail().x - buttonWidth("Debug") - ImGui::GetStyle().ItemSpacing.x;
        ImGui::Dummy({std::max(width, 1.0F), ImGui::GetFrameHeight()});
        Box box = lastItemBox();
        if (!aim) {
            drawText(box, theme().muted,
                     tool_ == PictureTool::Pick ? "Press and hold to pick a pixel"
                                                : "Choose the sights to pick a pixel");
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
    PictureView view_;
    PictureTool tool_ = PictureTool::Pick;
    CameraOrbit orbit_;
    Transport transport_;
    bool held_ = false;
    bool nudged_ = false; // The magnifier stays up after an arrow key, until the mouse moves.
};

} // namespace

std::unique_ptr<Panel> makePicturePanel() {
    return std::make_unique<PicturePanel>();
}

} // namespace reticle::window
