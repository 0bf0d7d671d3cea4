// A part of an array, as in keys[10:20]: from the first index up to, and without, the second. Either may be
// left out or be an expression, and the second stops at the array's end.
#pragma once

#include "debugger/value.h"

#include <functional>
#include <optional>

namespace reticle {

struct SliceText {
    std::string array;
    std::string first;
    std::string end;
};

// None unless the expression ends in a slice.
std::optional<SliceText> sliceIn(std::string_view expression);

using EvaluatePlain = std::function<Value(const std::string& expression, size_t limit)>;
// Any expression, with or without a slice. The elements keep their own indexes as names.
Value evaluateWithSlice(const std::string& expression, size_t limit, const EvaluatePlain& evaluate);

} // namespace reticle
