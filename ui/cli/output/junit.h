// Test outcomes as JUnit XML, which build servers read.
#pragma once

#include "debugger/results.h"

namespace reticle {

struct TimedOutcome {
    std::string file;
    TestOutcome outcome;
    double seconds = 0;
};

// Well-formed whatever bytes the names and messages hold. What is unsupported counts as skipped.
std::string junitOf(const std::vector<TimedOutcome>& outcomes);

} // namespace reticle
