// The commands that a call gives, and how they are to be run.
#pragma once

#include "ui/cli/commands/command_runner.h"
#include "ui/cli/programs/program.h"

namespace reticle {

struct CommandScript {
    std::string pick; // As a command; empty if there is none.
    std::vector<std::string> commands;
    CommandBounds bounds;
    bool keepGoing = false;
    bool echo = false;
};

// -c, --keep-going, --echo and --limit.
const OptionGroup& scriptOptions();
// From those options, the pick and --deadline.
CommandScript scriptOf(const Call& call);

using RunLine = std::function<CommandRunner::Outcome(const std::string& line)>;
// Runs the pick and the commands. False if a failure, an interruption or `quit` ended them.
bool runScript(const CommandScript& script, const RunLine& run);
// Runs the lines of standard input. Whoever writes them can read each answer first, so a failure ends
// nothing.
void runStandardInput(const RunLine& run);

// For --echo.
void echoCommand(Session& session, const std::string& line, const Console& console);

} // namespace reticle
