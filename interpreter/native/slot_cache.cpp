#if defined(__x86_64__)
#include "interpreter/native/slot_cache.h"

#include <algorithm>

namespace reticle {

int SlotCache::indexOf(Slot slot) const {
    return std::ranges::find(entries_, std::optional(slot), &Entry::slot) - entries_.begin();
}

std::optional<Xbyak::Ymm> SlotCache::find(Slot slot) {
    const int index = indexOf(slot);
    if (index == size)
        return std::nullopt;
    entries_[index].isInUse = true;
    return Xbyak::Ymm(index);
}

Xbyak::Ymm SlotCache::load(Slot slot) {
    if (const std::optional<Xbyak::Ymm> found = find(slot))
        return *found;
    const Xbyak::Ymm chosen = vacant();
    code_.vmovups(chosen, code_.row(slot));
    entries_[chosen.getIdx()].slot = slot;
    return chosen;
}

// An empty register, else the one whose value is needed last.
Xbyak::Ymm SlotCache::vacant() {
    const auto fitness = [](const Entry& entry) {
        return entry.isInUse ? 0 : entry.slot ? uint64_t{entry.nextRead} + 1 : UINT64_MAX;
    };
    const auto chosen = std::ranges::max_element(entries_, {}, fitness);
    if (chosen->slot)
        writeBack(*chosen->slot);
    *chosen = {.isInUse = true};
    return Xbyak::Ymm(static_cast<int>(chosen - entries_.begin()));
}

bool SlotCache::holdsTruth(Slot slot) const {
    return slot == activeSlot || (indexOf(slot) != size && entries_[indexOf(slot)].isTruth);
}

void SlotCache::writeBack(Slot slot) {
    const int index = indexOf(slot);
    if (index != size && !std::exchange(entries_[index].isInMemory, true))
        code_.vmovups(code_.row(slot), Xbyak::Ymm(index));
}

void SlotCache::endOperation(const PlannedOp& planned, const Xbyak::Ymm& result, bool isTruth) {
    const Op& op = planned.op;
    for (Entry& entry : entries_) {
        entry.isInUse = false;
        for (size_t operand = 0; operand < Op::inlineOperands; ++operand)
            if (entry.slot == op.in[operand])
                entry.nextRead = planned.operandsNextRead[operand];
        if (entry.slot == op.result)
            entry = {};
    }
    entries_[result.getIdx()] = {op.result, planned.firstRead, false, isTruth};
    if (op.operation.opcode == Opcode::StoreCell || planned.lastRead >= end_)
        writeBack(op.result);
    for (Entry& entry : entries_)
        if (entry.nextRead >= end_)
            entry = {};
}

} // namespace reticle
#endif
