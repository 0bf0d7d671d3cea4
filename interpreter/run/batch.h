// Up to 64 invocations that run in step. Its state is plain data, so a copy is a checkpoint.
#pragma once

#include "base/progress.h"
#include "interpreter/native/compiled_program.h"

#include <new>
#include <utility>

namespace reticle {

// Keeps every vector within one cache line.
template <class T>
struct CacheAligned {
    using value_type = T;
    static constexpr std::align_val_t alignment{64};

    CacheAligned() = default;
    template <class U>
    explicit CacheAligned(const CacheAligned<U>& /*other*/) {}

    T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
    void deallocate(T* memory, size_t /*count*/) { ::operator delete(memory, alignment); }
    bool operator==(const CacheAligned&) const = default;
};

enum class RunStatus { Finished, Paused, AtBarrier, StepLimit };

struct RunLimits {
    uint64_t maxSteps = 0;
    const Progress* progress = nullptr;
};

// An observer is told of each operation just before it runs, and returns true to pause just after it.
// One that has `pausesBefore` can also pause the batch ahead of an operation, one that has `ran` is told
// again just after it, and one that has `leaves` is told of each block once its operations have run.
//
// One that has `compiled` is asked for a CompiledProgram at each block and after each operation that it sees.
// With one it may miss whatever that does not watch; with null it sees everything. In place of `leaves` it
// can have `passed`, which is told of the blocks that have run, in order, before the next operation that it
// sees.
struct NoObserver {
    bool operator()(const Op& /*op*/, const Lanes& /*lanes*/) const { return false; }
};

class Batch {
public:
    Batch(const Program& program, const Bindings& bindings, uint32_t laneCount);

    // The slot's word in each lane, with room for a whole number of vectors.
    uint32_t* row(Slot slot) { return registers_.data() + size_t{slot} * lanes_.width; }
    const uint32_t* row(Slot slot) const { return registers_.data() + size_t{slot} * lanes_.width; }
    uint32_t width() const { return lanes_.width; }

    // Goes to the start of the shader. Helpers, which are among `lanes`, run but write no memory. Inputs may
    // be filled before or after, and a run leaves them as they are.
    void start(LaneMask lanes, LaneMask helpers = 0);
    // Starts an expression's program, to look at the given lanes of another batch.
    void startBeside(const Batch& host, LaneMask lanes);

    template <class Observer>
    RunStatus run(Observer& observer, std::span<std::byte> shared, const RunLimits& limits);

    LaneMask active() const { return lanes_.active; }
    // Discarded lanes included.
    LaneMask helpers() const { return lanes_.helpers; }
    // The lanes that were discarded or demoted since the start.
    LaneMask discarded() const { return lanes_.discarded; }
    // How many times the batch has gone round a loop since the start. No lane has made more passes.
    uint64_t loopPasses() const { return at_.allPasses; }
    // How many passes of the loop are complete since it was entered.
    uint64_t passesOf(Handle<Loop> loop) const { return passes_[loop.index]; }

    // Since the start, with all of the current block's.
    uint64_t stepsOf(uint32_t lane) const {
        return steps_[lane] + row(stepsSlot)[lane] + (row(activeSlot)[lane] & at_.unassignedSteps);
    }

    // After RunStatus::StepLimit: the lane that reached it, and the loop to blame, if it is in one.
    uint32_t busiestLane() const;
    Handle<Loop> busiestLoop() const;

private:
    template <class Observer>
    static constexpr bool takesMachineCode = std::is_same_v<Observer, NoObserver> ||
                                             requires(Observer& observer) {
        observer.compiled();
    };
    template <class Observer>
    static constexpr bool hearsOfBlocks = requires(Observer& observer, const Lanes& lanes) {
        observer.passed(std::span<const BlockPass>(), lanes);
    };

    // Null unless machine code can take over at this operation of the current block.
    template <class Observer>
    const MachineCode* machineCodeAt(uint32_t op, Observer& observer) const;
    // Tells whether any of the program is left.
    template <class Observer>
    bool runMachineCode(const MachineCode& code, Observer& observer, const RunLimits& limits);

