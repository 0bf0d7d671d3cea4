// A user's GLSL or HLSL expression, compiled for one scope into a small Program. It runs on the interpreter's
// own kernels, so it gives the bits that the shader would, and a condition costs little at each stop.
#pragma once

#include "debugger/variables/scope.h"

namespace reticle {

class Expression {
public:
    enum class Use { AsValue, AsCondition };

    // Fails with "syntax-error", "unknown-name", "type-error", "out-of-bounds" or "unsupported".
    Expression(std::string text, const Timeline& timeline, const Scope& scope, Use use = Use::AsValue);
    Expression(const Expression&) = delete;
    Expression& operator=(const Expression&) = delete;

    // Fails with "out-of-bounds" when it names an element that does not exist.
    Value evaluate(Timeline& timeline, size_t limit);
    // Of a condition. Absent when it depends on something that has no value.
    std::optional<bool> holds(Timeline& timeline);

    // The declarations of the variables that it names.
    const std::vector<uint32_t>& declarations() const { return declarations_; }

private:
    LaneView run(Timeline& timeline);

    std::string text_;
    std::deque<Type> types_;
    Program program_;
    Location result_;
    // When the result is a place in the shader: the slots with the rest of its descriptor and offset.
    std::optional<Slot> address_;
    std::vector<uint32_t> declarations_;
    bool followsValues_ = false;
    std::optional<Batch> batch_;
    std::optional<Definedness> definedness_;
};

} // namespace reticle
