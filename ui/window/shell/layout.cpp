#include "ui/window/shell/layout.h"

#include "ui/window/widgets/theme.h"

namespace reticle::window {

Area::Area(const char* name, std::initializer_list<Maker> makers) : name_(name) {
    for (const Maker make : makers)
        panels_.push_back(make());
}

void Area::draw(Scene& scene, Box box) {
    std::vector<Tab> tabs;
    std::vector<Panel*> shown;
    size_t selected = 0;
    for (const std::unique_ptr<Panel>& panel : panels_) {
        if (std::optional<Tab> tab = panel->tab(scene)) {
            if (tab->title == scene.requests.tab) {
                selected_ = panel.get();
                scene.requests.tab.clear();
            }
            selected = panel.get() == selected_ ? shown.size() : selected;
            tabs.push_back(std::move(*tab));
            shown.push_back(panel.get());
        }
    }
    if (const std::optional<size_t> clicked = tabbedCard(name_, box, tabs, selected))
        selected_ = shown[*clicked];
    if (shown.empty())
        return;
    const Pane pane(tabs[selected].title.c_str(), box.inset(0, px(2)), {px(10), px(6)},
                    shown[selected]->scrolls());
    shown[selected]->draw(scene);
}

Layout::Layout()
    : result_("result", {makePicturePanel, makeBufferPanel, makeThreadsPanel, makeHeatPanel}),
      values_("values", {makeVariablesPanel, makeGlobalsPanel, makeInputsPanel, makeInstructionsPanel,
                         makeProfilePanel}),
      places_("places", {makeCallStackPanel, makeBreakpointsPanel}),
      notes_("notes", {makeWatchesPanel, makeProblemsPanel}), navigator_("navigator", {makeNavigatorPanel}),
      history_("history", {makeHistoryPanel}) {}

void Layout::draw(Scene& scene, const Box& box) {
    profiles_.refresh(scene.workspace);
    if (!scene.snapshot().structured()) {
        drawSourceView(scene, box);
        return;
    }
    const auto [sidebar, rest] = split("sidebar", box, Axis::Across, sidebarShare_);
    const auto [navigator, history] = split("navigator", sidebar, Axis::Down, navigatorShare_);
    navigator_.draw(scene, navigator);
    history_.draw(scene, history);
    if (scene.workspace.selection.view == View::Source)
        drawSourceView(scene, rest);
    else
        views_.draw(scene, rest);
}

void Layout::drawSourceView(Scene& scene, const Box& box) {
    const auto [left, right] = split("columns", box, Axis::Across, leftShare_);
    const auto [source, bottom] = split("left", left, Axis::Down, sourceShare_);
    const auto [places, notes] = split("bottom", bottom, Axis::Across, placesShare_);
    const auto [result, values] = split("right", right, Axis::Down, resultShare_);
    source_.draw(scene, source);
    result_.draw(scene, result);
    values_.draw(scene, values);
    places_.draw(scene, places);
    notes_.draw(scene, notes);
}

} // namespace reticle::window
