// What instructions depend on besides their operands: float controls, the clock, and hints.
#include "interpreter/lower/instructions/rules.h"

namespace reticle {
namespace {

// The other controls ask for what the interpreter always does: IEEE 754 arithmetic, as it is written.
void readFloatControl(Builder& builder, const SpirvInstruction& mode) {
    if (mode[1] == spv::ExecutionModeDenormFlushToZero)
        builder.floatControls(mode[2]).flushesSubnormals = true;
    else if (mode[1] == spv::ExecutionModeRoundingModeRTZ)
        builder.floatControls(mode[2]).rounding = Rounding::TowardZero;
}

// It counts its own readings, so that time goes forward and a run can be repeated.
Rvalue readClock(const Operands& in) {
    const Place& clock = in.lowering.clock.value();
    const Rvalue before = load(clock);
    Rvalue now = before + numberLike(before, 1);
    store(clock, now);
    return now;
}

} // namespace

void prepareInstructions(Lowering& lowering) {
    const Module& module = lowering.module;
    for (const SpirvInstruction& in : module.instructions()) {
        if (in.opcode == spv::OpExecutionMode && in[0] == lowering.entry.function) {
            readFloatControl(lowering.builder, in);
        } else if (in.opcode == spv::OpVariable && in[0] == spv::StorageClassWorkgroup) {
            lowering.sharedHasLayout |=
                module.decoration(module.definition(in.type)[1], spv::DecorationBlock).has_value();
        } else if (in.opcode == spv::OpReadClockKHR && !lowering.clock) {
            const Type& ticks = numericType(Type::Kind::Unsigned, 64);
            lowering.clock = newVariable(lowering.builder, ticks, Variable::Role::Named);
            store(*lowering.clock, fromBits(lowering.builder, ticks, 0));
        }
    }
}

Rules environmentRules() {
    const Rule nothing = [](const Operands&) { return Rvalue{}; };
    return {
        {spv::OpReadClockKHR, readClock},
        {spv::OpExpectKHR, [](const Operands& in) { return in[0]; }},
        {spv::OpAssumeTrueKHR, nothing},
        // The rasterizer never runs two fragments of one pixel side by side when the shader has these.
        {spv::OpBeginInvocationInterlockEXT, nothing},
        {spv::OpEndInvocationInterlockEXT, nothing},
    };
}

} // namespace reticle
