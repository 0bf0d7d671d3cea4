// Names and labels in a CSV file. Numbers do not come through here, so a negative one stays a number.
#pragma once

#include <string>
#include <string_view>

namespace reticle {

// In quotes and on one line. An apostrophe goes before what a spreadsheet could take for a formula.
std::string csvCell(std::string_view text);

} // namespace reticle
