// GLSL's built-in functions that need nothing but their arguments, by their GLSL names.
#pragma once

#include "interpreter/semantics/rvalue.h"

namespace reticle {

using Arguments = std::span<const Rvalue>;

struct BuiltInFunction {
    // How a caller converts the arguments first, as GLSL's overloads would.
    enum class Takes : uint8_t { Floats, AlikeNumbers, Integers, AsGiven };

    std::string_view name;
    uint32_t arity = 1;
    Takes takes = Takes::Floats;
    Rvalue (*call)(Arguments) = nullptr;
};

// A name has one entry for each number of arguments that it takes.
const std::vector<BuiltInFunction>& builtInFunctions();
Rvalue callBuiltIn(std::string_view name, Arguments arguments);

// The families, each in its own file.
std::vector<BuiltInFunction> mathFunctions();
std::vector<BuiltInFunction> bitFunctions();

} // namespace reticle
