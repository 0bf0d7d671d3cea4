#include "ui/cli/commands/command.h"

#include "ui/cli/commands/suggestion.h"
#include "ui/cli/output/stops.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {

const std::vector<CommandTopic>& commandTopics() {
    static const std::vector<CommandTopic> topics{walkingCommands(),  pickingCommands(), movingCommands(),
                                                  stoppingCommands(), lookingCommands(), analysingCommands(),
                                                  changingCommands(), promptCommands()};
    return topics;
}

std::vector<std::string> commandsStartingWith(std::string_view start) {
    std::vector<std::string> names;
    for (const CommandTopic& topic : commandTopics())
        for (const DebugCommand& command : topic.commands)
            if (command.name.starts_with(start))
                names.emplace_back(command.name);
    return names;
}

const DebugCommand* findCommand(std::string_view word) {
    for (const CommandTopic& topic : commandTopics())
        for (const DebugCommand& command : topic.commands)
            if (command.name == word || std::ranges::count(command.aliases, word) > 0)
                return &command;
    const std::vector<std::string> names = commandsStartingWith(word);
    return names.size() == 1 ? findCommand(names[0]) : nullptr;
}

const DebugCommand& commandNamed(std::string_view word) {
    if (const DebugCommand* command = findCommand(word))
        return *command;
    const std::vector<std::string> names = commandsStartingWith(word);
    if (names.empty() || word.empty())
        fail("unknown-command", "there is no command '{}'{}; 'help' lists them", word,
             suggestionFor(word, commandsStartingWith("")));
    fail("unknown-command", "'{}' could be {}", word, fmt::join(names, ", "));
}

std::string usageOf(const DebugCommand& command) {
    return fmt::format("{}{}{}", command.name, command.arguments.empty() ? "" : " ", command.arguments);
}

Reply replyWithStop(const Session& session, const Stop& stop) {
    return {.json = jsonOfStop(stop),
            .text = textOfStop(stop, session.files()),
            .foundFault = stop.reason == Stop::Reason::Limit};
}

void markIfCut(Reply& reply, uint64_t shown, uint64_t total) {
    if (shown >= total)
        return;
    reply.json.add("truncated", true);
    reply.json.add("total", total);
    reply.text.add(fmt::format("The first {} of {} ", shown, total), Style::Faint);
    reply.isCut = true;
}

} // namespace reticle
