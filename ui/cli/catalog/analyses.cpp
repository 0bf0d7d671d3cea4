// The commands that run the whole frame. Each is declared beside the program of the same name.
#include "ui/cli/commands/command.h"

namespace reticle {

DebugCommand renderCommand();
DebugCommand compareCommand();
DebugCommand testCommand();
DebugCommand profileCommand();

CommandTopic analysingCommands() {
    // clang-format off
    return {"Run the whole frame", {
        renderCommand(),
        compareCommand(),
        testCommand(),
        profileCommand(),
    }};
    // clang-format on
}

} // namespace reticle
