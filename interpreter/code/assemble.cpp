#include "interpreter/code/passes.h"
#include "interpreter/native/compiled_program.h"
#include "interpreter/probing/unset_values.h"
#include "interpreter/program/probes.h"

#include <algorithm>

namespace reticle {
namespace {

Op encode(Code& code, const Instruction& instruction, const SlotAssignment& slots, Program& program) {
    Op op{.kernel = batchKernelFor(instruction.operation), .operation = instruction.operation};
    const std::span<const Word> operands = code.operands(instruction);
    const auto slotOf = [&](Word word) { return slots.ofWord[word.index]; };
    if (accessesCell(op.operation.opcode))
        op.operation.immediate = slots.ofCell[op.operation.immediate];

    if (op.operation.opcode == Opcode::StoreCell) {
        op.result = op.operation.immediate;
        op.in = {activeSlot, slotOf(operands[0]), op.result};
    } else if (op.operation.opcode == Opcode::LoadCell) {
        op.result = slotOf(instruction.result);
        op.in[0] = op.operation.immediate;
    } else if (instruction.resultCount == 1 && operands.size() <= Op::inlineOperands) {
        op.result = slotOf(instruction.result);
        std::ranges::transform(operands, op.in.begin(), slotOf);
    } else {
        op.result = Op::listed;
        op.in = {static_cast<Slot>(program.slotLists.size()), instruction.operandCount,
                 instruction.resultCount};
        std::ranges::transform(operands, std::back_inserter(program.slotLists), slotOf);
        for (uint32_t result = 0; result < instruction.resultCount; ++result)
            program.slotLists.push_back(slotOf({instruction.result.index + result}));
    }
    return op;
}

// No lane can wait at a block that an empty one dominates, unless it came in an earlier pass of their loop.
void findSkips(Program& program, const Flow& flow) {
    const auto count = static_cast<uint32_t>(program.blocks.size());
    for (uint32_t index = count; index-- > 0;) {
        Block& block = program.blocks[index];
        const uint32_t limit = block.loop ? flow[block.loop].last + 1 : count;
        block.skip = index + 1;
        while (block.skip < limit && flow.dominates(index, block.skip))
            block.skip = program.blocks[block.skip].skip;
    }
}

// The step limit ends a loop only if each pass counts for something.
void countEmptyLoops(Program& program, const Flow& flow) {
    for (const Loop& loop : program.loops) {
        bool counted = false;
        for (uint32_t block = loop.header; block <= loop.last && !counted; ++block)
            counted = program.blocks[block].steps != 0 && flow.dominates(block, loop.last);
        if (!counted)
            program.blocks[loop.last].steps = 1;
    }
}

void keepOrigins(Code& code, Origins& origins) {
    if (code.origins.empty())
        return;
    origins.probes = code.probes;
    origins.all = std::move(code.origins);
    origins.statements = std::move(code.statements);
    for (const Instruction& instruction : code.prologue)
        origins.ofOp.push_back(instruction.origin);
    for (const CodeBlock& block : code.blocks) {
        origins.ofExit.push_back(block.exitOrigin);
        for (const Instruction& instruction : block.instructions)
            if (instruction.operation.opcode != Opcode::KeepAlive)
                origins.ofOp.push_back(instruction.origin);
    }
}

} // namespace

std::vector<Slot> assemble(Code code, Program& program, bool asWritten) {
    const Flow flow(code);
    confineIndexes(code, flow);
    findConstantTables(code);
    if (code.probes) {
        probeUnsetValues(code, flow);
        markExits(code);
    }
    if (!asWritten)
        forwardValues(code, flow);
    removeDeadCode(code);
    if (!code.origins.empty() && !code.probes)
        foreseeDriver(code, flow);
    if (!asWritten && !(code.probes && code.probes->staysInPlace))
        hoistInvariants(code);
    isolateLoopResults(code, flow);
    SlotAssignment slots = assignSlots(code, flow);

    program.slotCount = slots.count;
    program.tables = std::move(code.tables);
    program.loops = flow.loops();
    for (size_t word = 0; word < code.words.size(); ++word)
        if (code.words[word].isConstant && slots.ofWord[word] != SlotAssignment::unused)
            program.constants.push_back({slots.ofWord[word], code.words[word].bits, code.words[word].state});
    for (const Instruction& instruction : code.prologue)
        program.ops.push_back(encode(code, instruction, slots, program));

    for (uint32_t index = 0; index < code.blocks.size(); ++index) {
        const CodeBlock& block = code.blocks[index];
        const auto firstOp = static_cast<uint32_t>(program.ops.size());
        for (const Instruction& instruction : block.instructions) {
            if (instruction.operation.opcode == Opcode::Stop)
                program.symbols.stops[instruction.operation.immediate].block = index;
            if (instruction.operation.opcode != Opcode::KeepAlive)
                program.ops.push_back(encode(code, instruction, slots, program));
        }
        program.blocks.push_back(
            {.firstOp = firstOp,
             .endOp = static_cast<uint32_t>(program.ops.size()),
             .exit = block.exit,
             .condition = block.exit == Exit::Branch ? slots.ofWord[block.condition.index] : 0,
             .target = block.target,
             .otherwise = block.otherwise,
             .steps = block.steps,
             .loop = flow.loopOf(index)});
    }
    keepOrigins(code, program.origins);
    findSkips(program, flow);
    countEmptyLoops(program, flow);
    program.compiled = std::make_shared<CompiledProgram>();
    return std::move(slots.ofCell);
}

} // namespace reticle
