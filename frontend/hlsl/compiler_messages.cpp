#include "frontend/hlsl/compiler_messages.h"

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>

namespace reticle {
namespace {

// glslang follows an error with several that only say that it stopped.
bool isOnlyNoise(const std::string& line) {
    return std::ranges::any_of(
        std::array{"compilation errors.", "compilation terminated", "HLSL parsing failed", "deprecated"},
        [&](const char* words) { return line.find(words) != std::string::npos; });
}

} // namespace

std::vector<Diagnostic> diagnosticsInLog(const std::string& log, const std::string& mainFile) {
    // "ERROR: a.hlsl:3: 'x' : unknown variable"
    static const std::regex glslang(R"((ERROR|WARNING): (.+?):(\d{1,9}): (?:'' : *)?(.*?) *)");
    // "a.hlsl:3:5: error: text" from DXC, and "a.slang(3): error 30015: text" from Slang.
    static const std::regex placed(
        R"((\S.*?)[:(](\d{1,9})(?:[:,] ?\d+)?\)?: (?:fatal )?(error|warning)(?: \d+)?: (.*))");
    // Newer Slang has the place on the next line: "error[E30015]: text", then " --> a.slang:3:5".
    static const std::regex unplaced(R"((?:fatal )?(error|warning|ERROR|WARNING)(?:\[\w+\])?: (.*))");
    static const std::regex arrow(R"( *--> (.+?):(\d{1,9}):\d+)");
    static const std::regex carets(R"( *\| *\^[-^~]* (.+))");
    constexpr size_t longestLine = 1000; // The matcher recurses for each character.

    const auto isError = [](const std::ssub_match& word) { return (*word.first | 0x20) == 'e'; };
    std::vector<Diagnostic> found;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        line.resize(std::min(line.size(), longestLine));
        std::smatch part;
        const bool followsError = !found.empty() && found.back().isError;
        if (isOnlyNoise(line) || (followsError && line.find("' : Expected") != std::string::npos))
            continue;
        if (std::regex_match(line, part, glslang)) {
            found.push_back({part[2], std::stoi(part[3]), part[4], isError(part[1])});
        } else if (std::regex_match(line, part, unplaced)) {
            found.push_back({mainFile, 0, part[2], isError(part[1])});
        } else if (std::regex_match(line, part, placed)) {
            found.push_back({part[1], std::stoi(part[2]), part[4], isError(part[3])});
        } else if (!found.empty() && found.back().line == 0 && std::regex_match(line, part, arrow)) {
            found.back().file = part[1];
            found.back().line = std::stoi(part[2]);
        } else if (!found.empty() && std::regex_match(line, part, carets) &&
                   part[1].str().starts_with(found.back().message)) {
            found.back().message = part[1];
        }
    }
    return found;
}

} // namespace reticle
