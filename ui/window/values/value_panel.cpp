// One value, opened: its picture, its plot across a loop's passes, and why it is what it is.
#include "debugger/stepping/line_map.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/insight/plot.h"
#include "ui/window/model/value_text.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/values/hover_card.h"
#include "ui/window/values/value_views.h"
#include "ui/window/values/why_tree.h"

namespace reticle::window {
namespace {

Plot plotOfPasses(const Probe& probe) {
    Plot plot{.firstLabel = "pass 1", .lastLabel = std::to_string(probe.passes.back().pass)};
    const auto next = std::ranges::upper_bound(probe.passes, probe.loop->pass, {}, &PassValue::pass);
    for (const PassValue& pass : probe.passes) {
        plot.points.push_back({.isMarked = next != probe.passes.begin() && &pass == &*std::prev(next)});
        const bool isKnown = pass.value && pass.value->state == Value::State::Known;
        const std::vector<double> numbers = isKnown ? numbersOf(*pass.value) : std::vector<double>();
        plot.components = std::max(plot.components, numbers.size());
        for (size_t component = 0; component < numbers.size(); ++component)
            plot.add(component, numbers[component]);
    }
    if (probe.passes.size() < probe.loop->passes)
        plot.firstLabel += ", sampled";
    return plot;
}

class ValuePanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        return insightsOf(scene).subject ? std::optional(Tab{"Value"}) : std::nullopt;
    }

    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        Insights& insights = insightsOf(scene);
        if (inspectionOrAdvice(scene, "No value yet") == nullptr)
            return;
        const RunView* run = insights.run.refresh(scene.workspace);
        if (run == nullptr) {
            emptyState("Reading the run…", "");
            return;
        }
        ValueSubject& subject = *insights.subject;
        if (const auto old = std::exchange(insights.subjectSource, run->source); old != run->source)
            subject.line = LineMap(old->files, run->source->files)(subject.file, subject.line);
        if (std::exchange(opening_, insights.openings) != insights.openings) {
            typed_ = subject.expression;
            owesWhy_ = true;
        }
        drawBar(scene, insights);

        const std::optional<ProbeKey> key = locate(scene, *run, subject);
        const bool needsProbe = key && (!insights.asksWhy || owesWhy_);
        const ProbeErrand::Reply* reply = needsProbe ? askProbe(scene, probe_, *key) : nullptr;
        if (insights.asksWhy && (key || !owesWhy_))
            drawWhy(scene, *run, reply != nullptr && probe_.isFresh(scene.workspace) ? reply : nullptr);
        else if (!key)
            emptyState(fmt::format("Line {} did not run here", subject.line),
                       "Choose another pass or pixel, or click a value beside another line.");
        else if (reply != nullptr && !reply->answer)
            emptyState("No value", reply->error);
        else if (reply != nullptr)
            drawOverview(scene, *run, *reply);
    }

