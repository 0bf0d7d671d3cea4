// Runs the built program under the faults that a machine can have.
#pragma once

#include "base/process.h"
#include "tests/ui/cli/real_program.h"

namespace reticle {

using testing::HasSubstr;
using testing::Not;

class FaultyMachine : public RealProgram {
protected:
    // Bash, with both streams in `out`, and these:
    //   obeying COMMAND   runs it bound by files' permissions, even for root
    //   heeding COMMAND & runs it so that Ctrl-C reaches it, which a background job would ignore
    //   childOf PID       prints the process id of its child
    //   await FILE        returns once it is there
    std::string transcriptOf(const std::string& script) const {
        return bash(R"sh(
            obeying() { if [ "$(id -u)" = 0 ]; then setpriv --bounding-set -dac_override "$@"; else "$@"; fi; }
            heeding() { exec env --default-signal=INT "$@"; }
            childOf() { grep -ls "^PPid:.$1\$" /proc/[0-9]*/status | cut -d/ -f3; }
            await() { for _ in $(seq 6000); do [ -e "$1" ] && return; sleep 0.01; done; }
            unset XDG_CONFIG_HOME XDG_CACHE_HOME
            ulimit -c 0
            {
            )sh" + script +
                    "\n} 2>&1 | cat")
            .out;
    }
};

} // namespace reticle
