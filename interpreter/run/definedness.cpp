#include "interpreter/run/definedness.h"

#include <algorithm>

namespace reticle {

SharedState initialSharedState(const Program& program) {
    SharedState state(program.interface.sharedBytes, 1);
    for (const auto& [offset, size] : program.zeroedShared)
        std::fill_n(state.begin() + offset, size, 0);
    return state;
}

Definedness::Definedness(const Program& program) : slots_(program.slotCount) {
    for (const ConstantSlot& constant : program.constants)
        slots_[constant.slot] = {.undefined =
                                     constant.state == ConstantSlot::State::Undefined ? ~LaneMask{0} : 0,
                                 .unset = constant.state == ConstantSlot::State::Unset ? ~LaneMask{0} : 0};
}

LaneMask Definedness::undefinedOperands(const Op& op, const Program& program) const {
    LaneMask undefined = 0;
    for (const Slot slot : program.operands(op))
        undefined |= slots_[slot].undefined;
    return undefined;
}

// Compilers evaluate both sides of `known && unknown` when that is cheap, and a false side settles it.
SlotState Definedness::afterLogical(const Op& op, const Lanes& lanes) const {
    LaneMask undefined = undefinedOperands(op, *lanes.program);
    if (op.result == Op::listed)
        return {undefined};
    const uint32_t settling = op.operation.opcode == Opcode::And ? 0U : ~0U;
    forEachLane(undefined & lanes.active, [&](uint32_t lane) {
        for (const Slot slot : {op.in[0], op.in[1]})
            if ((slots_[slot].undefined & laneBit(lane)) == 0 && lanes.row(slot)[lane] == settling)
                undefined &= ~laneBit(lane);
    });
    return {undefined};
}

// An element that is out of bounds has no value either.
SlotState Definedness::afterIndexedLoad(const Op& op, const Lanes& lanes, const Definedness& source) const {
    SlotState state;
    forEachLane(lanes.active, [&](uint32_t lane) {
        const uint32_t offset = lanes.operand(op, 0)[lane];
        if (offset == outOfBounds)
            state.undefined |= laneBit(lane);
        else if (op.operation.opcode != Opcode::LoadTable)
            merge(state, source[op.operation.immediate + offset / 4], laneBit(lane));
    });
    state.undefined |= slots_[op.in[0]].undefined;
    return state;
}

void Definedness::storeIndexed(const Op& op, const Lanes& lanes) {
    const SlotState value = slots_[lanes.program->operands(op)[1]];
    forEachLane(lanes.active, [&](uint32_t lane) {
        if (const uint32_t offset = lanes.operand(op, 0)[lane]; offset != outOfBounds)
            merge(slots_[op.operation.immediate + offset / 4], value, laneBit(lane));
    });
}

// Gives the lanes that read undefined bytes.
LaneMask Definedness::accessShared(const Op& op, const Lanes& lanes, SharedState& shared) const {
    const Operation& operation = op.operation;
    const bool isAtomic = operation.opcode == Opcode::Atomic;
    const bool overwrites =
        operation.opcode == Opcode::StoreMemory ||
        (isAtomic && std::bit_cast<AtomicAction>(operation.immediate).kind == AtomicAction::Kind::Exchange);
    const LaneMask undefinedValues = undefinedOperands(op, *lanes.program);
    LaneMask undefined = 0;
    forEachLane(lanes.active, [&](uint32_t lane) {
        const uint64_t offset = uint64_t{lanes.operand(op, 1)[lane]} + (isAtomic ? 0 : operation.immediate);
        const bool inBounds = offset + operation.bytes <= shared.size();
        if (!inBounds || shared[offset] != 0)
            undefined |= laneBit(lane);
        if (inBounds && overwrites)
            std::fill_n(&shared[offset], operation.bytes, undefinedValues >> lane & 1);
    });
    return undefined;
}

void Definedness::observeOther(const Op& op, const Lanes& lanes, SharedState& shared,
                               const Definedness* host) {
    SlotState state{undefinedOperands(op, *lanes.program)};
    switch (op.operation.opcode) {
    case Opcode::And:
    case Opcode::Or: state = afterLogical(op, lanes); break;
    case Opcode::Select:
        state = slots_[op.in[2]];
        merge(state, slots_[op.in[1]], lanesWhere(lanes.row(op.in[0]), lanes.width));
        state.undefined |= slots_[op.in[0]].undefined;
        break;
    case Opcode::LoadCell: state = slots_[op.in[0]]; break;
    case Opcode::LoadIndexed:
    case Opcode::LoadTable: state = afterIndexedLoad(op, lanes, *this); break;
    case Opcode::LoadHost: state = afterIndexedLoad(op, lanes, *host); break;
    case Opcode::StoreIndexed: storeIndexed(op, lanes); break;
    case Opcode::LoadMemory:
    case Opcode::StoreMemory:
    case Opcode::Atomic:
        if (op.operation.space == Space::Shared)
            state.undefined |= accessShared(op, lanes, shared);
        break;
    default: break;
    }
    for (const Slot slot : lanes.program->results(op))
        slots_[slot] = state;
}

} // namespace reticle
