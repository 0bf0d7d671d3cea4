// The commands that run the whole frame. Each is declared beside the program of the same name.
#include "ui/cli/commands/command.h"

namespace reticle {

DebugCommand renderCommand();
DebugCommand checkCommand();
DebugCommand compareCommand();
DebugCommand imageCommand();
DebugCommand statsCommand();
DebugCommand scanCommand();
DebugCommand testCommand();
DebugCommand profileCommand();

CommandTopic analysingCommands() {
    // clang-format off
    return {"Run the whole frame", {
        renderCommand(),
        checkCommand(),
        compareCommand(),
        imageCommand(),
        statsCommand(),
        scanCommand(),
        testCommand(),
        profileCommand(),
    }};
    // clang-format on
}

} // namespace reticle
