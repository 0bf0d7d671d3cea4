// What translation needs to know of a Program: which operations get machine code, and when each slot's value
// is read.
#pragma once

#include "interpreter/native/compiled_program.h"

namespace reticle {

// Reads are placed at twice their operation's index. A block's condition is read between two of those.
constexpr uint32_t neverRead = UINT32_MAX;

struct PlannedOp {
    bool isNative = false;
    Op op;                  // With just the slots that its machine code uses, and those inline.
    bool isGuarded = false; // By Watch::IfSuspect.
    std::array<uint32_t, Op::inlineOperands> operandsNextRead{};
    uint32_t firstRead = neverRead; // Of its result.
    uint32_t lastRead = 0;
};

struct PlannedSlot {
    bool isUniform = false; // A constant, or a result of the operations that run once.
    std::optional<uint32_t> bits;
};

struct NativePlan {
    NativePlan(const Program& source, const CompiledProgram::WatchOf& watchOf, bool logs);

    bool endsLoop(uint32_t block) const;
    // Whether the interpreter takes the block's exit: always, or at times.
    bool leavesExit(uint32_t block) const;
    bool mayLeaveExit(uint32_t block) const { return logsBlocks || endsLoop(block); }

    const Program& program;
    bool logsBlocks;
    std::vector<PlannedOp> ops;
    std::vector<PlannedSlot> slots;
};

// Stop and Produce, which need no code.
inline bool isMarker(const Op& op) {
    return op.operation.opcode == Opcode::Stop || op.operation.opcode == Opcode::Produce;
}

} // namespace reticle
