#include "debugger/stepping/lane_values.h"

namespace reticle {
namespace {

// The completed passes of each loop around a stop, from the outermost inwards.
std::vector<uint64_t> passesAround(const Program& program, Handle<StopSite> site, const Batch& batch) {
    std::vector<uint64_t> passes;
    for (Handle<Loop> loop = program.blocks[program.symbols.stops[site.index].block].loop; loop;
         loop = program.loops[loop.index].parent)
        passes.insert(passes.begin(), batch.passesOf(loop));
    return passes;
}

class LaneReader {
public:
    LaneReader(Timeline& timeline, Expression& expression, size_t limit)
        : timeline_(timeline), expression_(expression), limit_(limit) {
        for (const std::array<uint32_t, 3>& member : timeline.launch().members)
            lanes_.push_back({.invocation = member, .picked = lanes_.size() == timeline.launch().picked});
    }

    std::vector<LaneValue> read() {
        const Moment& now = timeline_.now();
        const size_t batches = now.group.batches().size();
        if (now.phase == Moment::Phase::Ended) {
            for (size_t batch = 0; batch < batches; ++batch)
                readBatch(batch, ~now.group.batches()[batch].discarded());
        } else if (now.hasLocals) {
            readBatch(timeline_.launch().picked / maxLanes, timeline_.batch().active());
            if (batches > 1)
                readNeighbours(batches - 1);
        }
        return std::move(lanes_);
    }

private:
    void readBatch(size_t batch, LaneMask active) {
        const LaneMask helpers = timeline_.now().helpers | timeline_.now().group.batches()[batch].discarded();
        for (uint32_t lane = 0; lane < maxLanes && batch * maxLanes + lane < lanes_.size(); ++lane) {
            const uint32_t invocation = batch * maxLanes + lane;
            LaneValue& shown = lanes_[invocation];
            shown.helper = (helpers & laneBit(lane)) != 0;
            shown.active = (active & laneBit(lane)) != 0;
            if (shown.active)
                timeline_.lookFrom(invocation, [&] { shown.value = valueHere(); });
        }
    }

    std::optional<Value> valueHere() {
        try {
            return expression_.evaluate(timeline_, limit_);
        } catch (const Error& error) {
            // An index that is wrong in one lane must not hide the others.
            if (error.code() != "out-of-bounds" && error.code() != "uninitialized")
                throw;
            return std::nullopt;
        }
    }

    // Batches take turns, so the others are somewhere else now. Each comes to this stop, in these passes, at
    // most once.
    void readNeighbours(size_t missing) {
        const Program& program = timeline_.program();
        const Handle<StopSite> wanted = timeline_.now().site;
        const std::vector<uint64_t> passes = passesAround(program, wanted, timeline_.batch());
        timeline_.seekMoment(0);
        timeline_.forwardWithNeighbours([&] { return missing == 0; },
                                        [&](size_t index, Handle<StopSite> site) {
                                            const Batch& batch = timeline_.now().group.batches()[index];
                                            if (site != wanted ||
                                                passesAround(program, site, batch) != passes)
                                                return;
                                            readBatch(index, batch.active());
                                            --missing;
                                        });
    }

    Timeline& timeline_;
    Expression& expression_;
    size_t limit_;
    std::vector<LaneValue> lanes_;
};

} // namespace

std::vector<LaneValue> valuesInLanes(Timeline& timeline, Expression& expression, size_t limit) {
    return LaneReader(timeline, expression, limit).read();
}

} // namespace reticle
