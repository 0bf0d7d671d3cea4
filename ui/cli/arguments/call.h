// What the command line asked of one program. An option goes by any of its names, such as "--output".
#pragma once

#include "ui/cli/arguments/declaration.h"
#include "ui/cli/arguments/option_values.h"

namespace reticle {

class Call {
public:
    // `given` has, for each of the program's options in turn, the values that it was given.
    Call(const CliProgram& program, std::vector<std::vector<std::string>> given,
         std::vector<std::string> operands);

    const CliProgram& program() const { return *program_; }
    // The sources; or the program to run, with its arguments.
    const std::vector<std::string>& operands() const { return operands_; }

    // An option that the program does not declare counts as not given.
    bool has(std::string_view option) const { return !values(option).empty(); }
    // Each occurrence, in order.
    std::vector<OptionValue> values(std::string_view option) const;
    // The last, which overrides the others.
    std::optional<OptionValue> value(std::string_view option) const;
    // Empty if it was not given.
    std::string text(std::string_view option) const;

    template <class Integer>
    Integer integer(std::string_view option, Integer otherwise,
                    Integer least = std::numeric_limits<Integer>::min()) const {
        const std::optional<OptionValue> given = value(option);
        return given ? given->integer(least) : otherwise;
    }

    // --on
    Backend backend(Backend otherwise) const;
    // --deadline, in seconds.
    std::optional<double> deadline() const;

private:
    const CliProgram* program_;
    std::vector<CliOption> options_;
    std::vector<std::vector<std::string>> given_;
    std::vector<std::string> operands_;
};

// An Error after which the exit status is 2.
struct WrongCall : Error {
    explicit WrongCall(const Error& error) : Error(error) {}
};

} // namespace reticle
