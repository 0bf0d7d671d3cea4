// GLSL's rules for literals, operators, constructors and calls, with its implicit conversions. What does not
// fit fails with "type-error".
#pragma once

#include "interpreter/semantics/functions.h"

namespace reticle {

Rvalue numberLiteral(Builder& builder, const std::string& text);
// Only as GLSL converts without being asked: from int to uint, to float, to double.
Rvalue convertImplicitly(const Rvalue& value, const Type& type);
void unifyKinds(std::span<Rvalue> values);
Rvalue requireBool(const Rvalue& value);

Rvalue unaryOperator(const std::string& symbol, const Rvalue& operand);
Rvalue binaryOperator(const std::string& symbol, const Rvalue& left, const Rvalue& right);

// Null unless it names a scalar, a vector or a matrix.
const Type* numericTypeNamed(const std::string& name);
Rvalue construct(const Type& type, Arguments arguments);

// Absent when there is no built-in function of that name.
std::optional<Rvalue> callFunction(const std::string& name, std::vector<Rvalue> arguments);

} // namespace reticle
