// Sums the counts of many comparisons, taking each pixel or element once.
#pragma once

#include "debugger/compare/compared_results.h"

namespace reticle {

class DifferenceTotals {
public:
    using Range = std::pair<uint64_t, uint64_t>; // Of bytes.

    // Whether those bytes have been counted as compared.
    bool has(ResourceId resource, Range range) const;
    void addCompared(ResourceId resource, Range range, uint64_t count);
    void addDifferent(ResourceId resource, std::span<const uint64_t> offsets);
    void offerWorst(const Difference& difference, double error);

    DifferenceCount result() const;

private:
    struct OfResource {
        std::map<Range, uint64_t> compared; // None lies within another.
        std::vector<bool> differs;          // By offset.
    };

    std::map<ResourceId, OfResource> resources_;
    uint64_t different_ = 0;
    std::optional<Difference> worst_;
    double worstError_ = 0;
};

} // namespace reticle
