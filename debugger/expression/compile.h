// Compiles an expression for one scope of a shader, into a Program that runs beside the shader's batch.
#pragma once

#include "debugger/variables/scope.h"

namespace reticle {

enum class ResultForm {
    ValueOrPlace, // A variable, or a part of one, is left where it is.
    Value,
    TracedValue, // Each of its operations runs under the observer: none is hoisted.
    Condition,
};

struct ExpressionResult {
    Location location; // Among the expression's own registers, unless there is an address.
    // When the result is a place in the shader: the slots with the rest of its descriptor and offset.
    std::optional<Slot> address;
    std::vector<const Symbol*> symbols; // The variables that it names.
};

// Fills `program`, whose new types go in `types`. Fails with "syntax-error", "unknown-name", "type-error",
// "out-of-bounds" or "unsupported".
ExpressionResult compileExpression(const std::string& text, const Program& shader, const Scope& scope,
                                   ResultForm form, std::deque<Type>& types, Program& program);

} // namespace reticle
