// The editor, with a tab for each of the source's files. It has tabs of its own, so it is no Panel.
#pragma once

#include "ui/window/aids/editing_aids.h"
#include "ui/window/values/value_views.h"

namespace reticle::window {

class SourcePanel {
public:
    void draw(Scene& scene, Box box);

private:
    void findCosts(const std::shared_ptr<const ProfileReport>& profile, const Document& document);
    // True if it has drawn a tooltip.
    bool drawHover(Scene& scene, const std::string& expression);
    void drawConditionPopup(Scene& scene);

    std::unique_ptr<SourceOverlay> overlay_ = makeValuesOverlay();
    CodeView view_;
    EditingAids aids_;
    std::map<int, CostBar> costs_; // By line.
    std::pair<std::shared_ptr<const ProfileReport>, uint64_t> costsFoundFor_;
    Mark editedMark_;
    std::string askedHover_;
    std::shared_ptr<const Inspection> askedAt_;
};

} // namespace reticle::window
