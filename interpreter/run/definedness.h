// An observer's record of which words hold a value. What is computed from an undefined word is undefined.
// The zero that some dialects give to a variable that was never set is a proper number: only its copies
// are marked.
#pragma once

#include "interpreter/ops/kernels.h"

namespace reticle {

struct SlotState {
    LaneMask undefined = 0;
    LaneMask unset = 0;
};

// For each byte of shared memory, whether it is undefined.
using SharedState = std::vector<uint8_t>;
SharedState initialSharedState(const Program& program);

class Definedness {
public:
    explicit Definedness(const Program& program);

    SlotState operator[](Slot slot) const { return slots_[slot]; }

    // Call it just before the operation runs. `host` belongs to the batch that an expression looks at.
    void observe(const Op& op, const Lanes& lanes, SharedState& shared, const Definedness* host = nullptr) {
        const Opcode opcode = op.operation.opcode;
        if (isArithmetic(opcode) && opcode != Opcode::Select && op.result != Op::listed && !isLogical(opcode))
            slots_[op.result] = {slots_[op.in[0]].undefined | slots_[op.in[1]].undefined |
                                 slots_[op.in[2]].undefined};
        else if (opcode == Opcode::StoreCell)
            merge(slots_[op.result], slots_[op.in[1]], lanes.active);
        else if (opcode < Opcode::Stop)
            observeOther(op, lanes, shared, host);
    }

private:
    static bool isLogical(Opcode opcode) { return opcode == Opcode::And || opcode == Opcode::Or; }
    static void merge(SlotState& into, SlotState from, LaneMask lanes) {
        into = {(into.undefined & ~lanes) | (from.undefined & lanes),
                (into.unset & ~lanes) | (from.unset & lanes)};
    }

    void observeOther(const Op& op, const Lanes& lanes, SharedState& shared, const Definedness* host);
    LaneMask undefinedOperands(const Op& op, const Program& program) const;
    SlotState afterLogical(const Op& op, const Lanes& lanes) const;
    SlotState afterIndexedLoad(const Op& op, const Lanes& lanes, const Definedness& source) const;
    void storeIndexed(const Op& op, const Lanes& lanes);
    LaneMask accessShared(const Op& op, const Lanes& lanes, SharedState& shared) const;

    std::vector<SlotState> slots_;
};

} // namespace reticle
