#include "ui/cli/programs/debug.h"

#include "ui/cli/commands/hint.h"
#include "ui/cli/programs/script.h"
#include "ui/cli/progress/progress_bar.h"
#include "ui/cli/prompt/prompt.h"
#include "ui/cli/relay/abrupt_end.h"

#include <unistd.h>

namespace reticle {
namespace {

void suggestPick(const Session& session, const Console& console) {
    console.notice(fmt::format(
        "start with '{}', then 'next' and 'locals'; 'list' shows the frame, and 'help' the commands",
        likelyPick(session)));
}

CommandRunner::Outcome runWithBar(CommandRunner& runner, const std::string& line) {
    const std::string_view text = trimmed(line);
    const DebugCommand* command = findCommand(text.substr(0, text.find_first_of(" \t(")));
    const ProgressBar bar(std::string(command != nullptr ? command->name : ""), fractionOfInterruptibleWork);
    return runner.run(line);
}

void runAtPrompt(const CommandScript& script, const Console& console, Session& session) {
    CommandRunner runner(session, console, script.bounds);
    const CancelOnInterrupt interrupt(session.progress(), CancelOnInterrupt::SecondTime::Cancels);
    if (!script.pick.empty())
        runWithBar(runner, script.pick);
    else
        suggestPick(session, console);
    Prompt prompt(promptScreen(console), [&](const std::string& line) {
        session.progress().reset();
        return completionsOf(session, line);
    });
    while (const std::optional<std::string> typed = prompt.read(promptFor(session))) {
        const std::string line = typed->empty() ? runner.repeatable() : *typed;
        session.progress().reset();
        if (!line.empty() && runWithBar(runner, line) == CommandRunner::Outcome::Quit)
            return;
    }
}

ExitStatus runWithoutPrompt(const CommandScript& script, const Console& console, Session& session) {
    CommandRunner runner(session, console, script.bounds);
    runner.whenStuck([] {
        prepareToEnd();
        std::_Exit(static_cast<int>(ExitStatus::Failure));
    });
    const RunLine run = [&](const std::string& line) {
        const CancelOnInterrupt interrupt(session.progress());
        if (script.echo)
            echoCommand(session, line, console);
        return runWithBar(runner, line);
    };
    if (runScript(script, run) && script.commands.empty())
        runStandardInput(run);
    return runner.anyFailed() ? ExitStatus::Failure : ExitStatus::Success;
}

} // namespace

ExitStatus debugSource(const std::string& path, const Call& call, const Console& console) {
    const CommandScript script = scriptOf(call);
    const std::unique_ptr<Session> session = [&] {
        const Deadline deadline(call.deadline(), {}, exitWithError(console));
        const ProgressBar bar("opening");
        return openSession(path, call, console);
    }();
    if (!script.commands.empty() || ::isatty(STDIN_FILENO) == 0)
        return runWithoutPrompt(script, console, *session);
    runAtPrompt(script, console, *session);
    return ExitStatus::Success;
}

CliProgram debugProgram() {
    return {
        .name = "debug",
        .usage = "SOURCE [PICK] [-c COMMAND]...",
        .summary = "Walk the frame and step through its shaders in the terminal",
        .details =
            "It runs the commands and exits. A failed command ends the list, so that nothing runs in the "
            "wrong place. With no `-c` it shows a prompt, or reads commands from standard input if that "
            "is no terminal; there a failure ends nothing.",
        .example = "reticle debug sunset.glsl --pixel 320,150 -c 'break ridge' -c continue -c locals",
        .operands = oneSource,
        .options = {replayBackendOption},
        .groups = sourceOptionGroups({&scriptOptions(), &pickOptions()}),
        .bounds = CliProgram::Bounds::EachCommand,
        .handler = [](const Call& call,
                      const Console& console) { return debugSource(call.operands()[0], call, console); },
    };
}

} // namespace reticle
