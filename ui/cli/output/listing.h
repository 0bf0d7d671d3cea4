// Lines of the user's source, with their numbers.
#pragma once

#include "frame/shader.h"
#include "ui/cli/output/styled_text.h"

namespace reticle {

// Line 1 is at index 0. The views point into the file's text.
std::vector<std::string_view> linesOf(const SourceFile& file);

// The marks go left of the number. A line too long to read, as in a minified shader, is cut.
StyledText listedLine(int number, std::string_view source, std::string_view marks = {});
// Empty when the files hold no such line.
StyledText listedLine(const std::vector<SourceFile>& files, const std::string& name, int number);

} // namespace reticle