private:
    void drawBar(Scene& scene, Insights& insights) {
        const float spacing = px(4);
        const float chips = chipWidth("Nearby") + chipWidth("Whole") + chipWidth("Why") + 2 * spacing;
        {
            const FontScope font(theme().fonts.code);
            const float width = std::max(ImGui::GetContentRegionAvail().x - chips - px(10), px(40));
            if (textField("value", "Any expression at this line", typed_, width) && !typed_.empty()) {
                ValueSubject subject = *insights.subject;
                subject.expression = typed_;
                openValue(scene, subject, insights.asksWhy);
            }
        }
        ImGui::SameLine(0, px(10));
        for (const bool whole : {false, true}) {
            const std::string name = whole ? "Whole" : "Nearby";
            if (chip("chip." + name, name, !insights.asksWhy && showsWhole_ == whole)) {
                showsWhole_ = whole;
                insights.asksWhy = false;
            }
            tooltip(whole ? "Its picture over every pixel or thread"
                          : "Its picture around the picked pixel or thread");
            ImGui::SameLine(0, spacing);
        }
        if (chip("chip.Why", "Why", insights.asksWhy))
            insights.asksWhy = owesWhy_ = true;
        tooltip("The assignments and branches behind this value");
    }

    void drawWhy(Scene& scene, const RunView& run, const ProbeErrand::Reply* reply) {
        if (owesWhy_ && reply != nullptr) {
            owesWhy_ = false;
            const std::string& expression = reply->key.expression;
            // What the probe could not evaluate fails in the same words here.
            const Probe probe = reply->answer.value_or(Probe{reply->key.step});
            const ImageRequest at = imageRequestFor(run, expression, probe);
            const Inspection& now = *scene.snapshot().inspection;
            const bool isHere =
                insightsOf(scene).subject == subjectAtStop(scene, expression) && reply->key.before;
            why_.ask(scene, at.expression,
                     isHere && !now.frames.empty()
                         ? std::nullopt
                         : std::optional(at.afterLine ? probe.nextStep : probe.step));
        }
        if (owesWhy_)
            return;
        ImGui::BeginChild("causes");
        owesWhy_ = why_.draw(scene);
        ImGui::EndChild();
    }

    void drawOverview(Scene& scene, const RunView& run, const ProbeErrand::Reply& reply) {
        const Probe& probe = *reply.answer;
        if (!probe.value) {
            emptyState("No value", "The statement does not assign it in this pass.");
            return;
        }
        const Value& value = *probe.value;
        Box room = remainingBox();
        ValuePicture& picture = showsWhole_ ? whole_ : nearby_;
        if (value.shape <= Value::Shape::Vector) {
            picture.ask(scene, imageRequestFor(run, reply.key.expression, probe));
            const float side = room.height() - ImGui::GetFontSize() - px(4);
            picture.draw(scene,
                         room.cutLeft(std::round(std::min(side * (showsWhole_ ? 1.7F : 1),
                                                          room.width() * (showsWhole_ ? 0.52F : 0.42F)))));
            room.cutLeft(px(12));
        }
        const bool plots = probe.passes.size() > 1 && !numbersOf(value).empty();
        ImGui::SetCursorScreenPos(room.min);
        ImGui::BeginChild("details", room.size());
        drawHeading(scene, probe);
        if (value.shape == Value::Shape::Matrix) {
            drawValueInFull(value);
        } else if (plots) {
            const FontScope font(theme().fonts.code);
            ImGui::Dummy({room.width(), ImGui::GetFontSize()});
            drawValue(lastItemBox(), value, hasBadNumber(value) ? theme().error : theme().text);
        } else {
            drawParts(value);
        }
        report("value.shown", room, briefText(value));
        if (plots && ImGui::GetContentRegionAvail().y >= px(56))
            drawPasses(scene, probe);
        ImGui::EndChild();
    }

    static void drawHeading(Scene& scene, const Probe& probe) {
        ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() + px(2)});
        Box box = lastItemBox();
        {
            const FontScope font(theme().fonts.code);
            box.min.x = drawText(Box(box).cutLeft(box.width() / 2), theme().type, probe.value->type) + px(6);
        }
        const bool clicked = hotspot("place", box);
        drawText(box, ImGui::IsItemHovered() ? theme().accent : theme().muted, whenText(probe));
        tooltip("Stop at this statement");
        if (clicked && scene.workspace.canMove())
            scene.workspace.seek(probe.step);
    }

    static void drawParts(const Value& value) {
        if (value.parts.empty()) {
            ImGui::PushTextWrapPos(0);
            drawValueInFull(value);
            ImGui::PopTextWrapPos();
            return;
        }
        if (const auto colour = colourOf(value)) {
            ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(18)});
            fill(lastItemBox(), ImGui::ColorConvertFloat4ToU32({(*colour)[0], (*colour)[1], (*colour)[2], 1}),
                 px(4));
        }
        ValueTree{"part"}.draw(value.parts, nullptr);
    }

    void drawPasses(Scene& scene, const Probe& probe) {
        const std::optional<size_t> pointed = drawPlot("value.plot", remainingBox(), plotOfPasses(probe));
        if (!ImGui::IsItemActive())
            draggedPass_.reset();
        if (!pointed)
            return;
        const PassValue& pass = probe.passes[*pointed];
        tooltip(pass.value ? briefText(*pass.value) : "Does not come to this line",
                fmt::format("pass {}", pass.pass));
        if (ImGui::IsItemActive() && pass.value && std::exchange(draggedPass_, pass.pass) != pass.pass)
            slideToStep(scene, pass.step);
    }

    std::string typed_;
    uint64_t opening_ = 0;
    bool showsWhole_ = false;
    bool owesWhy_ = false; // The question is yet to be asked.
    std::optional<uint64_t> draggedPass_;
    ProbeErrand probe_;
    ValuePicture nearby_{ValuePicture::Reach::Nearby};
    ValuePicture whole_{ValuePicture::Reach::Whole};
    WhyTree why_;
};

} // namespace

std::unique_ptr<Panel> makeValuePanel() {
    return std::make_unique<ValuePanel>();
}

} // namespace reticle::window
