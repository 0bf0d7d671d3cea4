#include "ui/cli/completions/shells.h"

#include <fmt/format.h>

namespace reticle {
namespace {

constexpr std::string_view fishFrame = R"sh(# Completion of reticle for fish.
function __reticle_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" {0}; or set words reticle ''
    test "$words[2]" = "$argv[1]"
end
function __reticle_sessions
    set -l words (commandline -opc)
    $words[1] {1}
end
complete -c reticle -e
complete -c reticle -f
{2})sh";

std::string quotedForFish(std::string_view text) {
    std::string quoted = "'";
    for (const char character : text)
        quoted.append(character == '\'' || character == '\\' ? "\\" : "").push_back(character);
    return quoted + "'";
}

std::string fishOffer(std::string_view form) {
    ShellOffer offer = offerFor(form);
    switch (offer.kind) {
    case ShellOffer::Kind::AssignedFiles:
    case ShellOffer::Kind::Files: return " -F";
    case ShellOffer::Kind::Folders: offer.words.emplace_back("(__fish_complete_directories)"); break;
    case ShellOffer::Kind::Sessions: offer.words.emplace_back("(__reticle_sessions)"); break;
    case ShellOffer::Kind::Programs: return " -F -a '(__fish_complete_command)'";
    case ShellOffer::Kind::Words: break;
    }
    return fmt::format(" -f -a '{}'", fmt::join(offer.words, " "));
}

std::string fishLinesOf(const ShellProgram& program) {
    const std::string start = fmt::format(R"(complete -c reticle -n '__reticle_runs "{}"')", program.name);
    std::string text;
    if (!program.name.empty())
        text += fmt::format("complete -c reticle -n __fish_is_first_arg -a {} -d {}\n", program.name,
                            quotedForFish(program.summary));
    if (program.operands.most > 0)
        text += start + fishOffer(program.operands.name) + "\n";
    for (const CliOption& option : program.options) {
        text += start;
        for (const std::string& name : option.spellings())
            text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
        text += (option.form.empty() ? "" : " -r" + fishOffer(option.form)) + " -d " +
                quotedForFish(option.help) + "\n";
    }
    return text;
}

} // namespace

std::string fishCompletions() {
    std::vector<std::string> names;
    std::string lines;
    for (const ShellProgram& program : shellPrograms()) {
        lines += fishLinesOf(program);
        if (!program.name.empty())
            names.push_back(program.name);
    }
    return fmt::format(fmt::runtime(fishFrame), fmt::join(names, " "), sessionIdsFilter, lines);
}

} // namespace reticle
