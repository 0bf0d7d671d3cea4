// White space as shaders have it after a web page, a chat or a word processor.
#pragma once

#include <string>
#include <string_view>

namespace reticle::glsl {

// Makes each kind of space a plain one, and drops the end-of-file marks of DOS and of C. Lines stay.
std::string withPlainSpaces(std::string_view text);

} // namespace reticle::glsl
