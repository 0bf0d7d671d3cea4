#include "ui/cli/output/styled_text.h"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace reticle {
namespace {

// The bytes of the first character, or 0 if it is a control character or not UTF-8.
size_t printableLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80)
        return (lead >= ' ' && lead != 0x7f) || lead == '\n' || lead == '\t' ? 1 : 0;
    const size_t length = std::countl_one(lead);
    if (length < 2 || length > 4 || length > text.size())
        return 0;
    char32_t code = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (byte & 0x3f);
    }
    // Smaller codes are overlong forms, or the C1 controls.
    constexpr std::array<char32_t, 5> least{0, 0, 0xa0, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void appendPrintable(std::string& output, std::string_view text) {
    while (!text.empty()) {
        const size_t length = printableLength(text);
        if (length == 0)
            output += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        else
            output += text.substr(0, length);
        text.remove_prefix(std::max<size_t>(length, 1));
    }
}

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
        spans_.push_back({std::string(text), style});
    return *this;
}

StyledText& StyledText::add(const StyledText& other) {
    spans_.insert(spans_.end(), other.spans_.begin(), other.spans_.end());
    return *this;
}

std::string StyledText::render(bool coloured) const {
    std::string output;
    for (const Span& span : spans_) {
        const bool styled = coloured && span.style != Style::Plain;
        if (styled)
            output += escapeOf(span.style);
        appendPrintable(output, span.text);
        if (styled)
            output += escapeOf(Style::Plain);
    }
    return output;
}

std::string counted(unsigned long long count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace reticle
