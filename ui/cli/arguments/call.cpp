#include "ui/cli/arguments/call.h"

#include <algorithm>

namespace reticle {

Call::Call(const CliProgram& program, std::vector<std::vector<std::string>> given,
           std::vector<std::string> operands)
    : program_(&program), options_(program.allOptions()), given_(std::move(given)),
      operands_(std::move(operands)) {}

std::vector<OptionValue> Call::values(std::string_view option) const {
    std::vector<OptionValue> found;
    for (size_t index = 0; index < given_.size(); ++index) {
        if (given_[index].empty())
            continue;
        const std::vector<std::string> names = options_[index].spellings();
        if (std::ranges::count(names, option) > 0)
            for (const std::string& text : given_[index])
                found.push_back({names.back(), std::string(options_[index].form), text});
    }
    return found;
}

std::optional<OptionValue> Call::value(std::string_view option) const {
    const std::vector<OptionValue> all = values(option);
    return all.empty() ? std::nullopt : std::optional(all.back());
}

std::string Call::text(std::string_view option) const {
    return value(option).value_or(OptionValue()).text;
}

Backend Call::backend(Backend otherwise) const {
    const std::optional<OptionValue> given = value("--on");
    return given ? given->backend() : otherwise;
}

std::optional<double> Call::deadline() const {
    const std::optional<OptionValue> given = value("--deadline");
    return given ? std::optional(given->seconds()) : std::nullopt;
}

} // namespace reticle
