// Conversion between UTF-8 and the code points that the editor works in.
#pragma once

#include <string>
#include <string_view>

namespace reticle::window {

// A byte that is not part of a valid sequence becomes U+FFFD.
std::u32string toCodePoints(std::string_view utf8);
std::string toUtf8(std::u32string_view text);

} // namespace reticle::window
