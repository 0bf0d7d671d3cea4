// What several panels draw alike.
#pragma once

#include "ui/window/panels/panel.h"
#include "ui/window/widgets/value_tree.h"

namespace reticle::window {

// A tab whose badge is a count, unless that is 0.
Tab countedTab(std::string title, size_t count, ImU32 colour);

// The picked invocation. When there is none, fills the panel with how to pick one and gives null.
const Inspection* inspectionOrAdvice(Scene& scene, std::string_view title);
// Fills a panel that shows the frame's result, while there has never been one.
void drawMissingResult(Scene& scene);
// A warning in the corner of a result that no longer matches the source.
void drawOutdatedBadge(Scene& scene, const Box& result);

// Rows whose menu offers to watch the variable, or to stop when it changes.
ValueTree variableTree(Scene& scene, std::string section);

// The cross at the end of a row, which is left narrower. True when clicked.
bool removeButton(Box& row, const std::string& name);

// The Debug button, at the right end of the current line.
void drawDebugButton(Scene& scene, const std::optional<Target>& target);
void startDebugging(Scene& scene, const Target& target);
// A line with the three coordinates of Workspace::aim as a thread of the grid, and the Debug button.
void drawThreadBar(Scene& scene, const ThreadGrid& grid);
void drawThreadBar(Scene& scene, const ThreadGrid& grid, Target& thread);

} // namespace reticle::window
