#include "debugger/writers/statement_clock.h"

#include <algorithm>
#include <utility>

namespace reticle {

StatementClock::StatementClock(const Symbols& symbols) : symbols_(&symbols), atDepth_(1) {
    for (const InlinedCall& call : symbols.calls) {
        depthOfCall_.push_back(call.caller ? depthOfCall_[call.caller.index] + 1 : 0);
        atDepth_.resize(std::max<size_t>(atDepth_.size(), depthOfCall_.back() + 1));
    }
    std::map<std::pair<uint32_t, int>, uint32_t> lines;
    for (const StopSite& stop : symbols.stops)
        lineOfStop_.push_back(
            lines.try_emplace({stop.place.file, stop.place.line}, lines.size()).first->second);
    hits_.resize(lines.size());
    isLineUsed_.resize(lines.size());
}

void StatementClock::restart() {
    for (size_t line = 0; line < hits_.size(); ++line)
        if (std::exchange(isLineUsed_[line], 0) != 0)
            hits_[line] = {};
    std::ranges::fill(atDepth_, ByLane{});
    steps_ = {};
}

void StatementClock::arrive(uint32_t site, LaneMask lanes) {
    const StopSite& stop = symbols_->stops[site];
    if (stop.returnedFrom || stop.isWithinStatement)
        return;
    ByLane& visits = atDepth_[depthOfCall_[stop.call.index]];
    std::array<uint64_t, maxLanes>& hits = hits_[lineOfStop_[site]];
    isLineUsed_[lineOfStop_[site]] = 1;
    forEachLane(lanes, [&](uint32_t lane) { visits[lane] = {steps_[lane]++, ++hits[lane], {site}}; });
}

StatementVisit StatementClock::statementOf(Handle<InlinedCall> call, uint32_t lane) const {
    if (call)
        if (const StatementVisit& own = atDepth_[depthOfCall_[call.index]][lane];
            own.site && symbols_->stops[own.site.index].call == call)
            return own;
    StatementVisit latest;
    for (const ByLane& visits : atDepth_)
        if (visits[lane].site && visits[lane].step >= latest.step)
            latest = visits[lane];
    return latest;
}

} // namespace reticle
