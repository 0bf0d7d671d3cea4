#include "ui/window/shell/layout.h"

#include "ui/window/findings/findings_panel.h"
#include "ui/window/values/value_views.h"
#include "ui/window/widgets/report.h"
#include "ui/window/widgets/theme.h"

#include <utility>

namespace reticle::window {

Area::Area(const char* name, std::initializer_list<Maker> makers) : name_(name) {
    for (const Maker make : makers)
        panels_.push_back(make());
}

void Area::listTabs(Scene& scene, std::vector<std::string>& titles) const {
    for (const std::unique_ptr<Panel>& panel : panels_) {
        if (const std::optional<Tab> tab = panel->tab(scene))
            titles.push_back(tab->title);
    }
}

void Area::draw(Scene& scene, Box box, std::map<std::string, std::string>& inFront) {
    std::vector<Tab> tabs;
    std::vector<Panel*> shown;
    for (const std::unique_ptr<Panel>& panel : panels_) {
        if (std::optional<Tab> tab = panel->tab(scene)) {
            if (tab->title == scene.requests.tab)
                requested_ = std::exchange(scene.requests.tab, "");
            tabs.push_back(std::move(*tab));
            shown.push_back(panel.get());
        }
    }
    size_t selected = 0;
    for (const std::string& title : {inFront.contains(name_) ? inFront[name_] : "", requested_}) {
        if (const auto found = std::ranges::find(tabs, title, &Tab::title); found != tabs.end())
            selected = found - tabs.begin();
    }
    if (const std::optional<size_t> clicked = tabbedCard(name_, box, tabs, selected)) {
        inFront[name_] = tabs[*clicked].title;
        requested_.clear();
    }
    if (shown.empty())
        return;
    const Pane pane(tabs[selected].title.c_str(), box.inset(0, px(2)), {px(10), px(6)},
                    shown[selected]->scrolls());
    const int verticesBefore = ImGui::GetWindowDrawList()->VtxBuffer.Size;
    const ImVec2 cursorBefore = ImGui::GetCursorScreenPos();
    shown[selected]->draw(scene);
    for (const Tab& tab : tabs)
        report("panel", box, tab.title);
    report("front." + tabs[selected].title, box);
    if (ImGui::GetWindowDrawList()->VtxBuffer.Size == verticesBefore &&
        ImGui::GetCursorScreenPos().y == cursorBefore.y)
        report("unexplained", box, tabs[selected].title + " is blank");
}

Layout::Layout(WindowSettings& settings)
    : settings_(settings),
      result_("result", {makePicturePanel, makeBufferPanel, makeThreadsPanel, makeHeatPanel}),
      values_("values", {makeVariablesPanel, makeGlobalsPanel, makeInputsPanel, makeInstructionsPanel,
                         makeProfilePanel, makeValuePanel}),
      places_("places", {makeCallStackPanel, makeCallsPanel, makeBreakpointsPanel}),
      notes_("notes", {makeWatchesPanel, makeProblemsPanel, makeFindingsPanel}),
      navigator_("navigator", {makeNavigatorPanel}), history_("history", {makeHistoryPanel}) {}

std::pair<Box, Box> Layout::divide(const char* name, const Box& box, Axis axis, float usual) {
    const float before = settings_.shares.contains(name) ? settings_.shares[name] : usual;
    float share = before;
    const std::pair<Box, Box> sides = split(name, box, axis, share);
    if (share != before)
        settings_.shares[name] = share;
    return sides;
}

std::vector<std::string> Layout::tabTitles(Scene& scene) const {
    std::vector<std::string> titles;
    for (const Area* area : {&result_, &values_, &places_, &notes_})
        area->listTabs(scene, titles);
    return titles;
}

void Layout::draw(Scene& scene, const Box& box) {
    profiles_.refresh(scene.workspace);
    if (!scene.snapshot().structured()) {
        drawSourceView(scene, box);
        return;
    }
    const auto [sidebar, rest] = divide("sidebar", box, Axis::Across, 0.2F);
    const auto [navigator, history] = divide("navigator", sidebar, Axis::Down, 0.48F);
    navigator_.draw(scene, navigator, settings_.tabs);
    history_.draw(scene, history, settings_.tabs);
    if (scene.workspace.selection.view == View::Source)
        drawSourceView(scene, rest);
    else
        views_.draw(scene, rest);
}

void Layout::drawSourceView(Scene& scene, const Box& box) {
    const auto [left, right] = divide("columns", box, Axis::Across, 0.59F);
    const auto [source, bottom] = divide("left", left, Axis::Down, 0.75F);
    const auto [places, notes] = divide("bottom", bottom, Axis::Across, 0.43F);
    const auto [result, values] = divide("right", right, Axis::Down, 0.57F);
    source_.draw(scene, source);
    result_.draw(scene, result, passingTabs_);
    values_.draw(scene, values, settings_.tabs);
    places_.draw(scene, places, settings_.tabs);
    notes_.draw(scene, notes, settings_.tabs);
}

} // namespace reticle::window
