// A thread of the layer's own, which lasts as long as the process and takes none of its signals.
#pragma once

#include "capture/layer/control/destination.h"

#include <pthread.h>

#include <csignal>
#include <thread>

namespace reticle::layer {

template <class Work>
void startBackgroundThread(const char* name, Work work) {
    struct SignalsBlocked {
        sigset_t before{};
        SignalsBlocked() {
            sigset_t all;
            sigfillset(&all);
            ::pthread_sigmask(SIG_SETMASK, &all, &before);
        }
        ~SignalsBlocked() { ::pthread_sigmask(SIG_SETMASK, &before, nullptr); }
    } const inheritedByThread;

    std::thread([name, work = std::move(work)] {
        ::pthread_setname_np(::pthread_self(), name);
        try {
            work();
        } catch (const std::exception& error) {
            printLine(error.what());
        }
    }).detach();
}

} // namespace reticle::layer
