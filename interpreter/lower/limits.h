// What keeps a small module from costing without bound. Past a limit, lowering fails with "too-large".
#pragma once

#include "interpreter/lower/lower.h"
#include "interpreter/module/module.h"

namespace reticle {

constexpr size_t deepestCalls = 200;

// Checks what can be seen without lowering anything: ids, the shapes of types, and the size after inlining.
void requireWithinLimits(const Module& module, uint32_t entryFunction);

// As `lower`, with another limit on the work, as Builder counts it.
std::shared_ptr<const Program> lowerWithin(std::span<const uint32_t> spirv, const LowerOptions& options,
                                           uint64_t mostWork);

} // namespace reticle
