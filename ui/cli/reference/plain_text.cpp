#include "ui/cli/output/prose.h"
#include "ui/cli/reference/manual.h"

#include <algorithm>

namespace reticle {
namespace {

std::string plainTerms(const std::vector<ManualTerm>& terms, const std::string& indent) {
    std::string text;
    for (const ManualTerm& term : terms)
        text += indented(term.term, indent) + wrapped(term.meaning, indent + "    ");
    return text;
}

std::string plainEntry(const ManualEntry& entry) {
    const std::string indent(8, ' ');
    std::string text = indented(entry.usage, "    ") + wrapped(entry.summary + ". " + entry.details, indent);
    text += plainTerms(entry.options, indent);
    if (!entry.result.empty())
        text += wrapped("JSON: " + entry.result, indent);
    return text + indented(entry.example, indent + "Example: ") + "\n";
}

} // namespace

std::string plainTextOf(const Manual& manual) {
    std::string text;
    for (const ManualSection& section : manual) {
        text += section.isSubsection ? "  " + section.title + "\n" : inCapitals(section.title) + "\n";
        for (const std::string& part : {wrapped(section.prose, "    "), plainTerms(section.terms, "    ")})
            text += part.empty() ? "" : part + "\n";
        for (const ManualEntry& entry : section.entries)
            text += plainEntry(entry);
    }
    return text;
}

} // namespace reticle
