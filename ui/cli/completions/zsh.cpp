#include "ui/cli/completions/shells.h"

#include <fmt/format.h>

namespace reticle {
namespace {

// It works both as a file in fpath and when it is sourced.
constexpr std::string_view zshFrame = R"sh(#compdef reticle
_reticle_sessions() {{
    compadd -- $(${{~_reticle_program}} {0}) ${{(M)@:#all}}
}}
_reticle_assigned_files() {{
    compset -P 1 '*=' && _files
}}
_reticle_command() {{
    if [[ $words[1] == -- ]] && ((CURRENT > 1)); then
        shift words
        ((CURRENT--))
    fi
    _normal
}}
_reticle_first() {{
    local -a programs=(
{1}    )
    _describe program programs
    _files
}}
_reticle() {{
    local _reticle_program=$words[1] program=''
    if ((CURRENT > 2)) && [[ $words[2] == ({2}) ]]; then
        program=$words[2]
        shift words
        ((CURRENT--))
    fi
    case $program in
{3}    esac
}}
if [[ $funcstack[1] == _reticle ]]; then _reticle "$@"; else compdef _reticle reticle; fi
)sh";

// For the inside of single quotes, with a backslash before each of `special`.
std::string escapedForZsh(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char character : text) {
        if (special.find(character) != std::string_view::npos)
            escaped += '\\';
        escaped += character == '\'' ? "'\\''" : std::string(1, character);
    }
    return escaped;
}

// The message and the action of a specification for _arguments.
std::string zshOffer(std::string_view form) {
    const ShellOffer offer = offerFor(form);
    const std::string words = fmt::to_string(fmt::join(offer.words, " "));
    std::string action = words.empty() ? " " : "(" + words + ")";
    switch (offer.kind) {
    case ShellOffer::Kind::Files: action = "_files"; break;
    case ShellOffer::Kind::Folders: action = "_files -/"; break;
    case ShellOffer::Kind::AssignedFiles: action = "_reticle_assigned_files"; break;
    case ShellOffer::Kind::Sessions: action = " _reticle_sessions " + words; break;
    case ShellOffer::Kind::Programs: return "::PROGRAM:_reticle_command";
    case ShellOffer::Kind::Words: break;
    }
    return fmt::format(":{}:{}", escapedForZsh(form, ":\\"), action);
}

std::string zshCaseOf(const ShellProgram& program) {
    std::string text = fmt::format("    '{}') _arguments -S", program.name);
    for (const CliOption& option : program.options) {
        for (const std::string& name : option.spellings()) {
            const char* joint = option.form.empty() ? "" : name.starts_with("--") ? "=" : "+";
            text += fmt::format(" \\\n        '*{}{}[{}]{}'", name, joint, escapedForZsh(option.help, "[]\\"),
                                option.form.empty() ? "" : zshOffer(option.form));
        }
    }
    if (program.name.empty())
        text += " \\\n        '1:program or SOURCE:_reticle_first'";
    else if (program.operands.most > 0)
        text += fmt::format(" \\\n        '{}{}'", program.operands.most > 1 ? "*" : "1",
                            zshOffer(program.operands.name));
    return text + " ;;\n";
}

} // namespace

std::string zshCompletions() {
    std::vector<std::string> names;
    std::string described;
    std::string cases;
    for (const ShellProgram& program : shellPrograms()) {
        cases += zshCaseOf(program);
        if (program.name.empty())
            continue;
        names.push_back(program.name);
        described += fmt::format("        '{}:{}'\n", program.name, escapedForZsh(program.summary, ""));
    }
    return fmt::format(fmt::runtime(zshFrame), sessionIdsFilter, described, fmt::join(names, "|"), cases);
}

} // namespace reticle
