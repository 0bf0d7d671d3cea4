// Text from files and from other programs, made fit to show. What a terminal would act on comes out as \xNN
// for each byte: control characters other than tabs, line separators, marks that change the direction of
// writing, and bytes that are not UTF-8. Doing it twice changes nothing more.
#pragma once

#include <string>
#include <string_view>

namespace reticle {

// On one line.
std::string printable(std::string_view text);
// The same, but newlines stay.
std::string printableLines(std::string_view text);

} // namespace reticle
