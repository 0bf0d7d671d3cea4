#include "debugger/compare/difference_totals.h"

#include <algorithm>

namespace reticle {
namespace {

bool rangeHolds(DifferenceTotals::Range outer, DifferenceTotals::Range inner) {
    return outer.first <= inner.first && inner.second <= outer.second;
}

} // namespace

bool DifferenceTotals::has(ResourceId resource, Range range) const {
    const auto found = resources_.find(resource);
    return found != resources_.end() && std::ranges::any_of(found->second.compared, [&](const auto& known) {
               return rangeHolds(known.first, range);
           });
}

void DifferenceTotals::addCompared(ResourceId resource, Range range, uint64_t count) {
    if (has(resource, range))
        return;
    std::map<Range, uint64_t>& compared = resources_[resource].compared;
    std::erase_if(compared, [&](const auto& known) { return rangeHolds(range, known.first); });
    compared[range] = count;
}

void DifferenceTotals::addDifferent(ResourceId resource, std::span<const uint64_t> offsets) {
    std::vector<bool>& differs = resources_[resource].differs;
    if (!offsets.empty())
        differs.resize(std::max<size_t>(differs.size(), *std::ranges::max_element(offsets) + 1));
    for (const uint64_t offset : offsets) {
        different_ += differs[offset] ? 0 : 1;
        differs[offset] = true;
    }
}

void DifferenceTotals::offerWorst(const Difference& difference, double error) {
    if (error <= worstError_)
        return;
    worst_ = difference;
    worstError_ = error;
}

DifferenceCount DifferenceTotals::result() const {
    DifferenceCount total{0, different_, worst_};
    for (const auto& [id, resource] : resources_)
        for (const auto& [range, count] : resource.compared)
            total.compared += count;
    return total;
}

} // namespace reticle
