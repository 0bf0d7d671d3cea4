// Writes the machine code of a straight run of operations, for one vector of lanes. Each operation gives the
// bits of its definition in ops/.
#pragma once

#include "interpreter/native/slot_cache.h"

namespace reticle {

class VectorWriter {
public:
    VectorWriter(NativeAssembler& code, uint32_t endOp) : code_(code), cache_(code, 2 * endOp) {}

    void write(uint32_t index);
    // Adds the lanes in which the slot is true to NativeAssembler::taken.
    void collectCondition(Slot condition);
    // Clears the zero flag if a guarded operation was suspect in an active lane.
    void testSuspects();

private:
    // A register or a row. It lasts until the next operation.
    const Xbyak::Operand& any(size_t operand);
    Xbyak::Ymm loaded(size_t operand) { return cache_.load(op_->in[operand]); }
    std::optional<uint32_t> known(size_t operand) const { return code_.plan.slots[op_->in[operand]].bits; }

    void writeFloat();
    void writeFloatExtreme();
    void writeInteger();
    void writeShift();
    void writeConversion();
    void writeSelect();
    void writeIndexedLoad();
    void findCommonOffset();
    void writeGuard();
    void suspect(const Xbyak::Ymm& lanes);

    NativeAssembler& code_;
    SlotCache cache_;
    const Op* op_ = nullptr;
    Xbyak::Ymm result_;
    std::deque<Xbyak::Ymm> heldRegisters_;
    std::deque<Xbyak::Address> heldRows_;
    // The slot whose word esi has if all active lanes agree on it. Otherwise esi is `outOfBounds`.
    std::optional<Slot> commonOffset_;
    bool hasSuspects_ = false;

    const Xbyak::Ymm suspects_{SlotCache::size};
    const Xbyak::Ymm first_{SlotCache::size + 1};
    const Xbyak::Ymm second_{SlotCache::size + 2};
};

} // namespace reticle
