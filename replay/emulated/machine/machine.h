// The emulated device during one run, launch or inspection: what every command works with. Its frame
// has passed validateFrame, so only what a run reads from buffers is checked again.
#pragma once

#include "interpreter/run/printing.h"
#include "replay/emulated/machine/program_cache.h"
#include "replay/emulated/machine/resource_memory.h"
#include "replay/emulated/machine/thread_team.h"

namespace reticle::emulated {

struct Machine {
    const Frame& frame;
    std::shared_ptr<ResourceMemory> memory;
    ProgramCache& programs;
    ThreadTeam& threads;
    uint64_t maxSteps;
    Progress& progress;
    // The part of the whole progress that belongs to the current command.
    float progressStart = 0;
    float progressShare = 0;
    PrintLog* printLog = nullptr;
    Replay* standIn = nullptr; // For the commands that the emulator cannot run.
    std::vector<SkippedCommand> skipped;

    void report(uint64_t done, uint64_t total) const {
        const float fraction =
            progressStart + progressShare * static_cast<float>(done) / static_cast<float>(total);
        if (progressShare > 0 && fraction > progress.fraction())
            progress.report(fraction);
    }
};

} // namespace reticle::emulated
