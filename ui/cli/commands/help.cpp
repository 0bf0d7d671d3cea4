#include "ui/cli/commands/command.h"
#include "ui/cli/output/lines.h"
#include "ui/cli/output/prose.h"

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
    return textOfTerm(usageOf(command), command.help, 28)
        .line(command.aliases.empty() ? "" : fmt::format(" ({})", fmt::join(command.aliases, ", ")),
              Style::Faint);
}

Reply explainCommand(const DebugCommand& command) {
    Json json = jsonOfCommand(command);
    json.add("details", command.details);
    json.add("examples", Json::array(piecesOf(command.example, "\n")));
    json.add("result", command.result);
    Reply reply{Json::object({{"commands", Json::array(std::array{json})}}), textOfCommand(command)};
    if (!command.details.empty())
        reply.text.line().add(textOfLines(wrapped(command.details, "  ")));
    if (!command.example.empty())
        reply.text.line().line("Example", Style::Strong).add(textOfLines(indented(command.example, "  ")));
    return reply;
}

Reply showHelp(Request& request) {
    if (!request.words.empty()) {
        const DebugCommand& command = commandNamed(request.words.word("COMMAND"));
        request.words.expectEnd();
        return explainCommand(command);
    }
    Reply reply;
    Json commands = Json::array();
    for (const CommandTopic& topic : commandTopics()) {
        reply.text.line(topic.title, Style::Strong);
        for (const DebugCommand& command : topic.commands) {
            commands.append(jsonOfCommand(command));
            reply.text.add(textOfCommand(command));
        }
    }
    reply.json.add("commands", commands);
    reply.text.line("Any command also takes --limit N and --deadline SECONDS. 'help COMMAND' explains one.",
                    Style::Faint);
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
                {.name = "help",
                 .aliases = {"h", "?"},
                 .arguments = "[COMMAND]",
                 .help = "List the commands, or explain one",
                 .handler = showHelp,
                 .completes = Completes::Commands,
                 .example = "help fetch",
                 .result = "{commands: [{name: string, aliases: [string], arguments: string, help: string, "
                           "details?: string, examples?: [string], result?: string}]}"},
                {.name = "quit",
                 .aliases = {"q", "exit"},
                 .help = "Leave",
                 .handler = quitDebugging,
                 .details = "A background session goes on; `reticle --terminate ID` ends it.",
                 .example = "quit",
                 .result = "{}"},
            }};
}

} // namespace reticle
