#include "ui/cli/commands/deadline.h"

#include <condition_variable>
#include <mutex>

namespace reticle {
namespace {

// False if it was stopped first.
bool sleepUnlessStopped(const std::stop_token& stop, double seconds) {
    constexpr double forEver = 1e8; // More would overflow the clock.
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, stop, std::chrono::duration<double>(std::min(seconds, forEver)), [] { return false; });
    return !stop.stop_requested();
}

} // namespace

Deadline::Deadline(std::optional<double> seconds, std::function<void()> cancel, GiveUp giveUp)
    : seconds_(seconds.value_or(0)) {
    if (!seconds)
        return;
    timer_ = std::jthread(
        [this, cancel = std::move(cancel), giveUp = std::move(giveUp)](const std::stop_token& stop) {
            constexpr double tick = 0.02;
            const int ticksOfGrace = cancel ? 100 : 0;
            for (int64_t ticks = 0; sleepUnlessStopped(stop, ticks == 0 ? seconds_ : tick); ++ticks) {
                passed_ = true;
                if (cancel)
                    cancel();
                if (ticks == ticksOfGrace && giveUp)
                    giveUp(error());
            }
        });
}

Error Deadline::error() const {
    return {"deadline", fmt::format("not done within the --deadline of {} s", seconds_)};
}

} // namespace reticle
