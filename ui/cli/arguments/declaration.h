// A program of the command line, as plain data. Parsing, --help, the manual page, the completions and the
// JSON Schema all come from this. To add one, declare it in its own file and list it in catalog/.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reticle {

class Call;
class Console;

enum class ExitStatus {
    Success = 0,
    Failure = 1,   // A command failed, an expectation was false, or something was found.
    WrongCall = 2, // Or a source that cannot be opened.
};

struct CliOption {
    std::string_view names; // "-o,--output"
    // What its value looks like; empty for a flag. Shells complete FILE, DIR, SOURCE, COMMAND, ID and
    // choices such as "gpu|emulator".
    std::string_view form;
    std::string_view help; // One line, with the default in brackets.
    bool required = false;

    std::vector<std::string> spellings() const;
};

struct OptionGroup {
    std::string_view title;
    std::vector<CliOption> options;
};

// The words that belong to no option.
struct CliOperands {
    std::string_view name;
    size_t least = 0;
    size_t most = 0;
};

inline constexpr CliOperands oneSource{"SOURCE", 1, 1};
// All that follows "--", untouched.
inline constexpr CliOperands programToRun{"PROGRAM", 0, SIZE_MAX};

struct CliProgram {
    enum class Bounds {
        WholeRun,    // At --deadline its work is cancelled, as by Ctrl-C; soon after, the process ends.
        EachCommand, // It reads --deadline itself.
        Nothing,     // It has no --deadline.
    };

    // A word; or an option such as "-s", which is the first of `options`; or empty, for the window.
    std::string_view name;
    std::string_view usage;   // What follows the name: "SOURCE -o FILE".
    std::string_view summary; // One line, with no full stop.
    std::string_view details; // Paragraphs, an empty line between them. Code goes in `backquotes`.
    std::string_view example; // Whole calls, one a line.
    CliOperands operands;
    std::vector<CliOption> options;
    std::vector<const OptionGroup*> groups; // Those that it shares. Every program also takes --json.
    Bounds bounds = Bounds::WholeRun;
    std::string_view result; // The shape of each line of its JSON, as schema/shape.h explains.
    // An Error that leaves it is shown. The exit status is then 2 for a WrongCall or "bad-arguments", else 1.
    ExitStatus (*handler)(const Call&, const Console&) = nullptr;

    bool isChosenByOption() const { return name.starts_with('-'); }
    // Its own, with --json and --deadline, and then those that it shares.
    std::vector<OptionGroup> allGroups() const;
    std::vector<CliOption> allOptions() const;
    // "reticle render SOURCE -o FILE"
    std::string synopsis() const;
};

// In the order of --help. The first is the window.
const std::vector<CliProgram>& cliPrograms();

// Those that every program takes, but as `bounds` says.
inline constexpr CliOption jsonOption{"--json", "", "Print JSON, and nothing else, on standard output"};
inline constexpr CliOption deadlineOption{
    "--deadline", "SECONDS", "Fail after this long; where there are commands, each has this long"};
inline constexpr CliOption helpOption{"-h,--help", "", "Explain the program and its options"};

} // namespace reticle
