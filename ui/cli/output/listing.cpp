#include "ui/cli/output/listing.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle {

std::vector<std::string_view> linesOf(const SourceFile& file) {
    std::vector<std::string_view> lines;
    for (std::string_view rest = file.text; !rest.empty();) {
        lines.push_back(rest.substr(0, rest.find('\n')));
        rest.remove_prefix(std::min(lines.back().size() + 1, rest.size()));
    }
    return lines;
}

StyledText listedLine(int number, std::string_view source, std::string_view marks) {
    constexpr size_t longest = 240;
    size_t kept = std::min(source.size(), longest);
    while (kept < source.size() && (source[kept] & 0xc0) == 0x80)
        ++kept;
    StyledText text(marks, Style::Bad);
    text.add(fmt::format("{:>4}  ", number), Style::Faint).add(source.substr(0, kept));
    return text.line(kept < source.size() ? " ..." : "", Style::Faint);
}

StyledText listedLine(const std::vector<SourceFile>& files, const std::string& name, int number) {
    const auto file = std::ranges::find(files, name, &SourceFile::name);
    if (file == files.end())
        return {};
    const std::vector<std::string_view> lines = linesOf(*file);
    if (number < 1 || static_cast<size_t>(number) > lines.size())
        return {};
    return listedLine(number, lines[number - 1]);
}

} // namespace reticle
