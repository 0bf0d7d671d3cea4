// Completion scripts, made from the declarations of the programs and the commands.
#pragma once

#include "ui/cli/arguments/declaration.h"

namespace reticle {

std::string bashCompletions();
std::string zshCompletions();
std::string fishCompletions();

// What a shell offers for an option's value or an operand.
struct ShellOffer {
    enum class Kind { Words, Files, Folders, AssignedFiles, Sessions, Programs };
    Kind kind = Kind::Words;
    std::vector<std::string> words; // Beside those.
};

// `form` is as in a CliOption.
ShellOffer offerFor(std::string_view form);

// A program as shells see it. Those that an option chooses are merged into the one with no name.
struct ShellProgram {
    std::string name;
    std::string summary;
    std::vector<CliOption> options;
    CliOperands operands;
};

std::vector<ShellProgram> shellPrograms();

// A shell pipeline that prints the id of each session on a line.
inline constexpr std::string_view sessionIdsFilter = "-l 2>/dev/null | grep -o '^[0-9][0-9]*'";

} // namespace reticle
