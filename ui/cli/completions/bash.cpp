#include "ui/cli/completions/shells.h"

#include <fmt/format.h>

namespace reticle {
namespace {

// It needs nothing of the bash-completion package. Bash splits words at "=", and leaves opening quotes on.
constexpr std::string_view bashFrame = R"sh(# Completion of reticle for bash.
_reticle() {{
    local word=${{2#[\'\"]}} before=$3 program='' words='' options='' kind='' each at
    [[ $word == = ]] && word=''
    if [[ $before == = ]]; then
        before=${{COMP_WORDS[COMP_CWORD - 2]}}
        [[ $before == -* ]] || kind=file
    elif [[ ${{COMP_WORDS[COMP_CWORD]}} == = && $before != -* ]]; then
        kind=file
    fi
    for ((at = 1; at < COMP_CWORD; ++at)); do
        case ${{COMP_WORDS[at]}} in
        --) if ((at + 1 == COMP_CWORD)); then kind=command; else kind=file; fi; break ;;
        {0}) ((at > 1)) && [[ ${{COMP_WORDS[at - 1]}} == -* && ${{COMP_WORDS[at - 1]}} != --json ]] ||
            program=${{program:-${{COMP_WORDS[at]}}}} ;;
        esac
    done
    [[ $kind ]] || case $program in
{1}    esac
    if [[ $options && $word == -* ]]; then
        words=$options kind=''
    elif [[ $kind == session ]]; then
        words+=" $("${{1/#\~/$HOME}}" {2})" kind=''
    fi
    COMPREPLY=()
    while IFS= read -r each; do COMPREPLY+=("$each"); done < <(
        compgen -W "$words" -- "$word"
        [[ -z $kind ]] || compgen -A "$kind" -- "$word")
    [[ -z $kind ]] || compopt -o filenames 2>/dev/null
    return 0
}}
complete -F _reticle reticle
)sh";

std::string bashOffer(const ShellOffer& offer) {
    const char* kind = "''";
    switch (offer.kind) {
    case ShellOffer::Kind::Files: kind = "file"; break;
    case ShellOffer::Kind::Folders: kind = "directory"; break;
    case ShellOffer::Kind::Sessions: kind = "session"; break;
    case ShellOffer::Kind::Programs: kind = "command"; break;
    case ShellOffer::Kind::AssignedFiles:
    case ShellOffer::Kind::Words: break;
    }
    return fmt::format("kind={} words='{}'", kind, fmt::join(offer.words, " "));
}

std::string bashCaseOf(const ShellProgram& program, const std::vector<std::string>& names) {
    std::string text = fmt::format("    '{}') case $before in\n", program.name);
    std::vector<std::string> options;
    for (const CliOption& option : program.options) {
        const std::vector<std::string> spellings = option.spellings();
        options.insert(options.end(), spellings.begin(), spellings.end());
        if (!option.form.empty())
            text += fmt::format("        {}) {} ;;\n", fmt::join(spellings, "|"),
                                bashOffer(offerFor(option.form)));
    }
    ShellOffer operands = offerFor(program.operands.name);
    if (program.name.empty())
        operands.words = names;
    return text + fmt::format("        *) {} options='{}' ;;\n        esac ;;\n", bashOffer(operands),
                              fmt::join(options, " "));
}

} // namespace

std::string bashCompletions() {
    const std::vector<ShellProgram> programs = shellPrograms();
    std::vector<std::string> names;
    for (const ShellProgram& program : programs)
        if (!program.name.empty())
            names.push_back(program.name);
    std::string cases;
    for (const ShellProgram& program : programs)
        cases += bashCaseOf(program, names);
    return fmt::format(fmt::runtime(bashFrame), fmt::join(names, "|"), cases, sessionIdsFilter);
}

} // namespace reticle
