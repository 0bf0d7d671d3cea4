// A shader lowered for the interpreter: immutable, and shared by every thread that runs it.
//
// Blocks lie in an order in which only a loop's back edge leads backwards, and in which a construct's merge
// block follows all its other blocks. So running blocks in order, each for the lanes that wait at it, makes
// lanes reconverge as early as they can.
#pragma once

#include "interpreter/program/interface.h"
#include "interpreter/program/opcode.h"
#include "interpreter/program/origins.h"

#include <deque>
#include <memory>
#include <span>

namespace reticle {

struct Op;
struct Lanes;
class CompiledProgram;
using Kernel = void (*)(const Op&, Lanes&);

// Slot 0 has all bits set in the active lanes, and slot 1 counts their steps.
constexpr Slot activeSlot = 0;
constexpr Slot stepsSlot = 1;
constexpr Slot firstFreeSlot = 2;

struct Op {
    static constexpr size_t inlineOperands = 3;
    static constexpr Slot listed = UINT32_MAX;

    Kernel kernel = nullptr;
    Operation operation;
    // An operation with one result and up to three operands holds them here, with slot 0 for the unused.
    // For any other, `result` is `listed`, and `in` has the start of its slots in Program::slotLists, the
    // number of operands, and the number of results.
    Slot result = 0;
    std::array<Slot, inlineOperands> in{};
};

enum class Exit : uint8_t { End, Jump, Branch, Barrier };

struct Loop {
    uint32_t header = 0; // Its first block,
    uint32_t last = 0;   // and the one with the back edge.
    Handle<Loop> parent;
    SourceLine place;
};

struct Block {
    uint32_t firstOp = 0;
    uint32_t endOp = 0;
    Exit exit = Exit::End;
    Slot condition = 0;
    uint32_t target = 0;
    uint32_t otherwise = 0;
    uint32_t skip = 0;  // When no lane waits here, none waits before this block either.
    uint32_t steps = 0; // How many statements start in it.
    Handle<Loop> loop;  // The innermost that holds it.
};

struct ConstantSlot {
    enum class State : uint8_t { Known, Undefined, Unset };
    Slot slot = 0;
    uint32_t bits = 0;
    State state = State::Known;
};

// A call of debugPrintfEXT. Its operands are the invocation's id, then the words of its arguments.
struct PrintSite {
    static constexpr size_t identityWords = 3;
    struct Argument {
        const Type* type = nullptr; // A number, a vector or a matrix. Without one, it is the text.
        std::string text;
    };
    std::string format;
    SourceLine place;
    std::vector<Argument> arguments;
};

struct Program {
    ShaderInterface interface;
    Symbols symbols;
    Origins origins;
    std::shared_ptr<const std::deque<Type>> types;

    uint32_t slotCount = firstFreeSlot;
    std::vector<ConstantSlot> constants;
    // The operations before the first block's are the same for every invocation, and run once.
    std::vector<Op> ops;
    std::vector<Block> blocks;
    std::vector<Loop> loops;
    std::vector<Slot> slotLists;
    std::vector<uint32_t> tables;
    std::vector<PrintSite> prints;
    std::shared_ptr<const CompiledProgram> compiled; // For runs that nobody observes.

    // Discarded lanes go on as helpers, but do not stay in a loop that their quad has left.
    bool discardedLanesLinger = false;
    // The offsets and sizes of the shared variables that start as zero. The others start undefined.
    std::vector<std::pair<uint32_t, uint32_t>> zeroedShared;

    std::span<const Slot> operands(const Op& op) const {
        if (op.result != Op::listed)
            return op.in;
        return {slotLists.data() + op.in[0], op.in[1]};
    }
    std::span<const Slot> results(const Op& op) const {
        if (op.result != Op::listed)
            return {&op.result, 1};
        return {slotLists.data() + op.in[0] + op.in[1], op.in[2]};
    }
};

// One line for each operation, for tests and for people.
std::string toString(const Program& program);

} // namespace reticle
