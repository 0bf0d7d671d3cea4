#include "ui/cli/programs/script.h"

#include <fmt/format.h>

#include <iostream>

namespace reticle {
namespace {

std::string commandOfPick(const CallPick& pick) {
    if (pick.pixel)
        return fmt::format("pixel {}", fmt::join(*pick.pixel, " "));
    if (pick.thread)
        return fmt::format("thread {}", fmt::join(*pick.thread, " "));
    return pick.vertex ? fmt::format("vertex {}", *pick.vertex) : "";
}

bool letsNextRun(CommandRunner::Outcome outcome, bool keepGoing) {
    return outcome == CommandRunner::Outcome::Done ||
           (outcome == CommandRunner::Outcome::Failed && keepGoing);
}

} // namespace

const OptionGroup& scriptOptions() {
    static const OptionGroup group{
        "Command",
        {{"-c,--command", "COMMAND", "Run this, and then the next -c; '-c help' lists the commands"},
         {"--keep-going", "", "Go on after a -c command fails"},
         {"--echo", "", "Show each command before its result"},
         {"--limit", "N", "Cut long results at N rows or elements (200); 0 for all"}}};
    return group;
}

CommandScript scriptOf(const Call& call) {
    CommandScript script{.pick = commandOfPick(pickOf(call)),
                         .keepGoing = call.has("--keep-going"),
                         .echo = call.has("--echo")};
    for (const OptionValue& given : call.values("--command"))
        script.commands.push_back(given.text);
    script.bounds = {call.integer("--limit", script.bounds.limit), call.deadline()};
    return script;
}

bool runScript(const CommandScript& script, const RunLine& run) {
    bool goesOn = script.pick.empty() || letsNextRun(run(script.pick), script.keepGoing);
    for (const std::string& line : script.commands)
        goesOn = goesOn && letsNextRun(run(line), script.keepGoing);
    return goesOn;
}

void runStandardInput(const RunLine& run) {
    for (std::string line; std::getline(std::cin, line);) {
        const std::string_view text = trimmed(line);
        if (!text.empty() && !text.starts_with('#') && !letsNextRun(run(std::string(text)), true))
            return;
    }
}

void echoCommand(Session& session, const std::string& line, const Console& console) {
    if (!console.showsJson())
        console.show({}, StyledText(promptFor(session), Style::Faint).line(line, Style::Strong));
}

} // namespace reticle
