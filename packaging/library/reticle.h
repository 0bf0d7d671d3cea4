// The engine, for other projects: Session, all that its calls take and return, and the ways to save results.
// Include this and none of the headers behind it, whose names may change.
#pragma once

#include "base/error.h"
#include "base/installation.h"
#include "base/saving/save.h"
#include "debugger/causes.h"
#include "debugger/comparison.h"
#include "debugger/disassembly.h"
#include "debugger/expression_image.h"
#include "debugger/findings.h"
#include "debugger/invocation.h"
#include "debugger/line_values.h"
#include "debugger/live_memory.h"
#include "debugger/profile/profile.h"
#include "debugger/session.h"
#include "debugger/statistics/statistics.h"
#include "frame/trace/trace_file.h"

// The CMake package defines this, so that the user's program finds the GPU worker wherever it is itself.
#ifdef RETICLE_LIBEXEC
namespace reticle {
inline const bool isInstallationRemembered = (rememberInstallation(RETICLE_LIBEXEC), true);
} // namespace reticle
#endif
