// Which words of a batch's registers are bad, and where each was born.
#pragma once

#include "debugger/checks/births.h"

#include <algorithm>

namespace reticle {

class BatchMarks {
public:
    explicit BatchMarks(uint32_t slots) : masks_(slots) {}

    bool any() const { return markedSlots_ != 0; }
    LaneMask marked(Slot slot) const { return masks_[slot].marked; }
    LaneMask strong(Slot slot) const { return masks_[slot].marked & ~masks_[slot].weak; }
    BirthId at(Slot slot, uint32_t lane) const {
        return (marked(slot) & laneBit(lane)) != 0 ? births_[size_t{slot} * maxLanes + lane] : noBirth;
    }

    void set(Slot slot, uint32_t lane, BirthId birth, bool isWeak) {
        const LaneMask bit = laneBit(lane);
        assign(slot, bit, {birth != noBirth ? bit : 0, isWeak ? bit : 0});
        if (birth == noBirth)
            return;
        if (births_.empty())
            births_.resize(masks_.size() * maxLanes);
        births_[size_t{slot} * maxLanes + lane] = birth;
    }

    void copy(Slot to, Slot from, LaneMask lanes) {
        assign(to, lanes, masks_[from]);
        forEachLane(lanes & marked(from), [&](uint32_t lane) {
            births_[size_t{to} * maxLanes + lane] = births_[size_t{from} * maxLanes + lane];
        });
    }

    void clear(Slot slot) { assign(slot, ~LaneMask{0}, {}); }
    void clear() {
        if (std::exchange(markedSlots_, 0) != 0)
            std::ranges::fill(masks_, SlotMarks{});
    }

    void forEachBirth(const std::function<void(BirthId&)>& visit) {
        for (size_t slot = 0; slot < masks_.size(); ++slot)
            forEachLane(marked(slot), [&](uint32_t lane) { visit(births_[slot * maxLanes + lane]); });
    }

private:
    struct SlotMarks {
        LaneMask marked = 0;
        LaneMask weak = 0;
    };

    void assign(Slot slot, LaneMask lanes, SlotMarks from) {
        SlotMarks& to = masks_[slot];
        markedSlots_ -= to.marked != 0 ? 1 : 0;
        to = {(to.marked & ~lanes) | (from.marked & lanes), (to.weak & ~lanes) | (from.weak & lanes)};
        markedSlots_ += to.marked != 0 ? 1 : 0;
    }

    std::vector<SlotMarks> masks_;
    std::vector<BirthId> births_; // By slot and lane. Empty until one is needed.
    size_t markedSlots_ = 0;
};

// The active lanes that pass a test, which should be cheap, and safe in any lane. It is quick when none do.
template <class Test>
LaneMask lanesThat(const Lanes& lanes, const Test& test) {
    const uint32_t* const active = lanes.row(activeSlot);
    std::array<uint32_t, vectorLanes> passed{};
    for (size_t first = 0; first < lanes.width; first += vectorLanes)
        for (size_t lane = 0; lane < vectorLanes; ++lane)
            passed[lane] |= active[first + lane] & (0U - static_cast<uint32_t>(test(first + lane)));
    LaneMask found = 0;
    if (passed != std::array<uint32_t, vectorLanes>{})
        forEachLane(lanes.active, [&](uint32_t lane) { found |= test(lane) ? laneBit(lane) : 0; });
    return found;
}

} // namespace reticle
