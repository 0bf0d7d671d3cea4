// The instructions of SPIR-V assembly, each with its place in the text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reticle::spirv {

struct Statement {
    int line = 0;
    std::string_view result; // With its per cent sign, or empty.
    std::string_view opcode;
    std::vector<std::string_view> operands;
};

std::vector<Statement> splitStatements(std::string_view text, int firstLine);

// The same assembly, with no debug info but names.
std::string withoutSource(const std::vector<Statement>& statements);

// The same assembly, whose only debug info is an OpLine for each instruction that runs, and a name for each
// function, variable and named result.
std::string withOwnLines(const std::vector<Statement>& statements, std::string_view fileName);

} // namespace reticle::spirv
