#include "ui/window/model/playback.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

namespace reticle::window {
namespace {

constexpr float usualFrameSeconds = 1.0F / 60;

} // namespace

Playback::Playback(const SourceOptions& options, bool playing)
    : moment_{.time = options.time, .frame = options.frame, .mouse = options.mouse}, playing_(playing) {}

void Playback::pause(const Preview* shown) {
    playing_ = false;
    stepsOwed_ = 0;
    if (shown != nullptr)
        moment_ = shown->moment;
}

void Playback::seek(float time, bool feedsBack) {
    constexpr float latest = 1e6F;
    moment_.serial = ++lastSerial_;
    moment_.time = std::clamp(time, 0.0F, latest);
    if (!feedsBack) {
        moment_.frame = static_cast<uint32_t>(std::lround(*moment_.time / usualFrameSeconds));
        moment_.before.emplace();
    }
    hold();
}

void Playback::reset() {
    seek(0, false);
    moment_.timeDelta.reset();
    stepsOwed_ = 0;
}

void Playback::moveMouse(float x, float y) {
    pointer_ = {x, y};
    mouseUsed_ = true;
}

void Playback::pressMouse(bool down) {
    if (down && !buttonDown_)
        click_ = pointer_;
    buttonDown_ = down;
}

void Playback::pressKey(int code, bool down) {
    if (down) {
        keysDown_.insert(code);
        keysUnseen_.insert(code);
    } else {
        keysDown_.erase(code);
    }
}

void Playback::releaseKeys() {
    keysDown_.clear();
}

Playback::Instant Playback::nextTick() const {
    return lastTick_.value_or(Instant()) + std::chrono::microseconds(1'000'000 / 60);
}

void Playback::tick(const Preview& shown, Instant now) {
    follow(shown, lastTick_ ? std::chrono::duration<float>(now - *lastTick_).count() : usualFrameSeconds);
    lastTick_ = now;
}

void Playback::refresh(const Preview& shown) {
    if (stepsOwed_ > 0) {
        --stepsOwed_;
        follow(shown, usualFrameSeconds);
        return;
    }
    takeInput();
    if (moment_.mouse != shown.moment.mouse || moment_.keys != shown.moment.keys)
        moment_.serial = ++lastSerial_;
}

void Playback::follow(const Preview& shown, float seconds) {
    moment_.serial = ++lastSerial_;
    moment_.time = shown.time + seconds;
    moment_.timeDelta = seconds;
    ++moment_.frame;
    moment_.before = shown.left;
    moment_.mouse[3] = moment_.mouse[3] > 0 && mouseUsed_ ? -moment_.mouse[3] : moment_.mouse[3];
    takeInput();
}

// As on Shadertoy, z and w say where the click began. z is positive while the button is down, and w only in
// the click's first frame.
void Playback::takeInput() {
    auto& [x, y, z, w] = moment_.mouse;
    if (mouseUsed_) {
        x = pointer_[0];
        y = pointer_[1];
        if (click_) {
            z = (*click_)[0];
            w = (*click_)[1];
        } else if (!buttonDown_) {
            z = z > 0 ? -z : z;
            w = w > 0 ? -w : w;
        }
        click_.reset();
    }
    std::set<int> keys = std::exchange(keysUnseen_, {});
    keys.insert(keysDown_.begin(), keysDown_.end());
    if (!keys.empty() || moment_.keys)
        moment_.keys = fmt::to_string(fmt::join(keys, ","));
}

} // namespace reticle::window
