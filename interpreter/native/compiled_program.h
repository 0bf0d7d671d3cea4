// A Program as x86-64 code for AVX2. It does to a batch what the interpreter would, with the same bits, and
// hands the batch back at each operation that it lacks or that an observer wants to see.
#pragma once

#include "interpreter/ops/kernels.h"

#include <atomic>
#include <functional>
#include <mutex>

namespace reticle {

// Whether an observer must be shown an operation. It may be shown more, and is always shown those that have
// no machine code: memory, images, other lanes, transcendentals, integer division and 64-bit numbers.
enum class Watch : uint8_t {
    Never,
    // If in an active lane it gives or moves a NaN or an infinity, converts a float that does not fit, shifts
    // by 32 or more, has an index out of bounds, or is a comparison, And, Or or Xor that does not give 0.
    // A Probe is suspect by its second operand. The operations around it are then shown too.
    IfSuspect,
    Always,
};

// A block that some lanes have run to its end.
struct BlockPass {
    LaneMask active;
    LaneMask taken; // Those of them that meet its condition.
    uint32_t block;
};

// Where a batch stands, in a form that machine code can read and write.
struct BatchCursor {
    uint32_t block = 0;
    uint32_t op = 0;
    uint64_t allPasses = 0;
    // Steps reach a lane's total in stages, so that a block costs one addition: they gather here while the
    // active lanes stay the same, then in `stepsSlot`, and are added up only when the limit could be near.
    uint32_t unassignedSteps = 0;
    uint64_t stepsSinceCheck = 0;

    // These hold during one run.
    uint64_t checkDue = 0; // From this `stepsSinceCheck` on, back edges are the interpreter's.
    Lanes* lanes = nullptr;
    LaneMask* waiting = nullptr;
    uint64_t* passes = nullptr;
    const uint32_t* tables = nullptr;
    BlockPass* log = nullptr;
    const BlockPass* logEnd = nullptr;
};

// For batches of one width.
class MachineCode {
public:
    // `entries` has an offset in `bytes`, or 0, for each operation and each block's end.
    MachineCode(std::span<const uint8_t> bytes, std::vector<uint32_t> entries);
    MachineCode(const MachineCode&) = delete;
    MachineCode& operator=(const MachineCode&) = delete;
    ~MachineCode();

    // The system may forbid executable memory.
    bool isRunnable() const { return memory_ != nullptr; }
    bool startsAt(uint32_t block, uint32_t op) const { return entries_[op + block] != 0; }
    // From inside a block. It stops before an operation or a block's exit that the interpreter must take, or
    // past the last block.
    void run(BatchCursor& cursor) const {
        using Function = void (*)(BatchCursor*, const uint8_t*);
        reinterpret_cast<Function>(memory_)(&cursor, memory_ + entries_[cursor.op + cursor.block]);
    }

private:
    uint8_t* memory_ = nullptr;
    size_t size_;
    std::vector<uint32_t> entries_;
};

// It serves one Program, on any number of threads.
class CompiledProgram {
public:
    using WatchOf = std::function<Watch(const Op&)>;

    // `watchOf` is kept, and called when code is first needed. An observer that has `passed` needs
    // `logsBlocks`.
    explicit CompiledProgram(WatchOf watchOf = {}, bool logsBlocks = false)
        : watchOf_(std::move(watchOf)), logsBlocks_(logsBlocks) {}

    // Null where only the interpreter can run.
    const MachineCode* codeFor(const Lanes& lanes) const {
        const Version& version = versions_[lanes.width / vectorLanes - 1];
        if (!version.isSettled.load(std::memory_order_acquire))
            settle(lanes);
        return version.code.get();
    }

private:
    struct Version {
        std::atomic<bool> isSettled = false;
        std::unique_ptr<MachineCode> code;
    };

    void settle(const Lanes& lanes) const;

    WatchOf watchOf_;
    bool logsBlocks_;
    mutable std::mutex mutex_;
    mutable std::array<Version, maxLanes / vectorLanes> versions_;
};

} // namespace reticle
