// Numbers as spreadsheets and people write them: with either decimal mark, and separators between thousands.
#pragma once

#include "frontend/data/scalar.h"

namespace reticle {

enum class DecimalMark : char { Point = '.', Comma = ',' };

// The other mark, a space or an apostrophe may stand between thousands. Truth values are 0 and 1.
std::optional<Number> parseWrittenNumber(std::string_view text, DecimalMark mark);
// With either mark.
bool isWrittenNumber(std::string_view text);

// What a type takes, such as "an integer from 0 to 255", if storing the value would do more than round it.
std::optional<std::string> misfitOf(Number value, const Scalar& type);

} // namespace reticle
