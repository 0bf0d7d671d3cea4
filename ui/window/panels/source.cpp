#include "ui/window/panels/source.h"

#include "debugger/profile/profile.h"
#include "ui/window/model/value_text.h"
#include "ui/window/panels/source_banner.h"
#include "ui/window/widgets/controls.h"
#include "ui/window/widgets/value_tree.h"

#include <utility>

namespace reticle::window {
namespace {

using Decorations = std::map<int, LineDecoration>;

void decorateStop(Scene& scene, const Document& document, Decorations& decorations) {
    const Inspection* inspection = scene.snapshot().inspection.get();
    if (inspection == nullptr || inspection->place().file != document.name())
        return;
    const Stop& stop = inspection->stop;
    const int line = scene.workspace.stopLine();
    const bool ended = stop.reason == Stop::Reason::End || stop.reason == Stop::Reason::Discard;
    LineDecoration& decoration = decorations[line];
    decoration.pointer = true;
    decoration.tint = inspection->selectedFrame == 0 && !ended && !scene.snapshot().outdated()
                          ? theme().current
                          : theme().muted;
    if (inspection->selectedFrame == 0 && stop.reason != Stop::Reason::Step) {
        decoration.note = describe(stop);
        decoration.noteColour = decoration.tint;
    }
    report("current", {}, std::to_string(line));
}

// Only while the text is the one that was profiled.
std::map<int, CostBar> costsOfLines(const ProfileReport& profile, const Document& document) {
    std::map<int, CostBar> costs;
    const auto file = std::ranges::find_if(profile.files, [&](const SourceFile& each) {
        return each.name == document.name() && each.text == document.editor.text();
    });
    for (const SourceCost& line : profile.lines) {
        if (line.file != file - profile.files.begin())
            continue;
        const double share = totalOf(line.shares);
        std::string details =
            fmt::format("Counted: {} hits, in {:.0f}% of the lanes.\nEstimated: {:.1f}% with its calls",
                        line.hits, 100 * line.activeLanes, 100 * line.shareWithCalls);
        for (size_t activity = 0; activity < activityNames.size(); ++activity)
            if (line.shares[activity] > 0)
                details +=
                    fmt::format("\n    {:.1f}% {}", 100 * line.shares[activity], activityNames[activity]);
        costs[line.line] = {static_cast<float>(share > 0 ? share / totalOf(profile.lines.front().shares) : 0),
                            fmt::format("{:.1f}%", 100 * share), details};
    }
    return costs;
}

Decorations decorate(Scene& scene, const Document& document, bool showsErrors) {
    const Snapshot& snapshot = scene.snapshot();
    Decorations decorations;
    decorateStop(scene, document, decorations);
    for (const Mark& mark : scene.workspace.marks().all()) {
        if (mark.file != document.name())
            continue;
        const ImU32 working = snapshot.errorOf(mark).empty() ? theme().accent : faded(theme().error, 0.7F);
        decorations[mark.line].breakpoint = mark.enabled ? working : theme().faint;
        decorations[mark.line].conditional = !mark.condition.empty();
    }
    // Backwards, since a line's first error is the one that caused the others.
    const std::vector<Diagnostic> diagnostics = snapshot.diagnostics();
    for (auto diagnostic = diagnostics.rbegin(); diagnostic != diagnostics.rend(); ++diagnostic) {
        if (diagnostic->file != document.name() || (diagnostic->isError && !showsErrors))
            continue;
        LineDecoration& decoration =
            decorations[std::min(diagnostic->line, document.editor.buffer().rowCount())];
        decoration.note = diagnostic->message;
        decoration.noteColour = diagnostic->isError ? theme().error : theme().warning;
        if (diagnostic->isError)
            decoration.tint = theme().error;
    }
    return decorations;
}

Tab tabOf(const Document& document, std::list<Document>& all, const Snapshot& snapshot) {
    const std::string brief = briefPlace(document.name(), 0);
    const auto sharesName = [&](const Document& other) { return briefPlace(other.name(), 0) == brief; };
    Tab tab{std::ranges::count_if(all, sharesName) > 1 ? document.name() : brief};
    const bool failing = snapshot.problem && std::ranges::count(snapshot.problem->diagnostics,
                                                                document.name(), &Diagnostic::file) > 0;
    tab.badge = document.readOnly() ? "read only" : document.modified() ? "●" : failing ? "!" : "";
    tab.badgeColour = failing ? theme().error : theme().muted;
    return tab;
}

void drawFileTabs(Scene& scene, Box& box) {
    Documents& documents = scene.workspace.documents();
    std::vector<Tab> tabs;
    size_t selected = 0;
    for (const Document& document : documents.all()) {
        selected = &document == documents.current() ? tabs.size() : selected;
        tabs.push_back(tabOf(document, documents.all(), scene.snapshot()));
    }
    if (const std::optional<size_t> clicked = tabbedCard("files", box, tabs, selected)) {
        documents.show(*std::next(documents.all().begin(), static_cast<ptrdiff_t>(*clicked)));
        scene.focus = Focus::Source;
    }
}

} // namespace

void SourcePanel::draw(Scene& scene, Box box) {
    aids_.runCommand(scene, view_);
    drawFileTabs(scene, box);
    const Pane pane("source", box, {0, 0}, false);
    Document* document = scene.workspace.documents().current();
    const bool showsErrors = document == nullptr || aids_.showsErrors(scene);
    drawSourceBanners(scene, document, box, showsErrors);
    if (document == nullptr) {
        ImGui::SetCursorScreenPos(box.min);
        emptyState("No source to show", "Start Reticle with the path of a shader.");
        return;
    }
    Decorations decorations = decorate(scene, *document, showsErrors);
    findCosts(scene.workspace.profile.report, *document);
    // One bar is enough for the view to make room for them. The visible ones follow.
    if (!costs_.empty())
        decorations[costs_.begin()->first].cost = costs_.begin()->second;
    overlay_->drawStrips(scene, *document, box);
    const Keystrokes keys = aids_.drawBar(scene, view_, box);
    const CodeHooks hooks{
        [&](int line, LineDecoration& decoration) {
            if (const auto cost = costs_.find(line); cost != costs_.end())
                decoration.cost = cost->second;
            overlay_->decorate(scene, *document, line, decoration);
        },
        [&](const LineSlot& slot) { return overlay_->drawAfterLine(scene, *document, slot); },
        [&] { return aids_.matches(scene); },
        [&](const CodeGeometry& geometry) { return aids_.drawOver(scene, geometry, keys); }};
    const CodeEvents events =
        view_.draw(box.inset(0, 1), *document, decorations, hooks, keys, aids_.textHasKeyboard(scene));
    Marks& marks = scene.workspace.marks();
    if (events.clicked)
        scene.focus = Focus::Source;
    if (events.gutterClick > 0)
        marks.toggle(document->name(), events.gutterClick);
    if (events.gutterMenu > 0) {
        const Mark* mark = marks.at(document->name(), events.gutterMenu);
        editedMark_ = mark != nullptr ? *mark : Mark{.file = document->name(), .line = events.gutterMenu};
        ImGui::OpenPopup("condition");
    }
    if (const auto found = decorations.find(events.hoveredNote);
        events.hoveredNote > 0 && found != decorations.end() && found->second.note.size() > 24)
        tooltip(found->second.note);
    if (const auto cost = costs_.find(events.hoveredCost); cost != costs_.end())
        tooltip(cost->second.details);
    const bool showsValue =
        !events.hoveredExpression.empty() &&
        (overlay_->drawHover(scene, *document, events.hoveredLine, events.hoveredExpression) ||
         drawHover(scene, events.hoveredExpression));
    aids_.answer(scene, events, showsValue);
    drawConditionPopup(scene);
}

void SourcePanel::findCosts(const std::shared_ptr<const ProfileReport>& profile, const Document& document) {
    const std::pair wanted(profile, document.editor.revision());
    if (std::exchange(costsFoundFor_, wanted) != wanted)
        costs_ = profile ? costsOfLines(*profile, document) : std::map<int, CostBar>();
}

bool SourcePanel::drawHover(Scene& scene, const std::string& expression) {
    const Snapshot& snapshot = scene.snapshot();
    if (expression.empty() || !scene.workspace.canMove())
        return false;
    if (expression != askedHover_ || snapshot.inspection != askedAt_)
        scene.workspace.askHover(expression);
    askedHover_ = expression;
    askedAt_ = snapshot.inspection;
    if (!snapshot.hover || snapshot.hover->expression != expression || !snapshot.hover->value)
        return false;
    valueTooltip(*snapshot.hover->value);
    report("hover", {}, briefText(*snapshot.hover->value));
    return true;
}

void SourcePanel::drawConditionPopup(Scene& scene) {
    if (!ImGui::BeginPopup("condition"))
        return;
    label(fmt::format("Stop at line {} when", editedMark_.line), theme().muted);
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    bool accepted = false;
    {
        const FontScope font(theme().fonts.code);
        accepted = textField("condition", "always, or such as i == 3", editedMark_.condition, px(260));
    }
    ImGui::SameLine();
    accepted = primaryButton("Set") || accepted;
    if (accepted) {
        editedMark_.enabled = true;
        scene.workspace.marks().put(editedMark_);
    }
    if (accepted || scene.keys.key == KeyPress{GLFW_KEY_ESCAPE})
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace reticle::window
