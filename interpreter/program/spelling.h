// Types as the language of a shader's source spells them.
#pragma once

#include "interpreter/program/symbols.h"

namespace reticle {

// Slang spells them as HLSL does, and any other language gets GLSL's words.
enum class Spelling : uint8_t { Glsl, Hlsl };

// A program from HLSL has this among its macros.
constexpr const char* hlslMacro = "__hlsl__";
Spelling spellingOf(const Symbols& symbols);

std::string toString(const Type& type, Spelling spelling);
// A message in which toString(Type) has named vectors and matrices.
std::string respelled(const std::string& message, Spelling spelling);

} // namespace reticle
