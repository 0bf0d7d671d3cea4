// Reads a resource's ranges off its bytes.
#pragma once

#include "debugger/statistics/number_series.h"
#include "debugger/statistics/statistics.h"

namespace reticle {

struct StatsSubject {
    const Frame& frame;
    Access access;                 // An attachment's view, or a buffer's range, narrows it.
    std::optional<size_t> command; // Whose types a buffer is read by, if it has any for it.
    size_t end = 0;                // How many commands have run.
    Blob contents;
};

// `limit` is of the places of NaNs, and of infinities.
ResourceStats statsOf(const StatsSubject& subject, size_t limit, EmulatedReplay& emulator,
                      Progress& progress);

} // namespace reticle
