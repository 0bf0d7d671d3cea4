#include "ui/cli/output/prose.h"

#include <algorithm>

namespace reticle {
namespace {

std::string wrappedParagraph(std::string paragraph, std::string_view indent) {
    constexpr size_t width = 100;
    std::ranges::replace(paragraph, '\n', ' ');
    std::ranges::replace(paragraph, '`', '\'');
    std::string lines;
    std::string line;
    for (const std::string_view word : piecesOf(paragraph, " ")) {
        if (!line.empty() && indent.size() + line.size() + 1 + word.size() > width) {
            lines.append(line).append("\n");
            line.clear();
        }
        line.append(line.empty() ? "" : " ").append(word);
    }
    return indented(lines + line, indent);
}

} // namespace

std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> pieces;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        if (end > start)
            pieces.push_back(text.substr(start, end - start));
        start = end + separator.size();
    }
    return pieces;
}

std::string wrapped(std::string_view prose, std::string_view indent) {
    std::string text;
    for (const std::string_view paragraph : piecesOf(prose, "\n\n")) {
        text += text.empty() ? "" : "\n";
        text += paragraph[0] == ' ' ? indented(paragraph, indent)
                                    : wrappedParagraph(std::string(paragraph), indent);
    }
    return text;
}

std::string indented(std::string_view lines, std::string_view indent) {
    std::string text;
    for (const std::string_view line : piecesOf(lines, "\n"))
        text.append(indent).append(line).append("\n");
    return text;
}

std::string inCapitals(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::toupper(letter); });
    return text;
}

StyledText textOfTerm(std::string_view term, std::string_view meaning, size_t column) {
    StyledText text("  ");
    text.add(term, Style::Name);
    if (term.size() + 4 <= column)
        text.add(std::string(column - term.size() - 2, ' '));
    else
        text.line().add(std::string(column, ' '));
    return text.add(meaning);
}

} // namespace reticle
