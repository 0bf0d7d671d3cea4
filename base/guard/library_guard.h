// Runs a compiler's library on input that may break it. A crash, an abort, a stack overflow, or work past a
// limit ends that one call, and the program goes on.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace reticle {

struct LibraryLimits {
    std::chrono::milliseconds processorTime = std::chrono::seconds(20);
    uint64_t memoryMiB = 2048; // By which the process may grow meanwhile.
};

struct LibraryFailure {
    bool crashed = false; // Else it ran past a limit.
    std::string message;  // "glslang crashed (Segmentation fault)"
};

// Runs `work` on a thread with a large stack, and waits for it. When it fails, that thread stops for good and
// runs no destructor, so `work` must hold no lock, and should do nothing but call the library. What it throws
// is thrown here, except that running out of memory and a logic_error are failures.
[[nodiscard]] std::optional<LibraryFailure>
runGuarded(std::string_view library, const std::function<void()>& work, const LibraryLimits& limits = {});

} // namespace reticle
