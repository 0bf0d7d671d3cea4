#include "interpreter/run/endless_loop.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

// Whether a lane's result follows from that lane's operands alone, for as long as the shader runs.
bool isRepeatable(const Program& program, const Operation& operation) {
    switch (operation.opcode) {
    case Opcode::LoadMemory:
        return operation.space == Space::Uniform || operation.space == Space::PushConstants ||
               (operation.space != Space::Shared && !program.interface.writesMemory);
    case Opcode::Sample:
    case Opcode::Gather:
    case Opcode::ReadTexel: return !program.interface.writesMemory;
    case Opcode::LoadCell:
    case Opcode::StoreCell:
    case Opcode::LoadTable:
    case Opcode::BufferSize:
    case Opcode::QueryImage:
    case Opcode::LaneIndex: return true;
    default: return isArithmetic(operation.opcode);
    }
}

// A backward slice from the loop's exits, through data and through the branches that guard what it holds.
class ExitSlice {
public:
    ExitSlice(const Program& program, const Loop& loop) : program_(program), loop_(loop) {}

    std::optional<std::vector<Slot>> run() {
        while (std::exchange(grew_, false) && isClosed_)
            for (uint32_t block = loop_.last + 1; block-- > loop_.header;)
                visit(block);
        const std::set<Slot>& slots = needed_[loop_.header];
        return isClosed_ ? std::optional(std::vector(slots.begin(), slots.end())) : std::nullopt;
    }

private:
    std::vector<uint32_t> successors(uint32_t index) const {
        const Block& block = program_.blocks[index];
        if (block.exit == Exit::Branch)
            return {block.target, block.otherwise};
        return {block.exit == Exit::End ? UINT32_MAX : block.target};
    }

    // Whether a lane can meet part of the slice between a branch and the block where its two ways join.
    bool guardsSlice(uint32_t branch) const {
        uint32_t join = branch + 1;
        for (uint32_t block = branch; block < join; ++block) {
            for (const uint32_t next : successors(block)) {
                // The branch may decide whether an inner loop goes round again.
                if (next > loop_.last || (next <= branch && holdsSlice(next, branch)))
                    return true;
                join = std::max(join, next);
            }
        }
        return holdsSlice(branch + 1, join - 1);
    }

    bool holdsSlice(uint32_t first, uint32_t last) const {
        const auto found = sliced_.lower_bound(first);
        return found != sliced_.end() && *found <= last;
    }

    void visit(uint32_t index) {
        const Block& block = program_.blocks[index];
        std::set<Slot> slots;
        for (const uint32_t next : successors(index))
            slots.insert(needed_[next].begin(), needed_[next].end());
        bool isSliced = block.exit == Exit::Branch && guardsSlice(index);
        if (isSliced)
            slots.insert(block.condition);
        for (uint32_t op = block.endOp; op-- > block.firstOp;)
            isSliced |= visit(program_.ops[op], slots);
        grew_ |= isSliced && sliced_.insert(index).second;
        grew_ |= slots != needed_[index];
        needed_[index] = std::move(slots);
    }

    // Turns the slots that are needed after the operation into those before. Says whether it is in the slice.
    bool visit(const Op& op, std::set<Slot>& slots) {
        const Operation& operation = op.operation;
        // It may reach any slot from its array's first on.
        if (operation.opcode == Opcode::StoreIndexed && slots.lower_bound(operation.immediate) != slots.end())
            isClosed_ = false;
        size_t written = 0;
        for (const Slot result : program_.results(op))
            written += slots.erase(result);
        if (written == 0)
            return operation.opcode == Opcode::Discard;
        isClosed_ &= isRepeatable(program_, operation);
        if (operation.opcode == Opcode::StoreCell)
            slots.insert(op.in[1]);
        else
            slots.insert(program_.operands(op).begin(), program_.operands(op).end());
        slots.erase(activeSlot);
        return true;
    }

    const Program& program_;
    const Loop& loop_;
    std::map<uint32_t, std::set<Slot>> needed_; // At the start of each block.
    std::set<uint32_t> sliced_;                 // Blocks.
    bool grew_ = true;
    bool isClosed_ = true;
};

} // namespace

std::optional<std::vector<Slot>> decidingSlots(const Program& program, const Loop& loop) {
    return ExitSlice(program, loop).run();
}

LoopVerdict watchLoop(const Program& program, Handle<Loop> loop, Batch& batch, std::span<std::byte> shared,
                      uint64_t patience, const Progress& progress) {
    const std::optional<std::vector<Slot>> slots = decidingSlots(program, program.loops[loop.index]);
    LoopVerdict verdict;
    const auto finishPass = [&] {
        const uint64_t before = batch.passesOf(loop);
        for (NoObserver none; patience > 0 && batch.passesOf(loop) == before; --patience) {
            // With no steps allowed, a batch stops at each back edge.
            verdict.metBarrier = batch.run(none, shared, {0, &progress}) == RunStatus::AtBarrier;
            if (verdict.metBarrier || !batch.busiestLoop())
                return false;
        }
        return batch.passesOf(loop) == before + 1;
    };
    if (!slots || !finishPass())
        return verdict;

    std::vector<uint32_t> earlier;
    for (const Slot slot : *slots)
        earlier.insert(earlier.end(), batch.row(slot), batch.row(slot) + batch.width());
    if (!finishPass())
        return verdict;
    LaneMask unchanged = firstLanes(batch.width());
    for (size_t word = 0; word < earlier.size(); ++word) {
        const uint32_t lane = word % batch.width();
        if (batch.row((*slots)[word / batch.width()])[lane] != earlier[word])
            unchanged &= ~laneBit(lane);
    }
    // Only a further pass shows which of those lanes had stayed in the loop.
    verdict.isEndless = finishPass() && (unchanged & batch.active() & ~batch.discarded()) != 0;
    return verdict;
}

} // namespace reticle
