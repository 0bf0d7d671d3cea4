#include "ui/cli/arguments/command_line.h"

#include "base/files.h"
#include "ui/cli/commands/suggestion.h"
#include "ui/cli/parser/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace reticle {
namespace {

// Whether the word is that option, alone or with its value attached.
bool spells(const std::string& word, const CliOption& option) {
    return std::ranges::any_of(option.spellings(), [&](const std::string& name) {
        return name.starts_with("--") ? word.substr(0, word.find('=')) == name : word.starts_with(name);
    });
}

std::set<std::string> optionsWithValues() {
    std::set<std::string> names;
    for (const CliProgram& program : cliPrograms())
        for (const CliOption& option : program.allOptions())
            if (!option.form.empty())
                for (std::string& name : option.spellings())
                    names.insert(std::move(name));
    return names;
}

// Options may come before a program's name, which is taken out of the words.
const CliProgram& chooseProgram(std::vector<std::string>& words) {
    const std::set<std::string> takeValues = optionsWithValues();
    bool isFirstOperand = true;
    for (size_t at = 0; at < words.size() && words[at] != "--"; ++at) {
        const std::string word = words[at];
        for (const CliProgram& program : cliPrograms()) {
            if (program.isChosenByOption() && spells(word, program.options.at(0)))
                return program;
            if (isFirstOperand && !word.empty() && word == program.name) {
                words.erase(words.begin() + static_cast<ptrdiff_t>(at));
                return program;
            }
        }
        isFirstOperand = isFirstOperand && word.starts_with('-');
        at += takeValues.count(word);
    }
    return cliPrograms().at(0);
}

// A mistyped program would be taken for the window's SOURCE.
void refuseUnknownProgram(const std::string& word) {
    std::error_code missing;
    if (!extensionOf(word).empty() || word.find('/') != std::string::npos ||
        std::filesystem::exists(word, missing))
        return;
    std::vector<std::string> names;
    for (const CliProgram& program : cliPrograms())
        names.emplace_back(program.name);
    fail("bad-arguments", "'{}' is not a program or a file{}", word, suggestionFor(word, names));
}

bool takesOption(const CliProgram& program, const std::string& word) {
    return std::ranges::any_of(program.allOptions(),
                               [&](const CliOption& option) { return spells(word, option); });
}

[[noreturn]] void refuseUnknownOption(const std::string& word, const CliProgram& chosen) {
    std::vector<std::string> names;
    for (const CliOption& option : chosen.allOptions())
        names.push_back(option.spellings().back());
    if (chosen.name.empty() && (word == "--oneshot" || spells(word, {"-c,--command"})))
        fail("bad-arguments", "{} needs 'debug SOURCE', '-t SOURCE' or '-s ID'", word);
    std::vector<std::string_view> takers;
    for (const CliProgram& program : cliPrograms())
        if (!program.name.empty() && takesOption(program, word))
            takers.push_back(program.name);
    if (chosen.name == "-s" && std::ranges::count(takers, "-t") > 0)
        fail("bad-arguments",
             "{} is fixed when a session starts, so it goes with '-t SOURCE' and not with '-s ID'", word);
    // One letter also matches the start of a mistyped word, such as -size.
    if (!takers.empty() && (word.size() == 2 || word.starts_with("--")))
        fail("bad-arguments", "there is no option {} here; it goes with '{}'", word,
             fmt::join(takers, "', '"));
    fail("bad-arguments", "there is no option {}{}", word,
         suggestionFor(word.substr(0, word.find('=')), names));
}

// In "-s -c list", the parser takes -c for the id.
void refuseForgottenValue(const Call& call) {
    const std::optional<OptionValue> given = call.value(call.program().name);
    if (given && !given->form.empty() && (given->text.size() == 2 || given->text.starts_with("--")) &&
        takesOption(call.program(), given->text))
        fail("bad-arguments", "{} needs its {} before {}", call.program().name, given->form, given->text);
}

void checkCounts(const Call& call) {
    const CliOperands& wanted = call.program().operands;
    if (call.operands().size() < wanted.least)
        fail("bad-arguments", "{} is required", wanted.name);
    if (call.operands().size() > wanted.most)
        fail("bad-arguments", "'{}' was not expected", call.operands()[wanted.most]);
    for (const CliOption& option : call.program().options)
        if (option.required && !call.has(option.spellings().back()))
            fail("bad-arguments", "{} is required", option.spellings().back());
}

Call parseFor(const CliProgram& program, const std::vector<std::string>& words) {
    std::vector<OptionSyntax> syntax;
    for (const CliOption& option : program.allOptions())
        syntax.push_back({std::string(option.names), !option.form.empty()});
    const auto dashes = std::ranges::find(words, "--");
    SortedWords sorted = sortWords(syntax, {words.begin(), dashes});
    if (dashes != words.end())
        sorted.operands.insert(sorted.operands.end(), dashes + 1, words.end());

    Call call(program, std::move(sorted.values), std::move(sorted.operands));
    if (call.has("--help"))
        return call;
    if (program.name.empty() && !call.operands().empty()) {
        // In "-c list", the second word is no mistyped program.
        const auto operand = std::ranges::find(words, call.operands()[0]);
        if (operand == words.begin() || std::ranges::count(sorted.unknownOptions, operand[-1]) == 0)
            refuseUnknownProgram(call.operands()[0]);
    }
    if (program.isChosenByOption())
        refuseForgottenValue(call);
    if (!sorted.unknownOptions.empty())
        refuseUnknownOption(sorted.unknownOptions[0], program);
    checkCounts(call);
    return call;
}

} // namespace

Call parseCommandLine(std::vector<std::string> words) {
    const CliProgram& program = chooseProgram(words);
    // In "-s --help", the second word is no session's id.
    if (program.isChosenByOption() && words.size() == 2 && (words[1] == "--help" || words[1] == "-h"))
        words.erase(words.begin());
    try {
        return parseFor(program, words);
    } catch (const std::runtime_error& error) {
        throw wrongCallOf(program, error.what());
    }
}

WrongCall wrongCallOf(const CliProgram& program, std::string_view message) {
    return WrongCall({"bad-arguments", fmt::format("{}; see 'reticle {}{}--help'", message, program.name,
                                                   program.name.empty() ? "" : " ")});
}

} // namespace reticle
