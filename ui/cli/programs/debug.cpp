#include "ui/cli/commands/command_runner.h"
#include "ui/cli/programs/call.h"
#include "ui/cli/programs/interrupt.h"
#include "ui/cli/prompt/prompt.h"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

namespace reticle {
namespace {

using Outcome = CommandRunner::Outcome;

// Empty when the call has no PICK.
std::string pickCommand(const Call& call) {
    if (call.pixel)
        return fmt::format("pixel {}", fmt::join(*call.pixel, " "));
    if (call.thread)
        return fmt::format("thread {}", fmt::join(*call.thread, " "));
    return call.vertex ? fmt::format("vertex {}", *call.vertex) : "";
}

void suggestPick(Session& session, const Console& console) {
    std::string pick = "thread 0";
    if (const auto size = session.pictureSize())
        pick = fmt::format("pixel {} {}", (*size)[0] / 2, (*size)[1] / 2);
    console.notice(fmt::format(
        "start with '{}', then 'next' and 'locals'; 'list' shows the frame, and 'help' the commands", pick));
}

void runAtPrompt(const Call& call, const Console& console, Session& session) {
    CommandRunner runner(session, console, call.limit);
    const CancelOnInterrupt interrupt(session.progress(), CancelOnInterrupt::SecondTime::Cancels);
    if (const std::string pick = pickCommand(call); !pick.empty())
        runner.run(pick);
    else
        suggestPick(session, console);
    const bool drawsOnOutput = !console.showsJson() && ::isatty(STDOUT_FILENO) != 0;
    Prompt prompt(drawsOnOutput ? stdout : stderr, [&](const std::string& line) {
        session.progress().reset();
        return completionsOf(session, line);
    });
    while (const std::optional<std::string> typed = prompt.read(promptFor(session))) {
        const std::string line = typed->empty() ? runner.repeatable() : *typed;
        session.progress().reset();
        if (!line.empty() && runner.run(line) == Outcome::Quit)
            return;
    }
}

ExitStatus runScript(const Call& call, const Console& console, Session& session) {
    CommandRunner runner(session, console, call.limit);
    // Says whether the next command should run.
    const auto run = [&](const std::string& line, bool keepGoing) {
        const CancelOnInterrupt interrupt(session.progress());
        if (call.echo && !console.showsJson())
            console.show({}, StyledText(promptFor(session), Style::Faint).line(line, Style::Strong));
        const Outcome outcome = runner.run(line);
        return outcome == Outcome::Done || (outcome == Outcome::Failed && keepGoing);
    };
    const std::string pick = pickCommand(call);
    bool goesOn = pick.empty() || run(pick, call.keepGoing);
    for (const std::string& line : call.commands)
        goesOn = goesOn && run(line, call.keepGoing);
    // Whoever writes to standard input can read each answer first, so a failure ends nothing.
    for (std::string line; goesOn && call.commands.empty() && std::getline(std::cin, line);) {
        const std::string_view text = trimmed(line);
        if (!text.empty() && !text.starts_with('#'))
            goesOn = run(std::string(text), true);
    }
    return runner.anyFailed() ? ExitStatus::Failure : ExitStatus::Success;
}

} // namespace

ExitStatus debugProgram(const Call& call, const Console& console) {
    const std::unique_ptr<Session> session = openSession(call.sources.at(0), call, console);
    if (!call.commands.empty() || ::isatty(STDIN_FILENO) == 0)
        return runScript(call, console, *session);
    runAtPrompt(call, console, *session);
    return ExitStatus::Success;
}

} // namespace reticle
