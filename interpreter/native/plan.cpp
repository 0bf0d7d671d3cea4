#include "interpreter/native/plan.h"

namespace reticle {
namespace {

bool hasMachineCode(const Op& op) {
    const Operation& operation = op.operation;
    if (isMarker(op) || operation.opcode == Opcode::Probe)
        return true;
    if (op.result == Op::listed || wordsIn(operation.domain) != 1 ||
        (isArithmetic(operation.opcode) && static_cast<Rounding>(operation.immediate) != Rounding::ToNearest))
        return false;
    using enum Opcode;
    // clang-format off
    switch (operation.opcode) {
    case Add: case Subtract: case Multiply: case Min: case Max: case Fma:
    case Equal: case Less: case LessOrEqual: case And: case Or: case Xor: case ShiftLeft: case ShiftRight:
    case Select: case Floor: case Ceil: case Trunc: case RoundEven: case Sqrt:
    case ToU32: case ToS32: case ToF32: case ScaleIndex: case AddSaturated:
    case LoadCell: case StoreCell: case LoadIndexed: case LoadTable: return true;
    case Divide: return operation.domain == Domain::F32;
    default: return false;
    }
    // clang-format on
}

// A word's reads follow its definition in the order of the operations, before its slot is written again. So
// one pass backwards finds them. A cell's do not, and its stores are always kept.
void findReads(NativePlan& plan) {
    const Program& program = plan.program;
    struct Reads {
        uint32_t first = neverRead;
        uint32_t last = 0;
    };
    std::vector<Reads> reads(program.slotCount);
    const auto read = [&](Slot slot, uint32_t at) { reads[slot] = {at, std::max(reads[slot].last, at)}; };
    for (uint32_t index = program.blocks.size(); index-- > 0;) {
        const Block& block = program.blocks[index];
        if (block.exit == Exit::Branch && block.endOp != 0) {
            if (plan.mayLeaveExit(index))
                read(block.condition, 2 * block.endOp);
            read(block.condition, 2 * block.endOp - 1);
        }
        // An earlier block's condition may be read at the same place.
        if (block.exit == Exit::Branch && block.firstOp == block.endOp)
            reads[block.condition].last = std::max(reads[block.condition].last, 2 * block.endOp);
        for (uint32_t at = block.endOp; at-- > block.firstOp;) {
            const Op& op = program.ops[at];
            PlannedOp& planned = plan.ops[at];
            for (const Slot result : program.results(op)) {
                planned.firstRead = reads[result].first;
                planned.lastRead = reads[result].last;
                reads[result] = {};
            }
            for (size_t operand = 0; operand < Op::inlineOperands; ++operand)
                planned.operandsNextRead[operand] = reads[planned.op.in[operand]].first;
            for (const Slot operand : planned.op.in)
                read(operand, 2 * at);
            // The interpreter may come to need them all.
            for (const Slot operand : program.operands(op))
                reads[operand].last = std::max(reads[operand].last, 2 * at);
        }
    }
}

} // namespace

NativePlan::NativePlan(const Program& source, const CompiledProgram::WatchOf& watchOf, bool logs)
    : program(source), logsBlocks(logs), ops(source.ops.size()), slots(source.slotCount) {
    for (const ConstantSlot& constant : program.constants)
        slots[constant.slot] = {true, constant.bits};
    for (uint32_t index = 0; index < program.blocks.front().firstOp; ++index)
        for (const Slot result : program.results(program.ops[index]))
            slots[result].isUniform = true;
    for (size_t index = program.blocks.front().firstOp; index < ops.size(); ++index) {
        const Op& op = program.ops[index];
        const Watch watch = watchOf ? watchOf(op) : Watch::Never;
        ops[index].isNative = watch != Watch::Always && hasMachineCode(op);
        ops[index].isGuarded = watch == Watch::IfSuspect && !isMarker(op);
        if (op.operation.opcode == Opcode::Probe) {
            const std::span<const Slot> operands = program.operands(op);
            ops[index].op = {nullptr, op.operation, program.results(op)[0], {operands[0], operands[1]}};
        } else if (ops[index].isNative && !isMarker(op)) {
            ops[index].op = op;
        }
    }
    findReads(*this);
}

bool NativePlan::endsLoop(uint32_t block) const {
    const Handle<Loop> loop = program.blocks[block].loop;
    return loop && program.loops[loop.index].last == block;
}

bool NativePlan::leavesExit(uint32_t block) const {
    return program.blocks[block].exit == Exit::Barrier || (program.discardedLanesLinger && endsLoop(block));
}

} // namespace reticle
