// Follows a group's values through a program that was lowered with `tracesValues`. Each register and each
// word of memory that the group writes has a Provenance beside it.
#pragma once

#include "debugger/dependence/dependence_graph.h"
#include "debugger/dependence/non_finite.h"
#include "interpreter/lower/product_role.h"

#include <deque>
#include <unordered_map>

namespace reticle {

inline ProductRole roleOf(const Op& produce) {
    return static_cast<ProductRole>(produce.operation.bytes);
}

// What is kept beside one batch.
struct TracedBatch {
    // A branch that still decides what a lane runs.
    struct OpenBranch {
        uint32_t end = 0;
        NodeId node = noNode;
    };

    TracedBatch(const Program& run, uint32_t lanes) : program(run), width(lanes), definedness(run) {}

    Provenance& at(Slot slot, uint32_t lane) { return slots[size_t{slot} * width + lane]; }

    const Program& program;
    uint32_t width;
    Definedness definedness;
    uint32_t firstInvocation = 0;
    LaneMask followed = 0;
    std::vector<Provenance> slots;
    std::optional<StatementClock> clock;
    std::array<std::vector<OpenBranch>, maxLanes> branches;
    const Op* lastMark = nullptr; // Of an assignment, in the block that is running.
    TracedBatch* host = nullptr;  // Of an expression's batch: the one that it looks at.
};

class ValueTracer {
public:
    // Following one invocation alone is much cheaper, and is enough until `needsNeighbours` says otherwise.
    ValueTracer(const Program& program, std::span<const Batch> batches, std::optional<uint32_t> only);

    const DependenceGraph& graph() const { return graph_; }
    TracedBatch& batch(size_t index) { return batches_[index]; }
    TracedBatch& addExpression(const Program& program, uint32_t invocation);
    // Whether a followed invocation has used a value of one that is not followed.
    bool needsNeighbours() const { return needsNeighbours_; }

    // As an observer is told.
    void observe(TracedBatch& batch, const Op& op, const Lanes& lanes);
    void leave(TracedBatch& batch, uint32_t block, const Lanes& lanes);

    // Null unless the group has written there. Each channel of a texel has its own.
    const Provenance* stored(const std::byte* bytes, uint32_t channel) const;

private:
    // One operation in one lane.
    struct TracedStep {
        TracedBatch& batch;
        const Op& op;
        const Lanes& lanes;
        uint32_t lane;
        std::span<const Slot> operands;
        std::span<const Slot> results;

        Provenance& operand(size_t index) const { return batch.at(operands[index], lane); }
        Provenance& result(size_t index = 0) const { return batch.at(results[index], lane); }
        uint32_t bits(size_t index) const { return lanes.row(operands[index])[lane]; }
    };

    // In value_tracer.cpp.
    void followLanes(TracedBatch& batch, const Op& op, const Lanes& lanes, LaneMask followed);
    void follow(const TracedStep& step);
    void mark(const TracedStep& step);
    void completeEvents(const TracedStep& step);
    Provenance storedValue(const TracedStep& step, size_t value);
    void acrossLanes(TracedBatch& batch, const Op& op, const Lanes& lanes);
    void prune();
    uint32_t addEvent(TracedEvent::Kind kind, const TracedStep& step);
    void addOperands(uint32_t event, const TracedStep& step);
    NodeId joinOperands(const TracedStep& step, size_t first, size_t end);
    static NodeId decidingBranch(const TracedBatch& batch, uint32_t lane);
    static uint32_t originOf(const TracedBatch& batch, const Op& op);

    // In traced_arithmetic.cpp.
    void compute(const TracedStep& step);
    NodeId birthIn(const TracedStep& step);
    NodeId constantBirth(const TracedStep& step, FloatClass kind);

    // In traced_memory.cpp.
    void accessMemory(const TracedStep& step);
    void updateAtomically(const TracedStep& step);
    void readTexture(const TracedStep& step);
    void writeTexel(const TracedStep& step);
    void noteForeignStores(const Op& op, const Lanes& lanes, LaneMask foreign);
    Provenance load(const TracedStep& step, std::span<const std::byte> bytes, uint32_t channel,
                    NodeId address, uint32_t bits);
    static uint64_t keyOf(const std::byte* bytes, uint32_t channel) {
        return uint64_t{reinterpret_cast<uintptr_t>(bytes)} << 2 | channel;
    }

    const Program& program_;
    std::vector<uint32_t> branchEnds_;
    std::vector<std::vector<uint8_t>> floatBitsOfProduct_;
    DependenceGraph graph_;
    std::deque<TracedBatch> batches_;
    SharedState sharedState_;
    // What an invocation that is not followed has stored is absent.
    std::unordered_map<uint64_t, std::optional<Provenance>> memory_;
    bool followsAll_;
    bool needsNeighbours_ = false;

    // Of the block that is running: the events that a Produce may still describe.
    std::vector<uint32_t> unfinished_;
};

} // namespace reticle
