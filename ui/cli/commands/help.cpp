#include "ui/cli/commands/command.h"

#include <fmt/format.h>

namespace reticle {
namespace {

Json jsonOfCommand(const DebugCommand& command) {
    return Json::object({{"name", command.name},
                         {"aliases", Json::array(command.aliases)},
                         {"arguments", command.arguments},
                         {"help", command.help}});
}

StyledText textOfCommand(const DebugCommand& command) {
    constexpr size_t helpColumn = 28;
    const std::string usage = "  " + usageOf(command);
    StyledText text(usage, Style::Name);
    if (usage.size() < helpColumn)
        text.add(std::string(helpColumn - usage.size(), ' '));
    else
        text.line().add(std::string(helpColumn, ' '));
    text.add(command.help);
    return text.line(command.aliases.empty() ? "" : fmt::format(" ({})", fmt::join(command.aliases, ", ")),
                     Style::Faint);
}

Reply showHelp(Request& request) {
    const DebugCommand* only = request.words.empty() ? nullptr : &commandNamed(request.words.word("COMMAND"));
    request.words.expectEnd();
    Reply reply;
    Json commands = Json::array();
    for (const CommandTopic& topic : commandTopics()) {
        if (only == nullptr)
            reply.text.line(topic.title, Style::Strong);
        for (const DebugCommand& command : topic.commands) {
            if (only != nullptr && only != &command)
                continue;
            commands.append(jsonOfCommand(command));
            reply.text.add(textOfCommand(command));
        }
    }
    reply.json.add("commands", commands);
    return reply;
}

Reply quitDebugging(Request& request) {
    request.words.expectEnd();
    return {.quits = true};
}

} // namespace

CommandTopic promptCommands() {
    return {"The prompt (Tab completes, an empty line repeats a move, Ctrl-C cancels)",
            {
                {"help",
                 {"h", "?"},
                 "[COMMAND]",
                 "List the commands, or explain one",
                 showHelp,
                 Completes::Commands},
                {"quit", {"q", "exit"}, "", "Leave", quitDebugging},
            }};
}

} // namespace reticle
