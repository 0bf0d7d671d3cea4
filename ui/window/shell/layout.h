// Which panel goes where.
#pragma once

#include "ui/window/frame_panels/view_switch.h"
#include "ui/window/panels/source.h"
#include "ui/window/profile/profile_panels.h"
#include "ui/window/shell_model/settings.h"

namespace reticle::window {

// Panels that share one place, each behind its tab.
class Area {
public:
    using Maker = std::unique_ptr<Panel> (*)();

    Area(const char* name, std::initializer_list<Maker> makers);
    // `inFront` has the title of each area's tab.
    void draw(Scene& scene, Box box, std::map<std::string, std::string>& inFront);
    void listTabs(Scene& scene, std::vector<std::string>& titles) const;

private:
    const char* name_;
    std::vector<std::unique_ptr<Panel>> panels_;
    std::string requested_; // Unlike a tab that the user chose, it is not remembered.
};

class Layout {
public:
    explicit Layout(WindowSettings& settings);
    void draw(Scene& scene, const Box& box);
    std::vector<std::string> tabTitles(Scene& scene) const;

private:
    void drawSourceView(Scene& scene, const Box& box);
    // `usual` is the first side's share, until the user drags the splitter.
    std::pair<Box, Box> divide(const char* name, const Box& box, Axis axis, float usual);

    WindowSettings& settings_;
    std::map<std::string, std::string>
        passingTabs_; // Not remembered: a source opens with its result in front.
    SourcePanel source_;
    Area result_;
    Area values_;
    Area places_;
    Area notes_;
    Area navigator_;
    Area history_;
    FrameViews views_;
    ProfileKeeper profiles_;
};

} // namespace reticle::window
