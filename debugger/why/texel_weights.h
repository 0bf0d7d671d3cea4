// The texels that go into one filtered read. It follows interpreter/texture/sampling.cpp step by step, but
// keeps the weights where that keeps only the sum.
#pragma once

#include "debugger/variables/read_value.h"

namespace reticle {

struct WeightedTexel {
    std::optional<TexelPlace> place; // Absent for the border.
    float weight = 0;
};

// `operands` are those of a Sample or a Gather, in one lane. Each texel is listed once, and its weight may
// be 0. A gather's weights mean nothing.
std::vector<WeightedTexel> texelsOfRead(const Bindings& bindings, const Operation& operation,
                                        std::span<const StoredWord> operands);

} // namespace reticle
