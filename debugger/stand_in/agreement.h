// Whether two shaders do the same for one invocation.
#pragma once

#include "replay/emulated/emulated_replay.h"

namespace reticle {

struct Agreement {
    enum class Verdict { Same, Different, Unknown };
    Verdict verdict = Verdict::Same;
    std::string detail; // The first difference, or why it is not known.
};

// Runs both to their ends. Compares the picked invocation's outputs and whether it was discarded, and all
// that its quad or workgroup wrote to buffers and images. Numbers must have the same bits, but a NaN equals a
// NaN.
Agreement compareRuns(Launch original, Launch standIn, uint64_t maxSteps, const Progress& progress);

} // namespace reticle
