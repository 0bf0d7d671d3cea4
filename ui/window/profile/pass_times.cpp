// The frame's timeline, above its passes with the longest first.
#include "ui/window/model/value_text.h"
#include "ui/window/profile/profile_panels.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

ImU32 colourOfActivity(const std::string& activity) {
    return activity == "fragment"  ? theme().accent
           : activity == "vertex"  ? theme().current
           : activity == "compute" ? theme().directive
                                   : theme().muted;
}

std::string spreadText(const GpuTime& time) {
    return fmt::format("{:.3f} ms, from {:.3f} to {:.3f}", time.median, time.least, time.most);
}

void drawTimeline(const std::vector<TimelineSpan>& spans, Box box) {
    double end = 0;
    for (const TimelineSpan& span : spans)
        end = std::max(end, span.start + span.milliseconds);
    const std::string length = fmt::format("{:.2f} ms", end);
    const Box tracks = box.cutLeft(box.width() - sizeOf(length).x - px(10));
    drawText(box.cutTop(px(22)).inset(px(4), 0), theme().muted, length);
    const auto xOf = [&](double time) {
        return tracks.min.x + tracks.width() * static_cast<float>(time / end);
    };
    for (const TimelineSpan& span : spans) {
        Box cell{{xOf(span.start), tracks.min.y}, {xOf(span.start + span.milliseconds), tracks.max.y}};
        cell = span.isPass ? cell.cutTop(px(22)) : cell.cutBottom(px(8));
        if (cell.width() < 1)
            continue;
        ImGui::PushID(&span - spans.data());
        hotspot("span", cell);
        ImGui::PopID();
        tooltip(fmt::format("{}: {}", titleOf(*span.work), spreadText(*span.work->time)));
        fill(cell.inset(0.5F, 0),
             faded(colourOfActivity(span.work->activity), ImGui::IsItemHovered() ? 0.7F : 0.45F), px(2));
        if (span.isPass && cell.width() > px(30))
            drawText(cell.inset(px(5), 0), theme().text, titleOf(*span.work));
    }
}

void drawPassRow(Scene& scene, const ProfileReport& report, const PassProfile& pass) {
    ProfileState& state = scene.workspace.profile;
    const SourceCost* const hottest = pass.hottestLine ? &report.lines[*pass.hottestLine] : nullptr;
    if (listRow(pass.path.c_str(), state.pass == pass.path)) {
        state.pass = pass.path;
        if (hottest != nullptr)
            scene.workspace.reveal(report.files[hottest->file].name, hottest->line);
    }
    if (pass.time)
        tooltip(fmt::format("Measured: {}, in {} runs", spreadText(*pass.time), report.runs));
    Box row = lastItemBox().inset(px(6), 0);
    const float width = row.width();
    std::string time = pass.time ? fmt::format("{:.3f} ms", pass.time->median)
                                 : fmt::format("about {:.0f}%", 100 * pass.share);
    if (pass.before && pass.time)
        time += fmt::format(", was {:.3f}", pass.before->median);
    window::report("pass." + titleOf(pass), row, time);
    drawText(row.cutLeft(width * 0.24F), theme().text, titleOf(pass));
    drawText(row.cutLeft(width * 0.33F), pass.before ? theme().changed : theme().text, time);
    drawText(row.cutLeft(width * 0.16F), colourOfActivity(pass.activity), pass.activity);
    if (hottest != nullptr)
        drawText(row, theme().muted, briefPlace(report.files[hottest->file].name, hottest->line));
}

} // namespace

void drawPasses(Scene& scene, const ProfileReport& report, Box box) {
    if (const std::vector<TimelineSpan> spans = timelineOf(report.passes); !spans.empty())
        drawTimeline(spans, box.cutTop(px(32)));
    box.cutTop(px(6));
    const Pane pane("passes", box, {0, 0}, true);
    for (const PassProfile& pass : report.passes)
        drawPassRow(scene, report, pass);
    for (const std::string& notice : report.notices)
        wrappedLabel(notice, theme().warning);
}

} // namespace reticle::window
