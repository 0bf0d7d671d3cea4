// What one warp's operation costs a GPU, in units of a float multiply-add. bench/cost_model measures these,
// and docs/profiling.md gives the method and its limits.
#pragma once

#include "debugger/profile/profile.h"
#include "interpreter/program/program.h"

namespace reticle {

constexpr uint32_t warpLanes = 32;

// clang-format off
enum class CostClass : uint8_t {
    Free, Float, Choice, Integer, Conversion, FloatDivision, IntegerDivision, ConstantDivision, Wide,
    WideDivision, Derivative, Root, Exponential, Sine, Power, Trigonometric, InverseTrigonometric, Arctangent,
    Sample, Fetch, ImageStore,
    LocalArray, SharedAccess, NearSector, CachedSector, MemoryLine,
    SharedAtomic, BufferAtomic, ContendedAtomic, Branch, Barrier, Shuffle, Scan,
};
// clang-format on

// In hundredths of a unit, so that sums do not depend on their order.
using Cost = uint64_t;
constexpr double costsPerUnit = 100;
Cost costOf(CostClass kind);
Activity activityOf(CostClass kind);

// For an access to memory or an image, the class of its least cost. MemoryTraffic charges the rest.
CostClass classOf(const Operation& operation, Compiled compiled);

} // namespace reticle
