// Runs a module as the emulator would, on a little memory and for a few steps.
#pragma once

#include "base/blob.h"

namespace reticle::fuzz {

// Each use of a shader has its own kind of Program.
enum class ProgramKind { Running, Stepping, ByInstruction, Profiling, Checking, Tracing, Count };

// Lowers the first entry point, runs it as machine code and in the interpreter, and reads every symbol.
void lowerAndRun(const Blob& module, ProgramKind kind);

} // namespace reticle::fuzz
