#include "ui/cli/output/prose.h"
#include "ui/cli/reference/manual.h"

#include <algorithm>

namespace reticle {
namespace {

// One line, in which only code is marked up. In a table a bar needs escaping even there.
std::string escapedForMarkdown(std::string_view prose, bool isInTable) {
    std::string escaped;
    bool isCode = false;
    for (const char character : prose) {
        isCode = isCode != (character == '`');
        if ((character == '|' && isInTable) ||
            (!isCode && std::string_view("*<\\").find(character) != std::string_view::npos))
            escaped += '\\';
        if (character != '\n' || !escaped.ends_with(' '))
            escaped += character == '\n' ? ' ' : character;
    }
    escaped.erase(escaped.find_last_not_of(' ') + 1);
    return escaped;
}

std::string markdownProse(std::string_view prose) {
    std::string text;
    for (const std::string_view paragraph : piecesOf(prose, "\n\n")) {
        if (paragraph[0] != ' ') {
            text += escapedForMarkdown(paragraph, false) + "\n\n";
            continue;
        }
        text += "```\n";
        for (const std::string_view line : piecesOf(paragraph, "\n"))
            text.append(line.substr(paragraph.find_first_not_of(' '))).append("\n");
        text += "```\n\n";
    }
    return text;
}

using MarkdownRow = std::vector<std::string>;

std::string markdownTable(const MarkdownRow& headings, std::vector<MarkdownRow> rows) {
    if (rows.empty())
        return {};
    rows.insert(rows.begin(), {headings, MarkdownRow(headings.size(), "---")});
    std::string text;
    for (const MarkdownRow& row : rows) {
        for (const std::string& cell : row)
            text += "| " + escapedForMarkdown(cell, true) + " ";
        text += "|\n";
    }
    return text + "\n";
}

std::string asCode(std::string_view text) {
    return "`" + std::string(text) + "`";
}

// The first word, but of a program its name.
std::string nameInUsage(const std::string& usage) {
    const std::vector<std::string_view> words = piecesOf(usage, " ");
    return std::string(words[0] == "reticle" && words.size() > 1 && words[1][0] != '[' ? words[1] : words[0]);
}

std::string markdownEntries(const std::vector<ManualEntry>& entries) {
    std::vector<MarkdownRow> meanings;
    std::vector<MarkdownRow> options;
    std::vector<MarkdownRow> results;
    for (const ManualEntry& entry : entries) {
        const std::string name = asCode(nameInUsage(entry.usage));
        meanings.push_back({asCode(entry.usage), entry.summary + ". " + entry.details});
        for (const ManualTerm& option : entry.options)
            options.push_back({name, asCode(option.term), option.meaning});
        if (!results.empty() && results.back()[1] == asCode(entry.result))
            results.back()[0] += ", " + name;
        else if (!entry.result.empty())
            results.push_back({name, asCode(entry.result)});
    }
    return markdownTable({"Name", "Meaning"}, meanings) +
           markdownTable({"Program", "Option", "Meaning"}, options) +
           markdownTable({"Name", "JSON"}, results);
}

} // namespace

std::string markdownOf(const Manual& manual) {
    std::string text =
        "<!-- Written by scripts/reference from the declarations in ui/cli. Edit those instead. -->\n\n"
        "# Command line\n\n"
        "`scripts/run ARGS` builds `build/reticle` and runs it with ARGS. `reticle manual` and "
        "`man -l build/reticle.1` have all of this page, with examples and worked investigations.\n\n";
    for (const ManualSection& section : manual) {
        if (section.isTutorial)
            continue;
        std::vector<MarkdownRow> terms;
        terms.reserve(section.terms.size());
        for (const ManualTerm& term : section.terms)
            terms.push_back({asCode(term.term), term.meaning});
        text +=
            (section.isSubsection ? "### " : "## ") + section.title + "\n\n" + markdownProse(section.prose);
        text += markdownTable({"Name", "Meaning"}, terms) + markdownEntries(section.entries);
    }
    text.pop_back();
    return text;
}

} // namespace reticle
