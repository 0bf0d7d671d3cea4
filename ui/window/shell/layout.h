// Which panel goes where.
#pragma once

#include "ui/window/frame_panels/view_switch.h"
#include "ui/window/panels/source.h"
#include "ui/window/profile/profile_panels.h"

namespace reticle::window {

// Panels that share one place, each behind its tab.
class Area {
public:
    using Maker = std::unique_ptr<Panel> (*)();

    Area(const char* name, std::initializer_list<Maker> makers);
    void draw(Scene& scene, Box box);

private:
    const char* name_;
    std::vector<std::unique_ptr<Panel>> panels_;
    const Panel* selected_ = nullptr;
};

class Layout {
public:
    Layout();
    void draw(Scene& scene, const Box& box);

private:
    void drawSourceView(Scene& scene, const Box& box);

    SourcePanel source_;
    Area result_;
    Area values_;
    Area places_;
    Area notes_;
    Area navigator_;
    Area history_;
    FrameViews views_;
    ProfileKeeper profiles_;

    // The share of each splitter's first side.
    float sidebarShare_ = 0.2F;
    float navigatorShare_ = 0.48F;
    float leftShare_ = 0.59F;
    float sourceShare_ = 0.75F;
    float resultShare_ = 0.57F;
    float placesShare_ = 0.43F;
};

} // namespace reticle::window
