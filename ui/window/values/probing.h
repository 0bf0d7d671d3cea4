// From an expression at a line to its value there, its passes, and what to ask for its picture.
#pragma once

#include "debugger/expression_image.h"
#include "ui/window/insight/insights.h"

namespace reticle::window {

struct ProbeKey {
    Target target;
    std::string expression;
    uint64_t step = 0;
    bool before = false;

    bool operator==(const ProbeKey&) const = default;
};

using ProbeErrand = Errand<ProbeKey, Probe>;

// Absent when its line did not run in the passes and calls on show.
std::optional<ProbeKey> locate(const Scene& scene, const RunView& run, const ValueSubject& subject);
const ProbeErrand::Reply* askProbe(Scene& scene, ProbeErrand& errand, const ProbeKey& key);

// What a statement returns has no name, so its own expression stands for it.
std::string spelledOut(const RunView& run, const std::string& expression, const Probe& probe);
ImageRequest imageRequestFor(const RunView& run, const std::string& expression, const Probe& probe);
// "after line 38, in pass 3 of 12"
std::string whenText(const Probe& probe);

} // namespace reticle::window
