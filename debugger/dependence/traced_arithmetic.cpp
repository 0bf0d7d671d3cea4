// How values, and the NaNs and infinities among them, pass through arithmetic.
#include "debugger/dependence/value_tracer.h"

namespace reticle {

NodeId ValueTracer::constantBirth(const TracedStep& step, FloatClass kind) {
    const uint32_t event = addEvent(TracedEvent::Kind::Constant, step);
    graph_.addWord(event, {static_cast<uint32_t>(kind)});
    return graph_.add({.event = event});
}

// A NaN comes from an operand's NaN, and an infinity from an operand's infinity. Any other is born here.
NodeId ValueTracer::birthIn(const TracedStep& step) {
    const Operation& operation = step.op.operation;
    std::array<uint32_t, 6> operands{};
    std::array<uint32_t, 2> results{};
    for (size_t index = 0; index < step.operands.size(); ++index)
        operands.at(index) = step.operands[index] == activeSlot ? 0 : step.bits(index);
    computeScalar(operation, operands.data(), results.data());
    const FloatClass made = nonFiniteIn(results[step.results.size() - 1], floatBitsOfResult(operation));
    if (made == FloatClass::Finite)
        return noNode;

    const uint32_t floatBits = floatBitsOfOperands(operation);
    const size_t words = floatBits == 64 ? 2 : 1;
    const size_t floatWords = operation.opcode == Opcode::Ldexp ? words : step.operands.size();
    NodeId infinity = noNode;
    for (size_t index = words - 1; index < floatWords; index += words) {
        const FloatClass given = nonFiniteIn(operands[index], floatBits);
        const NodeId birth = step.operand(index).birth;
        if (given == made)
            return birth != noNode ? birth : constantBirth(step, made);
        infinity = given == FloatClass::Infinite ? birth : infinity;
    }
    const uint32_t event = addEvent(TracedEvent::Kind::Birth, step);
    addOperands(event, step);
    unfinished_.push_back(event);
    return graph_.add({.first = infinity, .event = event, .channel = static_cast<uint16_t>(made)});
}

void ValueTracer::compute(const TracedStep& step) {
    const Operation& operation = step.op.operation;
    if (operation.opcode == Opcode::Or && step.operands[0] == step.operands[1]) {
        step.result() = step.operand(0);
        return;
    }
    if (operation.opcode == Opcode::Select) {
        const Provenance chosen = step.operand(step.bits(0) != 0 ? 1 : 2);
        step.result() = {graph_.join(chosen.node, step.operand(0).node), chosen.birth};
        return;
    }
    // This is how a variable that is declared in a loop loses its value.
    if (operation.opcode == Opcode::Xor && step.operand(1).node == noNode &&
        step.batch.definedness[step.operands[1]].undefined == ~LaneMask{0}) {
        step.result() = {};
        return;
    }
    Provenance result{joinOperands(step, 0, step.operands.size())};
    if (isArithmetic(operation.opcode) && floatBitsOfResult(operation) != 0) {
        result.birth = birthIn(step);
    } else if (floatBitsOfOperands(operation) == 0) {
        // Signs are changed, and halves are packed, with integer operations.
        for (size_t index = step.operands.size(); index-- > 0;)
            if (step.operand(index).birth != noNode && mayHoldNonFinite(step.bits(index)))
                result.birth = step.operand(index).birth;
    }
    for (size_t index = 0; index < step.results.size(); ++index)
        step.result(index) = result;
}

} // namespace reticle
