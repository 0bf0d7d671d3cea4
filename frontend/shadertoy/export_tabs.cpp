#include "frontend/shadertoy/export_tabs.h"

#include "base/ascii.h"
#include "base/text.h"
#include "frontend/shadertoy/export.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace reticle::shadertoy {
namespace {

// The strings, with their quotes, that are the values of members called "code". The JSON is well formed.
std::vector<std::string_view> codeLiteralsIn(std::string_view json) {
    std::vector<std::string_view> literals;
    std::string_view previous;
    for (size_t begin = json.find('"'), end = 0; begin != std::string_view::npos;
         begin = json.find('"', end)) {
        const std::string_view gap = json.substr(end, begin - end);
        for (end = begin + 1; json[end] != '"';)
            end += json[end] == '\\' ? 2 : 1;
        const std::string_view literal = json.substr(begin, ++end - begin);
        if (previous.size() == 6 && lowerCase(previous) == "\"code\"" &&
            gap.find_first_not_of(": \t\r\n") == std::string_view::npos)
            literals.push_back(literal);
        previous = literal;
    }
    return literals;
}

} // namespace

std::vector<SourceFile> readTabs(const SourceFile& file, const std::string& wanted) {
    const Export shader = readExport(file, wanted);
    std::vector<SourceFile> tabs;
    if (shader.common)
        tabs.push_back(*shader.common);
    for (const Pass& pass : shader.passes)
        tabs.push_back(pass.code);
    return tabs;
}

std::string replaceTab(const SourceFile& file, const std::string& wanted, const SourceFile& tab) {
    readExport(file, wanted);
    // With its number in place of each piece of code, the reader tells which one is this tab's.
    const std::vector<std::string_view> literals = codeLiteralsIn(file.text);
    SourceFile numbered = file;
    for (size_t i = literals.size(); i-- > 0;)
        numbered.text.replace(literals[i].data() - file.text.data(), literals[i].size(),
                              fmt::format("\"{}\"", i));
    const std::vector<SourceFile> tabs = readTabs(numbered, wanted);
    const auto found = std::ranges::find(tabs, tab.name, &SourceFile::name);
    for (size_t i = 0; found != tabs.end() && i < literals.size(); i++) {
        if (found->text != std::to_string(i))
            continue;
        const auto old = nlohmann::json::parse(literals[i]).get<std::string>();
        const Bytes code =
            encodeText(tab.text, {.lineEnd = decodeText(std::as_bytes(std::span(old))).style.lineEnd});
        const nlohmann::json literal = std::string(reinterpret_cast<const char*>(code.data()), code.size());
        return std::string(file.text).replace(literals[i].data() - file.text.data(), literals[i].size(),
                                              literal.dump());
    }
    failAt("bad-input", file.name, 0, fmt::format("the export has no tab called {}", tab.name));
}

} // namespace reticle::shadertoy
