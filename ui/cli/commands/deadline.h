// Bounds the work that is done while it lives.
#pragma once

#include "base/error.h"

#include <atomic>
#include <functional>
#include <optional>
#include <thread>

namespace reticle {

class Deadline {
public:
    using GiveUp = std::function<void(const Error&)>;

    // Once the seconds are over, `cancel` is called again and again, so that a reset cannot lose it. If the
    // work goes on even so, `giveUp` is called once, unless it is empty. With no `cancel`, that is at once.
    // Both run on another thread.
    Deadline(std::optional<double> seconds, std::function<void()> cancel, GiveUp giveUp);

    bool hasPassed() const { return passed_; }
    // With the code "deadline".
    Error error() const;

private:
    double seconds_;
    std::atomic<bool> passed_ = false;
    std::jthread timer_;
};

} // namespace reticle
