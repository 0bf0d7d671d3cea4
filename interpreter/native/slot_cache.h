// Keeps the current vector of some slots in the CPU's registers, during one straight run of operations. A
// value that is read only within the run reaches memory only when registers run out.
#pragma once

#include "interpreter/native/assembler.h"

namespace reticle {

class SlotCache {
public:
    // The others are free for an operation's own use.
    static constexpr int size = 13;

    // `end` is the first read that is beyond the run.
    SlotCache(NativeAssembler& code, uint32_t end) : code_(code), end_(end) {}

    // These registers stay as they are until the next `endOperation`.
    Xbyak::Ymm load(Slot slot);
    std::optional<Xbyak::Ymm> find(Slot slot);
    Xbyak::Ymm vacant();

    // Whether the slot is known to have all bits or none set in each lane.
    bool holdsTruth(Slot slot) const;
    void writeBack(Slot slot);
    // The operation's result is in `result`, which came from `vacant`.
    void endOperation(const PlannedOp& planned, const Xbyak::Ymm& result, bool isTruth);

private:
    struct Entry {
        std::optional<Slot> slot;
        uint32_t nextRead = 0;
        bool isInMemory = true;
        bool isTruth = false;
        bool isInUse = false;
    };

    int indexOf(Slot slot) const;

    NativeAssembler& code_;
    uint32_t end_;
    std::array<Entry, size> entries_;
};

} // namespace reticle
