#include "tests/fuzz/targets/frames/confined.h"

#include <condition_variable>
#include <cstdlib>

namespace reticle::fuzz {

LittleMemory::LittleMemory() {
    ::setenv("RETICLE_MEMORY_MIB", "2", 1);
}

LittleMemory::~LittleMemory() {
    ::unsetenv("RETICLE_MEMORY_MIB");
}

ConfinedReplay::ConfinedReplay()
    : impatience([this](const std::stop_token& done) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, done, std::chrono::milliseconds(300),
                                                 [] { return false; });
          progress.cancel();
      }) {}

std::optional<ReplayResult> ConfinedReplay::run(const Frame& frame, const ReplayRequest& request) {
    try {
        return emulator.run(frame, request, progress);
    } catch (const Error& error) {
        if (error.code() != "cancelled")
            throw;
        return std::nullopt;
    }
}

} // namespace reticle::fuzz
