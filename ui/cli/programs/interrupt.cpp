#include "ui/cli/programs/interrupt.h"

#include <mutex>

namespace reticle {
namespace {

std::atomic<Progress*> interruptible = nullptr;
// Keeps the work from ending while another thread cancels it.
std::mutex interruptibleMutex;

void cancelInterruptible(int /*signal*/) {
    if (Progress* progress = interruptible)
        progress->cancel();
}

} // namespace

CancelOnInterrupt::CancelOnInterrupt(Progress& progress, SecondTime secondTime) {
    progress.reset();
    interruptible = &progress;
    struct sigaction action {};
    action.sa_handler = cancelInterruptible;
    action.sa_flags = SA_RESTART | (secondTime == SecondTime::Ends ? SA_RESETHAND : 0);
    ::sigaction(SIGINT, &action, &previous_);
}

CancelOnInterrupt::~CancelOnInterrupt() {
    ::sigaction(SIGINT, &previous_, nullptr);
    const std::lock_guard lock(interruptibleMutex);
    interruptible = nullptr;
}

void cancelInterruptibleWork() {
    const std::lock_guard lock(interruptibleMutex);
    cancelInterruptible(SIGINT);
}

std::function<void(const Error&)> exitWithError(const Console& console) {
    return [&console](const Error& error) {
        console.failure(error);
        std::_Exit(1);
    };
}

} // namespace reticle
