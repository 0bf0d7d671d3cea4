#include "ui/window/values/scrubber.h"

#include "ui/window/model/value_text.h"
#include "ui/window/widgets/controls.h"

#include <fmt/ranges.h>

namespace reticle::window {
namespace {

struct RunTrack {
    Box box;
    uint64_t steps = 0;

    float xOf(uint64_t step) const {
        const double share =
            static_cast<double>(std::min(step, steps)) / static_cast<double>(std::max<uint64_t>(steps, 1));
        return std::round(box.min.x + box.width() * static_cast<float>(share));
    }
    uint64_t stepAt(float x) const {
        const double share = std::clamp((x - box.min.x) / std::max(box.width(), 1.0F), 0.0F, 1.0F);
        return static_cast<uint64_t>(std::llround(share * static_cast<double>(steps)));
    }
};

// One bar for each stretch of samples in the same function at that depth.
void drawCallsAtDepth(const RunTrack& track, const std::vector<RunSample>& samples, size_t depth,
                      const Box& row) {
    for (size_t first = 0, end = 0; first < samples.size(); first = end) {
        const auto nameAt = [&](size_t index) {
            return depth < samples[index].functions.size() ? std::string_view(samples[index].functions[depth])
                                                           : "";
        };
        for (end = first + 1; end < samples.size() && nameAt(end) == nameAt(first);)
            ++end;
        if (nameAt(first).empty())
            continue;
        const std::string& name = samples[first].functions[depth];
        const float right = track.xOf(end < samples.size() ? samples[end].step : track.steps);
        const Box bar{{track.xOf(samples[first].step), row.min.y}, {right, row.max.y}};
        const bool isTall = row.height() >= ImGui::GetFontSize();
        fill(bar, faded(colourOfFunction(name), isTall ? 0.26F : 0.6F), isTall ? px(3) : 0);
        if (isTall && bar.width() > sizeOf(name).x + px(7))
            drawText(bar.inset(std::min(px(6), (bar.width() - sizeOf(name).x) / 2 - 1), 0), theme().text,
                     name);
    }
}

// With no calls to show, the lines that run: the later in the source, the lower. Loops are saw teeth.
void drawLinesRun(const RunTrack& track, const std::vector<RunSample>& samples) {
    const auto [first, last] = std::ranges::minmax(samples, {}, &RunSample::line);
    const float drop = (track.box.height() - px(8)) / static_cast<float>(std::max(last.line - first.line, 1));
    for (size_t i = 0; i < samples.size(); ++i) {
        const ImVec2 corner(
            track.xOf(samples[i].step),
            std::round(track.box.min.y + px(3) + drop * static_cast<float>(samples[i].line - first.line)));
        const float right = track.xOf(i + 1 < samples.size() ? samples[i + 1].step : track.steps);
        fill({corner, {right, corner.y + px(2)}}, faded(theme().accent, 0.8F));
    }
}

void describeSampleAt(const LineValues& run, uint64_t step) {
    const auto next = std::ranges::upper_bound(run.samples, step, {}, &RunSample::step);
    if (step >= run.steps || next == run.samples.begin()) {
        tooltip(run.note.empty() ? "The end of the run" : run.note);
        return;
    }
    const RunSample& sample = *std::prev(next);
    tooltip(fmt::format("{}", fmt::join(sample.functions, " › ")),
            fmt::format("{}{}, step {}", sample.step == step ? "" : "near ",
                        briefPlace(sample.file, sample.line), step));
}

} // namespace

ImU32 colourOfFunction(const std::string& name) {
    const std::array colours{theme().function, theme().type,   theme().keyword,
                             theme().number,   theme().accent, theme().directive};
    size_t sum = 0;
    for (const char letter : name)
        sum = sum * 7 + static_cast<unsigned char>(letter);
    return colours[sum % colours.size()];
}

void Scrubber::draw(Scene& scene, Box box, const LineValues& run) {
    const FontScope font(theme().fonts.text);
    fill(box.cutTop(1), theme().border);
    box = box.inset(px(12), px(6));
    const uint64_t current = scene.snapshot().inspection->stop.step;
    const std::string total = fmt::format(" of {}{}", run.steps, run.note.empty() ? "" : "+");
    // As wide as it can ever be, so that the track keeps still under a drag.
    const std::string widest = "Step " + std::string(std::to_string(run.steps).size(), '0') + total;
    Box caption = box.cutLeft(sizeOf(widest).x + px(16));
    caption.min.x = drawText(caption, theme().text, fmt::format("Step {}", current));
    drawText(caption, theme().muted, total);

    const RunTrack track{box, run.steps};
    fill(box, faded(theme().text, 0.05F), px(3));
    if (std::ranges::all_of(run.samples, [](const RunSample& sample) { return sample.functions.size() < 2; }))
        drawLinesRun(track, run.samples);
    Box rows = box;
    drawCallsAtDepth(track, run.samples, 1, rows.cutTop(ImGui::GetFontSize() + px(1)));
    for (size_t depth = 2; rows.height() >= px(3); ++depth) {
        rows.cutTop(px(1));
        drawCallsAtDepth(track, run.samples, depth, rows.cutTop(px(2)));
    }

    hotspot("scrubber", box.inset(-px(6), -px(4)));
    report("scrubber", box, fmt::format("{} of {}", current, run.steps));
    const uint64_t pointed = track.stepAt(ImGui::GetMousePos().x);
    if (!ImGui::IsItemActive() || !scene.workspace.canMove())
        dragged_.reset();
    else if (std::exchange(dragged_, pointed) != pointed)
        scene.workspace.seek(pointed);
    if (ImGui::IsItemHovered() && !dragged_) {
        fill({{track.xOf(pointed), box.min.y}, {track.xOf(pointed) + 1, box.max.y}}, theme().muted);
        describeSampleAt(run, pointed);
    }
    const float x = track.xOf(dragged_.value_or(current));
    fill({{x - px(1), box.min.y - px(2)}, {x + px(1), box.max.y + px(2)}}, theme().current);
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - px(5), box.min.y - px(5)},
                                                  {x + px(5), box.min.y - px(5)}, {x, box.min.y + px(1)},
                                                  theme().current);
}

} // namespace reticle::window
