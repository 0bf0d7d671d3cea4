// Two experiments that hold the profiler's cost model against a real GPU. Each prints a Markdown table.
#pragma once

#include <string>

namespace reticle {

// Times one statement of each kind, beside what the model charges for it.
void calibrate(const std::string& folder);
// For each kernel: is the line that the profiler ranks first the one whose removal saves the most time?
void rankLines(const std::string& folder);

} // namespace reticle
