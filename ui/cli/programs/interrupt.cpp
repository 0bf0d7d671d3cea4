#include "ui/cli/programs/interrupt.h"

namespace reticle {
namespace {

std::atomic<Progress*> interruptible = nullptr;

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
    interruptible = nullptr;
}

} // namespace reticle
