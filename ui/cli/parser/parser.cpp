#include "ui/cli/parser/parser.h"

#include <CLI/CLI.hpp>

namespace reticle {

SortedWords sortWords(const std::vector<OptionSyntax>& options, const std::vector<std::string>& words) {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::vector<const CLI::Option*> declared;
    declared.reserve(options.size());
    for (const OptionSyntax& option : options)
        declared.push_back(
            option.takesValue
                ? app.add_option(option.names, CLI::callback_t())->type_name("value")->take_all()
                : app.add_flag(option.names)->disable_flag_override()->take_all());
    app.parse(std::vector(words.rbegin(), words.rend()));

    SortedWords sorted;
    for (const CLI::Option* option : declared)
        sorted.values.push_back(option->results());
    for (const std::string& word : app.remaining())
        (word.size() > 1 && word[0] == '-' ? sorted.unknownOptions : sorted.operands).push_back(word);
    return sorted;
}

} // namespace reticle
