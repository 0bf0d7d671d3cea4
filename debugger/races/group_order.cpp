#include "debugger/races/group_order.h"

#include <algorithm>

namespace reticle {
namespace {

enum class Releasers : uint8_t { Invocation, Subgroup, Group };

uint64_t releaseKey(uint32_t run, size_t reach, Releasers releasers, uint32_t number) {
    return uint64_t{run} << 32 | reach << 28 | static_cast<uint32_t>(releasers) << 24 | number;
}

size_t reachWithinGroup(const AccessEvent& event) {
    return static_cast<size_t>(event.op->operation.space == Space::Shared ? FenceReach::Shared
                                                                          : FenceReach::GroupResources);
}

constexpr auto deviceReach = static_cast<size_t>(FenceReach::DeviceResources);

} // namespace

GroupOrder::GroupOrder(const Program& program, HandOffs& handOffs, bool strict)
    : handOffs_(handOffs), strict_(strict), usesSubgroups_(program.interface.usesSubgroups),
      subgroupShift_(std::countr_zero(program.interface.subgroupSize)) {}

void GroupOrder::restart(uint32_t run, size_t batches) {
    run_ = run;
    now_ = lastBarrier_ = 0;
    hasEventNow_ = true;
    acquiredByAny_ = acquiredByAll_ = 0;
    lastFence_ = fenceBeforeBarrier_ = {};
    invocations_.clear();
    invocationCount_ = batches * maxLanes;
}

uint32_t GroupOrder::timeOfEvent() {
    hasEventNow_ = true;
    return now_;
}

void GroupOrder::tick() {
    if (std::exchange(hasEventNow_, false))
        ++now_;
}

uint32_t GroupOrder::acquirer(uint32_t invocation) const {
    return usesSubgroups_ ? subgroupOf(invocation) << subgroupShift_ : invocation;
}

void GroupOrder::fence(FenceAction action, size_t batch, LaneMask lanes, bool endsInBarrier) {
    tick();
    const std::array reaches{action.ordersShared, action.ordersResources, action.reachesDevice};
    for (size_t reach = 0; reach < fenceReachCount; ++reach)
        if (reaches[reach])
            lastFence_[reach] = now_;
    if (endsInBarrier)
        return;
    invocations_.resize(invocationCount_);
    forEachLane(lanes, [&](uint32_t lane) {
        Invocation& invocation = invocations_[invocationAt(batch, lane)];
        for (size_t reach = 0; reach < fenceReachCount; ++reach)
            if (reaches[reach])
                invocation.fenced[reach] = now_;
        if (action.joinsSubgroup)
            invocation.joinedSubgroup = now_;
    });
}

bool GroupOrder::passBarrier() {
    tick();
    lastBarrier_ = now_;
    fenceBeforeBarrier_ = lastFence_;
    acquiredByAll_ = acquiredByAny_;
    return !strict_ || lastFence_[static_cast<size_t>(FenceReach::Shared)] == now_;
}

void GroupOrder::acquire(uint32_t invocation, uintptr_t address) {
    const auto found = handOffs_.stampAt.find(address);
    if (found == handOffs_.stampAt.end())
        return;
    invocations_.resize(invocationCount_);
    uint64_t& acquired = invocations_[acquirer(invocation)].acquired;
    acquired = std::max(acquired, found->second);
    acquiredByAny_ = std::max(acquiredByAny_, acquired);
}

void GroupOrder::release(uint32_t invocation, uintptr_t address) {
    const Invocation self = invocations_.empty() ? Invocation{} : invocations_[invocation];
    const uint64_t stamp = handOffs_.lastStamp + 1;
    for (size_t reach = 0; reach < fenceReachCount; ++reach) {
        // Within the group, what lies before a barrier needs no hand-off.
        const uint32_t known = reach == deviceReach ? 0 : lastBarrier_;
        const auto publish = [&](Releasers releasers, uint32_t number, uint32_t before) {
            if (before <= known)
                return;
            handOffs_.lastStamp = stamp;
            auto& list = handOffs_.releases[releaseKey(run_, reach, releasers, number)];
            if (list.empty() || list.back().before < before)
                list.push_back({before, stamp});
        };
        const uint32_t fenced = self.fenced[reach];
        const uint32_t ofGroup = fenced >= lastBarrier_ ? lastBarrier_ : fenceBeforeBarrier_[reach];
        publish(Releasers::Group, 0, ofGroup);
        publish(Releasers::Subgroup, subgroupOf(invocation),
                std::min(self.joinedSubgroup, lastFence_[reach]));
        if (fenced > ofGroup)
            publish(Releasers::Invocation, invocation, fenced);
    }
    if (handOffs_.lastStamp == stamp)
        handOffs_.stampAt[address] = stamp;
}

bool GroupOrder::isInOrder(const AccessEvent& event, uint32_t lane, uint32_t invocation) const {
    if (event.run != run_)
        return false;
    const uint32_t other = invocationAt(event.batch, lane);
    const bool needsFence = strict_ && isWriting(event.kind);
    if (other == invocation ||
        event.time < (needsFence ? fenceBeforeBarrier_[reachWithinGroup(event)] : lastBarrier_))
        return true;
    return !invocations_.empty() && subgroupOf(other) == subgroupOf(invocation) &&
           event.time < std::min(invocations_[other].joinedSubgroup, invocations_[invocation].joinedSubgroup);
}

bool GroupOrder::wasHandedOver(const AccessEvent& event, uint32_t lane, uint32_t invocation) const {
    const uint64_t acquired =
        std::max(acquiredByAll_, invocations_.empty() ? 0 : invocations_[acquirer(invocation)].acquired);
    if (acquired == 0)
        return false;
    const size_t reach = event.run == run_ ? reachWithinGroup(event) : deviceReach;
    const auto covers = [&](Releasers releasers, uint32_t number) {
        const auto list = handOffs_.releases.find(releaseKey(event.run, reach, releasers, number));
        if (list == handOffs_.releases.end())
            return false;
        const auto first = std::ranges::upper_bound(list->second, event.time, {}, &HandOffs::Release::before);
        return first != list->second.end() && first->stamp <= acquired;
    };
    const uint32_t other = invocationAt(event.batch, lane);
    return covers(Releasers::Invocation, other) || covers(Releasers::Group, 0) ||
           covers(Releasers::Subgroup, subgroupOf(other));
}

} // namespace reticle
