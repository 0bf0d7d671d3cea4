// Replaying a frame that may ask for any amount of work, within the product's own bounds on memory, steps and
// time. It is on the emulator alone.
#pragma once

#include "replay/emulated/emulated_replay.h"

#include <thread>

namespace reticle::fuzz {

// While it lasts, Reticle may use only a few MiB.
class LittleMemory {
public:
    LittleMemory();
    ~LittleMemory();
    LittleMemory(const LittleMemory&) = delete;
    LittleMemory& operator=(const LittleMemory&) = delete;
};

// Its progress is cancelled after a moment, as an impatient user would do. Work that then goes on is a
// finding.
struct ConfinedReplay {
    ConfinedReplay();

    // Null if it was cancelled.
    std::optional<ReplayResult> run(const Frame& frame, const ReplayRequest& request);

    EmulatedReplay emulator{{.threads = 1, .maxSteps = 2000}};
    Progress progress;
    std::jthread impatience;
};

} // namespace reticle::fuzz
