// `reticle debug`, which `reticle --oneshot -t` is too.
#pragma once

#include "ui/cli/programs/program.h"

namespace reticle {

inline constexpr CliOption replayBackendOption{"--on", "gpu|emulator",
                                               "What runs the commands before the picked one (gpu)"};

ExitStatus debugSource(const std::string& path, const Call& call, const Console& console);

} // namespace reticle
