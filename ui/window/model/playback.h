// The shader's clock.
#pragma once

#include <chrono>
#include <optional>

namespace reticle::window {

class Playback {
public:
    using Moment = std::chrono::steady_clock::time_point;

    Playback(std::optional<float> time, bool playing) : time_(time), playing_(playing) {}

    bool playing() const { return playing_; }
    // Absent while the source's own time applies.
    std::optional<float> time() const { return time_; }

    void play(float from) {
        seek(from);
        playing_ = true;
    }

    void pause(float at) {
        seek(at);
        playing_ = false;
    }

    void seek(float time) {
        time_ = time;
        hold();
    }

    // The time until the next tick does not count.
    void hold() { lastTick_.reset(); }

    Moment nextTick() const {
        return lastTick_.value_or(Moment()) + std::chrono::microseconds(1'000'000 / 60);
    }

    void tick(Moment now) {
        time_ = time_.value_or(0) + std::chrono::duration<float>(now - lastTick_.value_or(now)).count();
        lastTick_ = now;
    }

private:
    std::optional<float> time_;
    bool playing_;
    std::optional<Moment> lastTick_;
};

} // namespace reticle::window
