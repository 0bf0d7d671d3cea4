// Where a trace goes: its file, and the window that opens it.
#pragma once

#include "capture/protocol/messages.h"
#include "frame/frame.h"

namespace reticle::layer {

std::string thisProgramName();

// Makes the order's path absolute, since the program may change its folder. Fails with "cannot-write".
void settlePath(CaptureOrder& order);

// False if another process with the same order came first.
bool claimOrder(const CaptureOrder& order);

// Fills in the frame's record and saves it.
CaptureSaved saveCapture(Frame frame, const CaptureOrder& order, uint64_t firstFrame, bool deviceLost);

// The program `reticle`. Fails with "no-window" if there is none, or no display.
std::string findWindowProgram();
void openInNewWindow(const std::string& trace);

// On standard error, for captures that no controller awaits.
void printEvent(const ControlEvent& event);
void printLine(const std::string& message);

} // namespace reticle::layer
