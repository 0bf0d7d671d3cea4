// The line of standard error on which long work shows its progress. Any thread may call these.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace reticle {

struct WorkState {
    std::string label;
    float fraction = -1; // From 0 up to 1. At any other, how much is left is unknown.
    double seconds = 0;
};

// Whether standard error is a terminal that can erase a line.
bool takesProgress();

// "/ render [#######-------------]  35%  2 s", in plain ASCII, and narrower than that many columns.
std::string textOfProgress(const WorkState& work, size_t columns);

// Replaces the line. It draws nothing while a shell has this process in the background.
void showProgress(const WorkState& work);
void eraseProgress();
// For good. Safe in a signal handler.
void abandonProgress();

// While one lives the line is blank, so that other output can take its place.
class ProgressPause {
public:
    ProgressPause();
    ProgressPause(const ProgressPause&) = delete;
    ProgressPause& operator=(const ProgressPause&) = delete;
    ~ProgressPause();
};

// When to draw: not for short work, and then ten times a second.
class ProgressPace {
public:
    using Clock = std::chrono::steady_clock;

    Clock::time_point next() const { return next_; }
    // The age of the work in seconds, if it is time to draw.
    std::optional<double> takeTurn();

private:
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_ = start_ + std::chrono::milliseconds(500);
};

} // namespace reticle
