// Sorts the words of a call into options and operands. CLI11 is slow to compile, so it stays behind this
// header, which depends on nothing that changes often.
#pragma once

#include <string>
#include <vector>

namespace reticle {

struct OptionSyntax {
    std::string names; // "-o,--output"
    bool takesValue = false;
};

struct SortedWords {
    std::vector<std::vector<std::string>> values; // For each option. A flag has one each time it is given.
    std::vector<std::string> operands;
    std::vector<std::string> unknownOptions;
};

// Throws std::runtime_error, as for an option that lacks its value.
SortedWords sortWords(const std::vector<OptionSyntax>& options, const std::vector<std::string>& words);

} // namespace reticle
