#include "interpreter/code/passes.h"
#include "interpreter/probing/anomaly.h"
#include "interpreter/program/probes.h"

namespace reticle {
namespace {

// An indexed variable lives or dies whole, so its first cell stands for all.
uint32_t livenessCell(Code& code, uint32_t cell) {
    const Variable& variable = code.ownerOf(cell);
    return variable.isIndexed ? variable.firstCell : cell;
}

bool mayFault(const Operation& operation) {
    return mayBearAnomaly(operation) || operation.opcode == Opcode::Probe ||
           operation.opcode == Opcode::LoadMemory || operation.opcode == Opcode::ReadTexel;
}

bool hasEffect(Code& code, const Instruction& instruction) {
    if (code.probes && code.probes->keepsUnused && mayFault(instruction.operation))
        return true;
    if (storesCell(instruction.operation.opcode))
        return code.ownerOf(instruction.operation.immediate).isWatched();
    return instruction.resultCount == 0 || instruction.operation.opcode == Opcode::Atomic;
}

} // namespace

void removeDeadCode(Code& code) {
    std::vector<Instruction*> definitions(code.words.size());
    std::vector<std::vector<Instruction*>> stores(code.cellOwners.size());
    std::vector<Instruction*> needed;
    for (CodeBlock& block : code.blocks) {
        for (Instruction& instruction : block.instructions) {
            instruction.removed = true;
            for (uint32_t result = 0; result < instruction.resultCount; ++result)
                definitions[instruction.result.index + result] = &instruction;
            if (hasEffect(code, instruction))
                needed.push_back(&instruction);
            else if (storesCell(instruction.operation.opcode))
                stores[livenessCell(code, instruction.operation.immediate)].push_back(&instruction);
        }
        if (block.exit == Exit::Branch)
            needed.push_back(definitions[block.condition.index]);
    }

    while (!needed.empty()) {
        Instruction* const instruction = needed.back();
        needed.pop_back();
        if (instruction == nullptr || !instruction->removed)
            continue;
        instruction->removed = false;
        for (const Word operand : code.operands(*instruction))
            needed.push_back(definitions[operand.index]);
        const Operation& operation = instruction->operation;
        if (operation.opcode == Opcode::LoadCell || operation.opcode == Opcode::LoadIndexed) {
            std::vector<Instruction*>& feeding = stores[livenessCell(code, operation.immediate)];
            needed.insert(needed.end(), feeding.begin(), feeding.end());
            feeding.clear();
        }
    }
    code.eraseRemoved();
}

} // namespace reticle
