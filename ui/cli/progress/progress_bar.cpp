#include "ui/cli/progress/progress_bar.h"

#include "ui/cli/relay/progress_line.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace reticle {
namespace {

std::atomic<const ProgressBar*> innermostBar = nullptr;

} // namespace

ProgressBar::ProgressBar(std::string label, std::function<float()> fraction)
    : label_(std::move(label)), fraction_(std::move(fraction)), outer_(innermostBar.exchange(this)) {
    try {
        if (takesProgress())
            thread_ = std::jthread([this](const std::stop_token& stop) { draw(stop); });
    } catch (const std::system_error&) {
        // With no thread to spare, the work goes on unseen.
    }
}

ProgressBar::~ProgressBar() {
    if (thread_.request_stop()) {
        thread_.join();
        eraseProgress();
    }
    innermostBar = outer_;
}

void ProgressBar::draw(const std::stop_token& stop) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    ProgressPace pace;
    while (!stopped.wait_until(lock, stop, pace.next(), [&] { return stop.stop_requested(); }))
        if (const std::optional<double> seconds = pace.takeTurn(); seconds && innermostBar == this)
            showProgress({label_, fraction_ ? fraction_() : -1, *seconds});
}

} // namespace reticle
