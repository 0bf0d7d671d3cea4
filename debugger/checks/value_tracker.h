// Follows bad values through one group, from their births to where they have an effect. While a batch holds
// none, it needs to see only the operations that may bear one.
#pragma once

#include "debugger/checks/command_memory.h"
#include "debugger/checks/fault_log.h"
#include "debugger/checks/marks.h"
#include "replay/emulated/lane_watcher.h"

#include <unordered_set>

namespace reticle {

// Which of the tracker's rules an operation follows.
enum class ValueRole : uint8_t {
    None,
    Copy,
    Store,
    Select,
    Compute,
    Bear,
    Probe,
    CrossLane,
    Indexed,
    Filter,
    Access,
    Exit
};

ValueRole valueRoleOf(const Program& program, const Op& op);
Watch watchOfValues(const Program& program, const Op& op);

class ValueTracker {
public:
    ValueTracker(const WatchedStage& stage, CheckedGroup& group, FaultLog& faults, CommandMemory& command);

    // Whether one of the operations that ran once for all invocations went wrong.
    bool hasFaultyPrologue(Batch& batch) const;

    void restart(size_t batches);
    void turnTo(size_t batch) {
        batch_ = batch;
        marks_ = &batches_[batch];
    }
    bool isFollowing() const { return marks_->any(); }
    // Just after the operation.
    void follow(const Op& op, const Lanes& lanes, ValueRole role);

    // In stages.cpp.
    void takeInputs(const Batch& batch, const LaneSources& sources);
    void takeInputs(const Batch& batch, std::span<const emulated::Quad> quads);
    void handOutputs(const Batch& batch, LaneMask lanes);

    // In attachments.cpp: before and after the quads are tested and written.
    void keepBlendedTexels(const emulated::FragmentPipeline& pipeline, std::span<const emulated::Quad> quads);
    void checkFragments(const Batch& batch, const emulated::FragmentPipeline& pipeline,
                        std::span<const emulated::Quad> quads);

private:
    static constexpr BirthId neverSet = UINT32_MAX; // Of a word of shared memory.

    struct Inflow {
        BirthId strong = noBirth;
        BirthId weak = noBirth;
    };

    // In value_tracker.cpp.
    uint32_t invocationOf(uint32_t lane) const { return batch_ * maxLanes + lane; }
    Birth birthAt(const Op& op, const Lanes& lanes, uint32_t lane, Finding::Kind kind);
    BirthId bear(const Birth& birth, bool isFaultYet = true);
    void mark(Slot slot, uint32_t lane, BirthId birth) {
        marks_->set(slot, lane, birth, births_.isWeak(birth));
    }
    void gather(Inflow& inflow, BirthId birth);
    void identify(Birth& birth);
    // It has had an effect.
    void reach(BirthId birth);
    void reachWhereStrong(Slot slot, LaneMask lanes);
    // A float that is stored in a channel of that format. Gives what it leaves there.
    Stain reachTexel(BirthId birth, uint32_t word, const FormatInfo& format, uint32_t channel);
    void stain(ResourceId resource, uint8_t stains);

    // In arithmetic.cpp.
    void select(const Op& op, const Lanes& lanes);
    void compute(const Op& op, const Lanes& lanes, bool bears);
    bool isSettledByOtherOperand(const Op& op, const Lanes& lanes, uint32_t lane, BirthId birth) const;
    void deliver(const Op& op, const Lanes& lanes, uint32_t lane, Inflow inflow, bool bears);
    void crossLanes(const Op& op, const Lanes& lanes);
    void probe(const Op& op, const Lanes& lanes);

    // In memory.cpp.
    ResourceId resourceAt(Space space, uint32_t first, uint32_t second) const;
    uint64_t keyOfWritten(Space space, uint32_t first, uint32_t second, uint32_t displacement,
                          uint32_t lane) const;
    BirthId bearLoaded(const Op& op, const Lanes& lanes, uint32_t lane);
    LaneMask followAddress(const Op& op, const Lanes& lanes, size_t operands);
    void index(const Op& op, const Lanes& lanes);
    void access(const Op& op, const Lanes& lanes);
    void accessShared(const Op& op, const Lanes& lanes);
    void store(const Op& op, const Lanes& lanes, size_t firstValue, LaneMask inside);

    // In stages.cpp.
    const HandedValues* handedToThisStage() const;
    void take(const Batch& batch, const StageWord& input, uint32_t lane,
              const std::vector<HandedBirth>& handed, uint32_t word);
    void handVertex(const Batch& batch, uint32_t lane, const std::function<Slot(size_t)>& slotOfWord);
    void handPatch();
    void handWord(std::vector<HandedBirth>& handed, uint32_t word, BirthId birth);

    // In attachments.cpp.
    void checkBlending(const Batch& batch, const emulated::FragmentPipeline& pipeline,
                       std::span<const emulated::Quad> quads, uint32_t location);

    const Program& program_;
    const Bindings& bindings_;
    CheckedGroup& group_;
    FaultLog& faults_;
    CommandMemory& command_;
    bool isStrict_;

    BirthTable births_;
    std::vector<BatchMarks> batches_;
    size_t batch_ = 0;
    BatchMarks* marks_ = nullptr;
    std::vector<BirthId> shared_; // By word.
    size_t badSharedWords_ = 0;
    std::unordered_set<uint64_t> written_; // Where this group has stored bad values.
    std::map<ResourceId, uint8_t> stains_; // Those that the command has been told of.
    std::map<uint32_t, std::array<Texel, maxLanes>> blendedTexels_; // Their bytes, by location.
};

// The active lanes in which a load, a store or an atomic operation misses its buffer or its image.
LaneMask lanesOutside(const Op& op, const Lanes& lanes);
// The largest finite number in a channel of a float format.
float largestIn(const FormatInfo& format, uint32_t channel);
inline bool holdsFloats(const FormatInfo& format) {
    return format.kind == NumericKind::Sfloat || format.kind == NumericKind::Ufloat;
}

} // namespace reticle
