#include "ui/window/shell/bars.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

// Work that ends sooner than this would only make the bar flicker.
constexpr auto noticeableWork = std::chrono::milliseconds(400);
constexpr auto progressFrame = std::chrono::milliseconds(100);

void drawProgressTrack(const Box& track, const Activity& activity) {
    fill(track, theme().hovered, px(2));
    Box part = track;
    if (activity.fraction < 0) {
        const float seconds = std::chrono::duration<float>(Clock::now() - activity.since).count();
        part.cutLeft(track.width() * 0.35F * (1 - std::cos(2 * seconds)));
    }
    fill(part.cutLeft(track.width() * (activity.fraction < 0 ? 0.3F : activity.fraction)), theme().accent,
         px(2));
}

// True when it is cancelled.
bool drawActivity(const Activity& activity, Box box, bool escapeCancels) {
    report("activity", box, activity.label);
    box.min.x = drawText(box, theme().text, activity.label + "…") + px(10);
    drawProgressTrack(boxAround(box.cutLeft(px(140)).centre(), {px(140), px(4)}), activity);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(2)});
    ImGui::SetCursorScreenPos(snapped({box.min.x + px(10), box.centre().y - ImGui::GetFrameHeight() / 2}));
    const bool cancelled = button("Cancel");
    ImGui::PopStyleVar();
    tooltip("Cancel", escapeCancels ? "Esc" : "");
    return cancelled;
}

void drawMessage(const Snapshot& snapshot, const Box& box) {
    const std::vector<Diagnostic> diagnostics = snapshot.diagnostics();
    if (snapshot.commandProblem) {
        const std::string& message = snapshot.commandProblem->diagnostics.front().message;
        const bool cancelled = snapshot.commandProblem->code == "cancelled";
        drawText(box, cancelled ? theme().muted : theme().error, cancelled ? "Cancelled" : message);
        hotspot("message", box);
        tooltip(message);
        report("failure", box, message);
    } else if (!snapshot.problem && !diagnostics.empty()) {
        drawText(box, theme().warning, diagnostics.front().message);
        hotspot("message", box);
        tooltip(diagnostics.front().message);
        report("notice", box, diagnostics.front().message);
    }
}

std::string renderingSummary(const Rendering& rendering) {
    const std::string size = rendering.picture
                                 ? fmt::format("{} × {}", rendering.picture->width, rendering.picture->height)
                                 : fmt::format("{} bytes", rendering.bytes.size());
    return fmt::format("{}  ·  {}  ·  {:.1f} ms", rendering.device, size, rendering.milliseconds);
}

} // namespace

std::optional<Clock::time_point> drawStatusBar(Box box, const Keystrokes& keys, Scene* scene,
                                               Exporter& exporter, const StatusMessage& message) {
    box = box.inset(px(6), 0);
    if (const Preview* preview = scene != nullptr ? scene->snapshot().preview.get() : nullptr) {
        const std::string summary = renderingSummary(preview->rendering);
        const Box right{{std::max(box.max.x - sizeOf(summary).x - 1, box.centre().x), box.min.y}, box.max};
        drawText(right, theme().muted, summary);
        report("device", right, preview->rendering.device);
        box.max.x = right.min.x - px(20);
    }
    const std::optional<Activity> saving = exporter.activity();
    report("state", box, !saving && (scene == nullptr || scene->workspace.settled()) ? "settled" : "busy");

    const std::optional<Activity> activity =
        saving || scene == nullptr ? saving : scene->workspace.activity();
    if (activity && Clock::now() >= activity->since + noticeableWork) {
        // Esc has too many uses to end a long save.
        const bool cancelled = drawActivity(*activity, box, !saving);
        if (saving && cancelled)
            exporter.cancel();
        else if (!saving && (cancelled || keys.key == KeyPress{GLFW_KEY_ESCAPE}))
            scene->workspace.cancel();
        return Clock::now() + progressFrame;
    }
    if (!message.text.empty()) {
        drawText(box, message.isError ? theme().error : theme().current, message.text);
        report("message", box, message.text);
    } else if (scene != nullptr) {
        drawMessage(scene->snapshot(), box);
    }
    return activity ? std::optional(activity->since + noticeableWork) : std::nullopt;
}

} // namespace reticle::window
