// What `reticle capture` was asked for, and the ways in which it runs.
#pragma once

#include "capture/protocol/messages.h"
#include "ui/cli/output/console.h"

namespace reticle {

struct CaptureCall {
    std::vector<std::string> command;
    int process = 0; // --pid
    std::string only;
    std::string output;
    CaptureOrder order; // But for its path.
    bool dryRun = false;
    bool endsProgram = false;
    std::optional<double> deadline; // In seconds.
};

// Returns when a launched program has ended, or once a running one is captured. Fails if nothing was saved.
void runCapture(const CaptureCall& call, const Console& console);
void listReadyPrograms(const Console& console);

void showSaved(const CaptureSaved& saved, const std::string& file, int process, const Console& console);
void showSubmission(const SubmissionSeen& seen, int process, const Console& console);

} // namespace reticle
