#include "ui/cli/reference/manual.h"

#include "ui/cli/commands/command.h"
#include "ui/cli/reference/usage.h"
#include "ui/cli/schema/shape.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

std::vector<ManualTerm> termsOfOptions(const std::vector<CliOption>& options) {
    std::vector<ManualTerm> terms;
    terms.reserve(options.size());
    for (const CliOption& option : options)
        terms.push_back({usageOf(option), std::string(option.help)});
    return terms;
}

ManualEntry entryOfProgram(const CliProgram& program) {
    return {program.synopsis(),           std::string(program.summary),
            std::string(program.details), termsOfOptions(program.options),
            std::string(program.result),  std::string(program.example)};
}

ManualEntry entryOfCommand(const DebugCommand& command) {
    const std::string aliases =
        command.aliases.empty() ? "" : fmt::format(" (also `{}`)", fmt::join(command.aliases, "`, `"));
    return {usageOf(command),
            std::string(command.help) + aliases,
            std::string(command.details),
            {},
            std::string(command.result),
            std::string(command.example)};
}

ManualSection sectionOfGroup(const OptionGroup& group) {
    std::vector<std::string> takers;
    for (const CliProgram& program : cliPrograms())
        if (std::ranges::count(program.groups, &group) > 0)
            takers.push_back(program.name.empty() ? "the window" : fmt::format("`{}`", program.name));
    return {fmt::format("{} options", group.title), true, fmt::format("For {}.", fmt::join(takers, ", ")),
            termsOfOptions(group.options)};
}

Manual programSections() {
    Manual sections{{.title = "Programs"},
                    {.title = "Options",
                     .prose = "Options may come in any order. Of one that is given twice the last counts, "
                              "except where each adds to a list.",
                     .terms = termsOfOptions({jsonOption, deadlineOption, helpOption})}};
    std::vector<const OptionGroup*> groups;
    for (const CliProgram& program : cliPrograms()) {
        sections[0].entries.push_back(entryOfProgram(program));
        for (const OptionGroup* group : program.groups)
            if (std::ranges::count(groups, group) == 0)
                groups.push_back(group);
    }
    for (const OptionGroup* group : groups)
        sections.push_back(sectionOfGroup(*group));
    return sections;
}

// What a topic's title has in brackets becomes a sentence below it.
ManualSection sectionOfTopic(const CommandTopic& topic) {
    const size_t bracket = topic.title.find(" (");
    ManualSection section{std::string(topic.title.substr(0, bracket)), true};
    if (bracket != std::string_view::npos) {
        section.prose = topic.title.substr(bracket + 2);
        section.prose.front() = static_cast<char>(std::toupper(section.prose.front()));
        section.prose.back() = '.';
    }
    for (const DebugCommand& command : topic.commands)
        section.entries.push_back(entryOfCommand(command));
    return section;
}

} // namespace

Manual completeManual() {
    Manual manual = introductorySections();
    const auto append = [&](const Manual& more) { manual.insert(manual.end(), more.begin(), more.end()); };
    append(programSections());
    manual.push_back(commandsSection());
    for (const CommandTopic& topic : commandTopics())
        manual.push_back(sectionOfTopic(topic));
    manual.push_back(jsonSection());
    for (const NamedShape& named : namedShapes())
        manual.back().entries.push_back({.usage = std::string(named.name),
                                         .summary = std::string(named.meaning),
                                         .result = std::string(named.shape)});
    append(investigationSections());
    append(closingSections());
    return manual;
}

} // namespace reticle
