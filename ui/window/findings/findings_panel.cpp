#include "ui/window/findings/findings_panel.h"

#include "debugger/findings.h"
#include "ui/window/findings/picture_marks.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/insight/insights.h"
#include "ui/window/model/value_text.h"

namespace reticle::window {
namespace {

// "division-by-zero" is "Division by zero".
std::string titleOfKind(Finding::Kind kind) {
    if (kind == Finding::Kind::Nan)
        return "NaN";
    std::string title = toString(kind);
    std::ranges::replace(title, '-', ' ');
    title[0] = static_cast<char>(std::toupper(title[0]));
    return title;
}

// "Thread 3" for "Thread 3, 0, 0".
std::string briefInvocation(const InvocationStep& moment) {
    const bool isInRow =
        moment.kind == InvocationStep::Kind::Thread && moment.id[1] == 0 && moment.id[2] == 0;
    return isInRow ? fmt::format("Thread {}", moment.id[0]) : describe(moment);
}

void visitFinding(Scene& scene, const Finding& finding, const Finding::Place& place) {
    if (place.moment) {
        goToMoment(scene, *place.moment);
        return;
    }
    scene.workspace.selection.path = absolutePath(finding.path);
    if (place.line > 0)
        scene.workspace.reveal(place.file, place.line);
}

// A title and what to do about it, over a button. True when that is clicked.
bool offerAction(std::string_view title, std::string_view advice, const char* action) {
    Box room = remainingBox();
    const Box bar = room.cutBottom(ImGui::GetFrameHeight());
    ImGui::BeginChild("advice", room.size());
    emptyState(title, advice);
    ImGui::EndChild();
    ImGui::SetCursorScreenPos({std::round(bar.centre().x - buttonWidth(action) / 2), bar.min.y});
    return primaryButton(action);
}

class FindingsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        const auto& reply = errand_.shown();
        if (!reply || !reply->answer || reply->answer->findings.empty() || !errand_.isFresh(scene.workspace))
            return Tab{"Findings"};
        return Tab{"Findings", std::to_string(reply->answer->findings.size()), theme().error};
    }

    void draw(Scene& scene) override {
        Workspace& workspace = scene.workspace;
        if (!scene.snapshot().source || scene.snapshot().outdated()) {
            emptyState("Nothing to check", "The frame is checked as soon as its source compiles.");
            return;
        }
        if (workspace.playing()) {
            if (offerAction("Find NaNs, races and more", "Every pixel of a paused frame is checked.",
                            "Pause and Check"))
                workspace.pause();
            return;
        }
        const auto* reply =
            errand_.ask(workspace, "Checking", isStrict_, [strict = isStrict_](Observer& observer) {
                return observer.session().check({.strict = strict, .marksPixels = true});
            });
        const bool isFresh = errand_.isFresh(workspace);
        if (errand_.wasCancelled(workspace) || (isFresh && !reply->answer)) {
            if (offerAction("Not checked", isFresh ? reply->error : "The check was cancelled.",
                            "Check Again"))
                errand_.askAgain();
        } else if (!isFresh && (reply == nullptr || !reply->answer || reply->answer->findings.empty())) {
            emptyState("Checking…", "Every invocation is run in the emulator. You can go on working.");
        } else {
            drawReport(scene, *reply->answer, isFresh);
        }
    }

private:
    void drawReport(Scene& scene, const CheckReport& checked, bool isFresh) {
        if (std::exchange(listed_, errand_.shown()) != errand_.shown()) {
            chosen_.reset();
            marked_ = false;
        }
        if (isFresh)
            markSourceAndPicture(scene, checked);
        if (checked.findings.empty() && checked.skipped.empty() && checked.notices.empty()) {
            const Box room = remainingBox();
            emptyState("No findings", fmt::format("All {} invocations are clean. Each edit is checked again.",
                                                  checked.invocations));
            ImGui::SetCursorScreenPos({room.min.x, room.max.y - ImGui::GetFrameHeight()});
            drawFooter("");
            return;
        }
        for (size_t index = 0; index < checked.findings.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            drawFinding(scene, checked.findings[index], index, isFresh);
            ImGui::PopID();
        }
        for (const std::string& skipped : checked.skipped)
            wrappedLabel("Not checked: " + skipped, theme().warning);
        for (const std::string& notice : checked.notices)
            wrappedLabel(notice, theme().muted);
        drawFooter(isFresh ? fmt::format("{} invocations checked", checked.invocations) : "Checking again…");
    }

