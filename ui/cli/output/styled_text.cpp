#include "ui/cli/output/styled_text.h"

#include "base/escaping/printable.h"

#include <fmt/format.h>

namespace reticle {
namespace {

const char* escapeOf(Style style) {
    switch (style) {
    case Style::Faint: return "\x1b[2m";
    case Style::Strong: return "\x1b[1m";
    case Style::Name: return "\x1b[36m";
    case Style::Place: return "\x1b[32m";
    case Style::Good: return "\x1b[1;32m";
    case Style::Warning: return "\x1b[33m";
    case Style::Bad: return "\x1b[1;31m";
    default: return "\x1b[0m";
    }
}

} // namespace

StyledText& StyledText::add(std::string_view text, Style style) {
    if (!text.empty())
        spans_.push_back({printable(text), style});
    return *this;
}

StyledText& StyledText::add(const StyledText& other) {
    spans_.insert(spans_.end(), other.spans_.begin(), other.spans_.end());
    return *this;
}

StyledText& StyledText::line(std::string_view text, Style style) {
    add(text, style).spans_.push_back({"\n"});
    return *this;
}

std::string StyledText::render(bool coloured) const {
    std::string output;
    for (const Span& span : spans_) {
        const bool styled = coloured && span.style != Style::Plain;
        if (styled)
            output += escapeOf(span.style);
        output += span.text;
        if (styled)
            output += escapeOf(Style::Plain);
    }
    return output;
}

std::string counted(unsigned long long count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace reticle
