// What the source's values, the Value panel, the findings and the picture share.
#pragma once

#include "debugger/invocation_step.h"
#include "ui/window/insight/run_values.h"
#include "ui/window/panels/panel.h"

namespace reticle::window {

// An expression at a line, in whichever pass and call are on show.
struct ValueSubject {
    std::string expression;
    std::string file;
    int line = 0;        // In the text that ran.
    bool before = false; // Its value before the statement, even if that assigns it.

    bool operator==(const ValueSubject&) const = default;
};

class HoverCard;
struct PixelMarks;

struct Insights {
    RunValues run;
    std::shared_ptr<HoverCard> card;
    std::optional<ValueSubject> subject;             // Of the Value panel,
    std::shared_ptr<const SourceView> subjectSource; // whose line is one of this source's.
    bool asksWhy = false;
    uint64_t openings = 0; // Counts the times that a subject was opened.

    // The Findings panel renews these in each frame in which it is drawn.
    std::shared_ptr<const PixelMarks> marks;
    std::map<std::pair<std::string, int>, std::string> faults; // By file and line.
    int findingsFrame = -1;
    bool showsFindings() const { return findingsFrame >= 0 && ImGui::GetFrameCount() <= findingsFrame + 1; }
};

Insights& insightsOf(Scene& scene);

// Brings the Value panel to the front.
void openValue(Scene& scene, ValueSubject subject, bool asksWhy = false);
// A variable as the selected frame sees it.
ValueSubject subjectAtStop(const Scene& scene, const std::string& expression);

// Picks that invocation, and shows the line of that step.
void goToMoment(Scene& scene, const InvocationStep& moment);
// "Pixel 80, 45"
std::string describe(const InvocationStep& moment);
// Changes to another invocation of the picked one's command, at the same line, call and pass.
void switchTo(Scene& scene, const std::array<int64_t, 3>& id);
// These leave the source scrolled as it is.
void slideToStep(Scene& scene, uint64_t step);
void slideToPass(Scene& scene, const ShownLoop& loop, uint64_t pass);

} // namespace reticle::window
