#include "debugger/stepping/code_map.h"

#include "base/error.h"
#include "interpreter/module/debug_info.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <set>

namespace reticle {
namespace {

std::optional<int> lineNumberIn(std::string_view text) {
    int line = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), line);
    if (error == std::errc::invalid_argument || end != text.data() + text.size())
        return std::nullopt;
    return error == std::errc() ? line : INT32_MAX;
}

std::string normalPath(const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
}

} // namespace

CodeMap::CodeMap(const Frame& frame) {
    for (const Shader& shader : frame.shaders) {
        const DebugInfo info = readDebugInfo(Module(shader.spirv.as<uint32_t>()));
        for (const SourceFile& source : shader.sources)
            files_.push_back({.name = source.name, .path = source.path});
        for (const CodeLine& code : info.lines) {
            const std::string& file = info.files[code.place.file];
            if (!statements_.contains(file))
                files_.push_back({.name = file});
            int& last = statements_[file][code.place.line];
            last = std::max(last, code.lastLine);
            if (code.opensFunction)
                functions_.try_emplace(code.function, CodePlace{file, code.place.line, code.function});
        }
    }
}

std::string CodeMap::fileNamed(const std::string& name) const {
    std::set<std::string> all;
    std::set<std::string> matches;
    for (const SourceFile& file : files_) {
        if (file.name == name)
            return name;
        const std::string path = normalPath(file.path.empty() ? file.name : file.path);
        all.insert(file.name);
        if (!name.empty() && (path.ends_with("/" + name) || path == normalPath(name)))
            matches.insert(file.name);
    }
    if (matches.size() > 1)
        fail("no-such-file", "'{}' could be {}", name, fmt::join(matches, " or "));
    if (matches.empty())
        fail("no-such-file", "no source file '{}'; there is {}", name, fmt::join(all, ", "));
    return *matches.begin();
}

std::optional<int> CodeMap::nearestLine(const std::string& file, int line) const {
    const auto found = statements_.find(file);
    if (found == statements_.end())
        return std::nullopt;
    const auto next = found->second.lower_bound(line);
    if (next != found->second.end() && next->first == line)
        return line;
    if (next != found->second.begin() && std::prev(next)->second >= line)
        return std::prev(next)->first;
    return next == found->second.end() ? std::nullopt : std::optional(next->first);
}

CodePlace CodeMap::resolve(const std::string& place, const std::string& currentFile) const {
    const size_t colon = place.rfind(':');
    const std::optional<int> line =
        lineNumberIn(colon == std::string::npos ? place : place.substr(colon + 1));
    if (!line) {
        if (const auto function = functions_.find(place); function != functions_.end())
            return function->second;
        std::vector<std::string> names;
        for (const auto& [name, first] : functions_)
            names.push_back(name);
        fail("unknown-name", "no function '{}' that can stop; give a line, FILE:LINE, or one of {}", place,
             fmt::join(names, ", "));
    }
    const std::string file = colon == std::string::npos ? currentFile : fileNamed(place.substr(0, colon));
    const std::optional<int> nearest = *line < 1 ? std::nullopt : nearestLine(file, *line);
    if (!nearest)
        fail("no-such-line", "{} has no code at line {}{}", file, *line, *line < 1 ? "" : " or after it");
    CodePlace found{file, *nearest};
    if (*nearest > *line)
        found.note = fmt::format("line {} has no code, so it moved to line {}", *line, *nearest);
    if (*nearest < *line)
        found.note = fmt::format("line {} is part of the statement that starts at line {}", *line, *nearest);
    return found;
}

} // namespace reticle
