// The link between long work and whoever waits for it. Any thread, or a signal handler, may use it.
#pragma once

#include "base/error.h"

#include <atomic>

namespace reticle {

class Progress {
public:
    Progress() = default;
    // Work that also ends when the outer work is cancelled.
    explicit Progress(const Progress* outer) : outer_(outer) {}

    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_ || (outer_ != nullptr && outer_->cancelled()); }
    void throwIfCancelled() const {
        if (cancelled())
            fail("cancelled", "cancelled");
    }

    // From 0 to 1, or negative while the amount of work is unknown.
    void report(float fraction) { fraction_ = fraction; }
    float fraction() const { return fraction_; }

    void reset() {
        cancelled_ = false;
        fraction_ = -1;
    }

private:
    const Progress* outer_ = nullptr;
    std::atomic<bool> cancelled_ = false;
    std::atomic<float> fraction_ = -1;
};

} // namespace reticle
