#include "debugger/checks/fault_log.h"

#include <algorithm>

namespace reticle {
namespace {

auto orderOfPlace(const FaultPlace& place) {
    const LaneIdentity& who = place.invocation;
    return std::tuple(who.stage, who.id[2], who.id[1], who.id[0], who.primitive, who.sample, place.step,
                      place.origin);
}

bool comesBefore(const Fault& a, const Fault& b) {
    const auto order = [](const Fault& fault) {
        return std::pair(orderOfPlace(fault.place), orderOfPlace(fault.other.value_or(fault.place)));
    };
    return order(a) < order(b);
}

uint64_t hashOfIdentity(const LaneIdentity& who) {
    uint64_t hash = who.primitive;
    for (const uint32_t word :
         {static_cast<uint32_t>(who.stage), who.id[0], who.id[1], who.id[2], who.sample})
        hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15U, 29);
    return hash;
}

template <class Item>
void keepDistinct(std::vector<Item>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

// A loop may report the same few invocations without end.
void settleIfGrown(FaultTally& tally) {
    constexpr size_t slack = 4096;
    if (tally.invocations.size() > 4 * tally.distinct + slack)
        tally.settle();
}

} // namespace

void FaultTally::absorb(FaultTally other) {
    if (invocations.empty() || comesBefore(other.example, example)) {
        example = other.example;
        message = std::move(other.message);
    }
    invocations.insert(invocations.end(), other.invocations.begin(), other.invocations.end());
    pixels.insert(pixels.end(), other.pixels.begin(), other.pixels.end());
    settleIfGrown(*this);
}

void FaultTally::settle() {
    keepDistinct(invocations);
    if (pixels.size() > 2 * invocations.size())
        keepDistinct(pixels);
    distinct = std::max(invocations.size(), pixels.size());
}

void FaultLog::report(const Fault& fault, const Describe& describe, const LaneIdentity& affected) {
    FaultTally& tally = tallies_[{fault.kind, fault.place.program, fault.place.origin}];
    if (tally.invocations.empty() || comesBefore(fault, tally.example)) {
        tally.example = fault;
        tally.message = describe();
    }
    tally.invocations.push_back(hashOfIdentity(fault.place.invocation));
    if (marksPixels_ && affected.stage == VK_SHADER_STAGE_FRAGMENT_BIT)
        tally.pixels.push_back({affected.id[0], affected.id[1]});
    settleIfGrown(tally);
}

void FaultLog::absorb(FaultLog& other) {
    for (auto& [key, tally] : other.take())
        tallies_[key].absorb(std::move(tally));
}

} // namespace reticle
