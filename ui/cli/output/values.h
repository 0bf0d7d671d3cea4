// A shader's values as JSON and as text.
#pragma once

#include "debugger/value.h"
#include "ui/cli/json/json.h"
#include "ui/cli/output/styled_text.h"

namespace reticle {

// The numbers alone: a scalar, nested arrays or an object.
Json jsonOfContents(const Value& value);
// With `name`, `type` and `value`, and where they apply `state`, `truncated`, `total` and `rest`.
Json jsonOfValue(const Value& value);
Json jsonOfValues(const std::vector<Value>& values);

// "vec2 uv = (0.5, 1)", with no newline.
StyledText textOfValue(const Value& value);
// One a line.
StyledText textOfValues(const std::vector<Value>& values, std::string_view indent = {});
// Says how to get the rest of a result that was cut.
std::string cutRemark(uint64_t shown, uint64_t total);

} // namespace reticle
