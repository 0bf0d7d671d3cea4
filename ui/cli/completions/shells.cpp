#include "ui/cli/completions/shells.h"

#include "ui/cli/commands/command.h"
#include "ui/cli/output/prose.h"

#include <algorithm>

namespace reticle {

ShellOffer offerFor(std::string_view form) {
    using enum ShellOffer::Kind;
    if (form == "COMMAND")
        return {Words, commandsStartingWith("")};
    if (form.find("=FILE") != std::string_view::npos)
        return {AssignedFiles};
    ShellOffer offer;
    for (const std::string_view choice : piecesOf(form, "|")) {
        if (choice == "FILE" || choice == "SOURCE")
            offer.kind = Files;
        else if (choice == "DIR" || choice == "FOLDER")
            offer.kind = Folders;
        else if (choice == "ID")
            offer.kind = Sessions;
        else if (choice == "PROGRAM")
            offer.kind = Programs;
        else if (choice.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos)
            offer.words.emplace_back(choice);
    }
    return offer;
}

std::vector<ShellProgram> shellPrograms() {
    std::vector<ShellProgram> programs;
    for (const CliProgram& program : cliPrograms()) {
        if (!program.isChosenByOption()) {
            programs.push_back({std::string(program.name), std::string(program.summary), program.allOptions(),
                                program.operands});
            continue;
        }
        std::vector<CliOption>& merged = programs.at(0).options;
        for (CliOption option : program.allOptions()) {
            if (option.names == program.options[0].names)
                option.help = program.summary;
            if (std::ranges::count(merged, option.names, &CliOption::names) == 0)
                merged.push_back(option);
        }
    }
    return programs;
}

} // namespace reticle
