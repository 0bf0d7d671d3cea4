// Waiting for another thread or process, on a machine that may be very busy.
#pragma once

#include <chrono>
#include <thread>

namespace reticle {

// Whether the condition came to hold.
template <class Condition>
bool eventually(Condition condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 120s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(10ms);
    }
    return true;
}

} // namespace reticle