    void drawFooter(const std::string& text) {
        ImGui::AlignTextToFramePadding();
        label(text, theme().comment);
        alignRight(chipWidth("Strict"));
        isStrict_ = chip("chip.Strict", "Strict", isStrict_) != isStrict_;
        tooltip("Also list bad values that never reach an output");
    }

    void markSourceAndPicture(Scene& scene, const CheckReport& checked) {
        Insights& insights = insightsOf(scene);
        insights.findingsFrame = ImGui::GetFrameCount();
        const Preview* preview = scene.snapshot().preview.get();
        if (preview == nullptr || std::exchange(marked_, true))
            return;
        const std::optional<Picture>& picture = preview->rendering.picture;
        const std::array size{picture ? picture->width : 0, picture ? picture->height : 0};
        std::vector<const std::vector<bool>*> masks;
        insights.faults.clear();
        for (size_t index = 0; index < checked.findings.size(); ++index) {
            const Finding& finding = checked.findings[index];
            if (picture && finding.size == size && chosen_.value_or(index) == index)
                masks.push_back(&finding.pixels);
            for (const Finding::Place& place : {finding.place, finding.other.value_or(finding.place)})
                insights.faults.try_emplace({place.file, place.line}, titleOfKind(finding.kind));
        }
        insights.marks = masks.empty() ? nullptr : std::make_shared<const PixelMarks>(size, masks);
    }

    void drawFinding(Scene& scene, const Finding& finding, size_t index, bool isFresh) {
        const Box room = remainingBox();
        const float indent = px(24);
        const float wrap = std::max(room.width() - indent - px(4), px(40));
        const float prose = ImGui::CalcTextSize(finding.message.c_str(), nullptr, false, wrap).y;
        const Box all{room.min, {room.max.x, room.min.y + px(26) + prose}};
        const std::string name = fmt::format("finding.{}", index);
        const bool hovered = ImGui::IsWindowHovered() && all.contains(ImGui::GetMousePos());
        if (chosen_ == index || hovered)
            fill(all.inset(-px(4), 0),
                 chosen_ == index ? faded(theme().accent, 0.16F) : faded(theme().text, 0.05F), px(5));

        Box box = all;
        Box head = box.cutTop(px(22));
        drawIcon(Icon::Alert, head.cutLeft(indent).centre() - ImVec2(px(3), 0),
                 isFresh ? theme().error : theme().faint);
        {
            const FontScope font(theme().fonts.strong);
            head.min.x =
                drawText(head, isFresh ? theme().text : theme().faint, titleOfKind(finding.kind)) + px(6);
        }
        const Finding::Place* visited = drawPlaceLinks(name, head, finding);
        const std::string count = fmt::format("{}×", finding.count);
        if (finding.count > 0 && sizeOf(count).x + px(8) < head.width())
            drawText({{head.max.x - sizeOf(count).x - px(2), head.min.y}, head.max}, theme().muted, count);
        ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(),
                                            box.min + ImVec2(indent, 0), theme().muted,
                                            finding.message.c_str(), nullptr, wrap);
        // After the links, which lie over it and so come first to the mouse.
        if (hotspot("row", all))
            visited = &finding.place;
        report(
            name, box,
            fmt::format("{} {}", toString(finding.kind), briefPlace(finding.place.file, finding.place.line)));
        if (visited != nullptr && isFresh) {
            chosen_ = index;
            marked_ = false;
            visitFinding(scene, finding, *visited);
        }
    }

    // Gives the one that was clicked.
    static const Finding::Place* drawPlaceLinks(const std::string& name, Box& box, const Finding& finding) {
        const auto drawLink = [&](const char* side, const Finding::Place& place) {
            std::string text = place.line > 0 ? briefPlace(place.file, place.line) : finding.path;
            if (finding.other && place.moment)
                text = fmt::format("{} at line {}", briefInvocation(*place.moment), place.line);
            const bool clicked = link(name + side, box, text);
            if (place.moment)
                tooltip(fmt::format("Stop at {}", briefPlace(place.file, place.line)),
                        describe(*place.moment));
            return clicked;
        };
        const Finding::Place* clicked = drawLink(".place", finding.place) ? &finding.place : nullptr;
        if (finding.other && drawLink(".other", *finding.other))
            clicked = &*finding.other;
        return clicked;
    }

    Errand<bool, CheckReport> errand_;
    std::shared_ptr<const Errand<bool, CheckReport>::Reply> listed_;
    std::optional<size_t> chosen_;
    bool marked_ = false;
    bool isStrict_ = false;
};

} // namespace

std::unique_ptr<Panel> makeFindingsPanel() {
    return std::make_unique<FindingsPanel>();
}

} // namespace reticle::window
