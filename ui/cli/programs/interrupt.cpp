#include "ui/cli/programs/interrupt.h"

#include "ui/cli/relay/abrupt_end.h"

#include <unistd.h>

#include <mutex>

namespace reticle {
namespace {

std::atomic<Progress*> interruptible = nullptr;
// Keeps the work from ending while another thread cancels it.
std::mutex interruptibleMutex;
std::atomic<bool> interruptedOnce = false;

void cancelInterruptible(int /*signal*/) {
    if (Progress* progress = interruptible)
        progress->cancel();
}

void cancelOrEnd(int signal) {
    constexpr unsigned secondsToNotice = 3;
    if (interruptedOnce.exchange(true))
        endBecauseOf(SIGINT);
    cancelInterruptible(signal);
    std::signal(SIGALRM, [](int /*signal*/) { endBecauseOf(SIGINT); });
    ::alarm(secondsToNotice);
}

} // namespace

CancelOnInterrupt::CancelOnInterrupt(Progress& progress, SecondTime secondTime) {
    progress.reset();
    interruptible = &progress;
    struct sigaction action {};
    action.sa_handler = secondTime == SecondTime::Ends ? cancelOrEnd : cancelInterruptible;
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGINT, &action, &previous_);
}

CancelOnInterrupt::~CancelOnInterrupt() {
    ::sigaction(SIGINT, &previous_, nullptr);
    if (interruptedOnce)
        ::alarm(0);
    const std::lock_guard lock(interruptibleMutex);
    interruptible = nullptr;
}

void cancelInterruptibleWork() {
    const std::lock_guard lock(interruptibleMutex);
    cancelInterruptible(SIGINT);
}

float fractionOfInterruptibleWork() {
    const std::lock_guard lock(interruptibleMutex);
    const Progress* progress = interruptible;
    return progress != nullptr ? progress->fraction() : -1;
}

bool wasInterrupted() {
    return interruptedOnce;
}

std::function<void(const Error&)> exitWithError(const Console& console) {
    return [&console](const Error& error) {
        prepareToEnd();
        console.failure(error);
        std::_Exit(1);
    };
}

} // namespace reticle
