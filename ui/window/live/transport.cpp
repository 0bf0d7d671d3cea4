#include "ui/window/live/transport.h"

#include "ui/window/model/playback.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {

void Transport::draw(Scene& scene, Box box) {
    Workspace& workspace = scene.workspace;
    const Preview& shown = *scene.snapshot().preview;
    const bool feedsBack = scene.snapshot().source->feedsBack;
    ImGui::SetCursorScreenPos(box.cutLeft(px(96)).min);
    if (iconButton("Play", workspace.playing() ? Icon::Pause : Icon::Play))
        workspace.togglePlaying();
    tooltip(workspace.playing() ? "Pause" : "Play", "F7");
    report("playing", lastItemBox(), workspace.playing() ? "yes" : "no");
    ImGui::SameLine(0, 0);
    if (iconButton("Next Frame", Icon::NextFrame))
        scene.requests.action = "Next Frame";
    tooltip("Next frame", "F6");
    ImGui::SameLine(0, 0);
    if (iconButton("Reset", Icon::Reset))
        workspace.playback().reset();
    tooltip(feedsBack ? "Reset: back to frame 0, with empty feedback buffers" : "Reset: back to time 0",
            "Shift+F7");

    const std::string frame = fmt::format("frame {}", shown.moment.frame);
    // As wide for any number of the same length, so that the track keeps still.
    const float frameWidth =
        sizeOf("frame " + std::string(std::max<size_t>(frame.size() - 6, 3), '0')).x + px(12);
    if (box.width() > frameWidth + px(130)) {
        const Box counter{{box.max.x - frameWidth + px(10), box.min.y}, box.max};
        drawText(counter, theme().muted, frame);
        box.max.x -= frameWidth;
    }
    report("frame", box, std::to_string(shown.moment.frame));

    const float timeWidth = px(shown.time < 1000 ? 68 : 90);
    drawTrack(scene, Box(box).cutLeft(box.width() - timeWidth - px(4)), shown.time);
    ImGui::SetCursorScreenPos({box.max.x - timeWidth, box.min.y});
    ImGui::SetNextItemWidth(timeWidth);
    typed_ = isTyping_ ? typed_ : shown.time;
    if (ImGui::DragFloat("##time", &typed_, 0.02F, 0, 1e6F, "%.2f s", ImGuiSliderFlags_AlwaysClamp))
        workspace.playback().seek(typed_, feedsBack);
    isTyping_ = ImGui::IsItemActive();
    if (ImGui::IsItemActivated())
        workspace.pause();
    tooltip("Drag to change the time, or double-click to type it");
    report("time", lastItemBox(), fmt::format("{}", shown.time));
}

void Transport::drawTrack(Scene& scene, const Box& box, float time) {
    hotspot("timeline", box);
    const Box track = boxAround(box.centre(), {std::max(box.width() - px(16), 1.0F), px(4)});
    const bool feedsBack = scene.snapshot().source->feedsBack;
    if (ImGui::IsItemActivated())
        scene.workspace.pause();
    if (ImGui::IsItemActive()) {
        time = span_ * std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 1.0F);
        if (scene.workspace.playback().moment().time != time)
            scene.workspace.playback().seek(time, feedsBack);
    } else {
        span_ = time == 0 ? 10 : span_;
        while (span_ < std::min(time, 1e6F))
            span_ *= 2;
    }
    tooltip(
        fmt::format("From 0 to {} s{}", span_, feedsBack ? ". The feedback buffers stay as they are" : ""));
    report("timeline", track, fmt::format("{}", span_));
    const float x = track.min.x + track.width() * (time > 0 ? std::min(time / span_, 1.0F) : 0);
    fill(track, theme().hovered, px(2));
    fill({track.min, {x, track.max.y}}, theme().accent, px(2));
    ImGui::GetWindowDrawList()->AddCircleFilled({x, track.centre().y}, px(ImGui::IsItemHovered() ? 7 : 6),
                                                theme().accent);
}

} // namespace reticle::window
