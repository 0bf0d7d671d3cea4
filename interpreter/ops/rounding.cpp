// Rounding towards zero runs the ordinary kernel with the CPU in that mode. The kernel is called through a
// pointer, so the compiler cannot move its arithmetic across the change.
#include "interpreter/ops/table.h"

#include <cfenv>

namespace reticle {
namespace {

template <class Action>
void whileRoundingTowardZero(const Action& action) {
    const int before = std::fegetround();
    std::fesetround(FE_TOWARDZERO);
    action();
    std::fesetround(before);
}

bool roundsTowardZero(const Operation& operation) {
    return isArithmetic(operation.opcode) &&
           static_cast<Rounding>(operation.immediate) == Rounding::TowardZero;
}

void runTowardZero(const Op& op, Lanes& lanes) {
    const Kernel kernel = kernelFor(op.operation).kernel;
    whileRoundingTowardZero([&] { kernel(op, lanes); });
}

} // namespace

Kernel batchKernelFor(const Operation& operation) {
    const Kernel ordinary = kernelFor(operation).kernel;
    return roundsTowardZero(operation) ? runTowardZero : ordinary;
}

void computeScalar(const Operation& operation, const uint32_t* operands, uint32_t* results) {
    const ScalarKernel scalar = kernelFor(operation).scalar;
    if (roundsTowardZero(operation))
        whileRoundingTowardZero([&] { scalar(operands, results); });
    else
        scalar(operands, results);
}

} // namespace reticle
