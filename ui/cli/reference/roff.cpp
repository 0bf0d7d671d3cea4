#include "ui/cli/output/prose.h"
#include "ui/cli/reference/manual.h"

#include <fmt/core.h>

namespace reticle {
namespace {

// One line. Quotes, dashes and carets stay the ASCII ones, so that they can be pasted into a shell.
std::string escapedForRoff(std::string_view text) {
    std::string escaped = text.starts_with('.') ? "\\&" : "";
    for (const char character : text) {
        switch (character) {
        case '\\': escaped += "\\e"; break;
        case '-': escaped += "\\-"; break;
        case '\'': escaped += "\\(aq"; break;
        case '"': escaped += "\\(dq"; break;
        case '`': escaped += "\\(ga"; break;
        case '^': escaped += "\\(ha"; break;
        case '~': escaped += "\\(ti"; break;
        case '\n': escaped += ' '; break;
        default: escaped += character;
        }
    }
    return escaped;
}

std::string roffSentence(std::string_view prose) {
    std::string line;
    for (bool isCode = false; !prose.empty(); isCode = !isCode) {
        const std::string_view part = prose.substr(0, prose.find('`'));
        line += isCode ? "\\fB" + escapedForRoff(part) + "\\fR" : escapedForRoff(part);
        prose.remove_prefix(std::min(part.size() + 1, prose.size()));
    }
    return line + "\n";
}

std::string roffVerbatim(std::string_view lines) {
    std::string text = ".EX\n";
    for (const std::string_view line : piecesOf(lines, "\n"))
        text += escapedForRoff(line) + "\n";
    return text + ".EE\n";
}

// `between` is the request that starts a paragraph at this depth.
std::string roffProse(std::string_view prose, const char* between) {
    std::string text;
    for (const std::string_view paragraph : piecesOf(prose, "\n\n")) {
        text += text.empty() ? "" : between;
        text += paragraph[0] == ' ' ? roffVerbatim(paragraph) : roffSentence(paragraph);
    }
    return text;
}

std::string roffTerm(std::string_view term, std::string_view meaning) {
    return ".TP\n\\fB" + escapedForRoff(term) + "\\fR\n" + roffProse(meaning, ".IP\n");
}

std::string roffEntry(const ManualEntry& entry) {
    std::string text = roffTerm(entry.usage, entry.summary + ". " + entry.details);
    if (!entry.options.empty()) {
        text += ".RS\n";
        for (const ManualTerm& option : entry.options)
            text += roffTerm(option.term, option.meaning);
        text += ".RE\n";
    }
    if (!entry.result.empty())
        text += ".IP\nJSON: " + escapedForRoff(entry.result) + "\n";
    return entry.example.empty() ? text : text + ".IP\n" + roffVerbatim(indented(entry.example, "  "));
}

} // namespace

std::string roffOf(const Manual& manual) {
    std::string text =
        ".nr HY 0\n.TH RETICLE 1 \"\" \"Reticle " RETICLE_VERSION "\" \"User Commands\"\n.nh\n.ad l\n";
    for (const ManualSection& section : manual) {
        text += section.isSubsection ? ".SS " + escapedForRoff(section.title)
                                     : ".SH " + escapedForRoff(inCapitals(section.title));
        text += "\n" + roffProse(section.prose, ".PP\n");
        for (const ManualTerm& term : section.terms)
            text += roffTerm(term.term, term.meaning);
        for (const ManualEntry& entry : section.entries)
            text += roffEntry(entry);
    }
    return text;
}

} // namespace reticle
