// The shader's clock, mouse and keyboard: which frame the Session is to show next.
#pragma once

#include "ui/window/model/snapshot.h"

#include <chrono>
#include <set>

namespace reticle::window {

class Playback {
public:
    using Instant = std::chrono::steady_clock::time_point;

    Playback(const SourceOptions& options, bool playing);

    const FrameMoment& moment() const { return moment_; }
    bool playing() const { return playing_; }
    void play() { playing_ = true; }
    // Goes back to the frame on screen, if a later one is under way.
    void pause(const Preview* shown);
    // One more frame, while paused.
    void step() { ++stepsOwed_; }
    // Feedback buffers cannot be wound back, so they and their frame's number stay.
    void seek(float time, bool feedsBack);
    // To frame 0 at time 0, with empty feedback buffers.
    void reset();

    // In the shader's pixels. A click or a key is seen by one frame at least, however short it was.
    void moveMouse(float x, float y);
    void pressMouse(bool down);
    // By its JavaScript key code, as Shadertoy has them.
    void pressKey(int code, bool down);
    void releaseKeys();

    // The time until the next tick does not count.
    void hold() { lastTick_.reset(); }
    Instant nextTick() const;
    // These follow the picture of moment(). The first is for playing, and the second for a pause, in which
    // the same frame runs again with new input.
    void tick(const Preview& shown, Instant now);
    void refresh(const Preview& shown);

private:
    void follow(const Preview& shown, float seconds);
    void takeInput();

    FrameMoment moment_;
    uint64_t lastSerial_ = 0;
    bool playing_;
    int stepsOwed_ = 0;
    std::optional<Instant> lastTick_;

    std::array<float, 2> pointer_{};
    std::optional<std::array<float, 2>> click_; // Where one began that no frame has seen.
    bool buttonDown_ = false;
    bool mouseUsed_ = false;
    std::set<int> keysDown_;
    std::set<int> keysUnseen_;
};

} // namespace reticle::window