    bool enterBlock();
    BlockPass currentPass() const;
    // Absent when the batch can go on.
    std::optional<RunStatus> leaveBlock(const RunLimits& limits);
    uint64_t stepsUntilCheck(const RunLimits& limits) const {
        // Often enough that cancelling is prompt, and that 32-bit counts cannot overflow.
        constexpr uint64_t stepsBetweenChecks = 1 << 14;
        return mostSteps_ > limits.maxSteps
                   ? 0
                   : std::min(stepsBetweenChecks - 1, limits.maxSteps - mostSteps_) + 1;
    }
    bool isOverLimit(const RunLimits& limits);

    std::vector<uint32_t, CacheAligned<uint32_t>> registers_;
    Lanes lanes_;
    std::vector<LaneMask> waiting_; // By block.
    std::vector<uint64_t> passes_;  // By loop.
    BatchCursor at_;
    bool insideBlock_ = false;
    bool cameRound_ = false;
    uint64_t mostSteps_ = 0; // Of any lane, at the last check.
    std::vector<uint64_t> steps_;
};

template <class Observer>
const MachineCode* Batch::machineCodeAt(uint32_t op, Observer& observer) const {
    const CompiledProgram* compiled = nullptr;
    if constexpr (std::is_same_v<Observer, NoObserver>)
        compiled = lanes_.program->compiled.get();
    else if constexpr (takesMachineCode<Observer>)
        compiled = observer.compiled();
    const MachineCode* const code = compiled != nullptr ? compiled->codeFor(lanes_) : nullptr;
    return code != nullptr && code->startsAt(at_.block, op) ? code : nullptr;
}

template <class Observer>
bool Batch::runMachineCode(const MachineCode& code, Observer& observer, const RunLimits& limits) {
    static_assert(
        !requires { observer.leaves(0, lanes_); }, "machine code tells of blocks through `passed`");
    at_.checkDue = stepsUntilCheck(limits);
    if constexpr (hearsOfBlocks<Observer>) {
        std::array<BlockPass, 256> log;
        at_.log = log.data();
        at_.logEnd = log.data() + log.size();
        code.run(at_);
        observer.passed(std::span<const BlockPass>(log.data(), std::exchange(at_.log, nullptr)), lanes_);
        at_.logEnd = nullptr;
    } else {
        code.run(at_);
    }
    return insideBlock_ = at_.block != waiting_.size();
}

template <class Observer>
RunStatus Batch::run(Observer& observer, std::span<std::byte> shared, const RunLimits& limits) {
    lanes_.registers = registers_.data();
    lanes_.shared = shared;
    const Program& program = *lanes_.program;
    const Op* const ops = program.ops.data();
    at_.lanes = &lanes_;
    at_.waiting = waiting_.data();
    at_.passes = passes_.data();
    at_.tables = program.tables.data();
    const MachineCode* code = nullptr;
    while (insideBlock_ || enterBlock()) {
        if constexpr (takesMachineCode<Observer>) {
            if (code == nullptr)
                code = machineCodeAt(at_.op, observer);
            if (code != nullptr && !runMachineCode(*std::exchange(code, nullptr), observer, limits))
                break;
        }
        const Op* const end = ops + program.blocks[at_.block].endOp;
        const Op* op = ops + at_.op;
        for (; op != end && code == nullptr; ++op) {
            if constexpr (requires { observer.pausesBefore(*op); }) {
                if (observer.pausesBefore(*op)) {
                    at_.op = op - ops;
                    return RunStatus::Paused;
                }
            }
            const bool pause = observer(*op, lanes_);
            op->kernel(*op, lanes_);
            if constexpr (requires { observer.ran(*op, lanes_); })
                observer.ran(*op, lanes_);
            if (pause) {
                at_.op = op + 1 - ops;
                return RunStatus::Paused;
            }
            if constexpr (takesMachineCode<Observer>)
                code = machineCodeAt(op + 1 - ops, observer);
        }
        if (code != nullptr) {
            at_.op = op - ops;
            continue;
        }
        if constexpr (requires { observer.leaves(at_.block, lanes_); })
            observer.leaves(at_.block, lanes_);
        if constexpr (hearsOfBlocks<Observer>)
            observer.passed(std::array{currentPass()}, lanes_);
        if (const std::optional<RunStatus> status = leaveBlock(limits))
            return *status;
    }
    return isOverLimit(limits) ? RunStatus::StepLimit : RunStatus::Finished;
}

} // namespace reticle
