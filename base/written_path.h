// Paths written inside files, which may come from a system with backslashes and no letter case.
#pragma once

#include <string>
#include <string_view>

namespace reticle {

// The file that `written` means, from `folder` (which may be empty) unless it is absolute. An exact match
// wins, and two that differ only in case fail with "ambiguous-path". If nothing matches, the result is the
// joined path with forward slashes, for the caller's error to name.
std::string findWrittenPath(const std::string& folder, std::string_view written);

} // namespace reticle
