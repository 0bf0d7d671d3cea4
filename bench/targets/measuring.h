// Clocks, and the cost of a whole process.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace reticle::bench {

using Words = std::vector<std::string>;

// In milliseconds.
double timeOf(const std::function<void()>& work);
// The least that each gives. They take turns, so that a busy machine slows all alike.
std::vector<double> bestOf(int rounds, const std::vector<std::function<double()>>& measures);

struct ProcessCost {
    double milliseconds = 0;
    // The most at one time, of the process, its children and the files that they keep in memory.
    double mebibytes = 0;
    std::string output;
};

// Fails unless it succeeds.
ProcessCost costOf(const Words& command);
ProcessCost costOfReticle(Words arguments);

std::string projectPath(const std::string& relative);
std::string workloadPath(const std::string& name);

} // namespace reticle::bench
