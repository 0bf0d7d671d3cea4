// The syntax tree of a GLSL or HLSL expression.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace reticle {

struct Syntax {
    enum class Kind {
        Number,
        Name,
        Member,
        Index,
        Call,
        ArrayConstructor,
        Length,
        Method, // Its first operand is the object.
        Cast,
        Unary,
        Binary,
        Conditional
    };
    Kind kind = Kind::Number;
    std::string text; // The number, the name or the operator.
    std::vector<Syntax> operands;
};

// The text of a macro, or null when the name is not one.
using MacroLookup = std::function<const std::string*(const std::string&)>;

// Fails with "syntax-error".
Syntax parseExpression(const std::string& text, const MacroLookup& macros = {});
// Such as `%12`, which only a program that steps by instruction has.
bool namesSpirvId(const Syntax& node);

} // namespace reticle
