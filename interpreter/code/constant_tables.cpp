#include "interpreter/code/passes.h"

namespace reticle {

void findConstantTables(Code& code) {
    std::vector<bool> isTable;
    for (const Variable& variable : code.variables)
        isTable.push_back(variable.isIndexed && variable.role == Variable::Role::Temporary);

    std::map<uint32_t, uint32_t> contents;
    for (const CodeBlock& block : code.blocks)
        for (const Instruction& instruction : block.instructions) {
            const uint32_t cell = instruction.operation.immediate;
            if (!storesCell(instruction.operation.opcode) || !isTable[code.cellOwners[cell]])
                continue;
            const WordInfo value = code[code.operands(instruction).back()];
            if (instruction.operation.opcode == Opcode::StoreIndexed || !value.isConstant ||
                (value.isKnown() && contents.emplace(cell, value.bits).first->second != value.bits))
                isTable[code.cellOwners[cell]] = false;
        }

    // Each inlined copy of a function has its own temporary, and they all share one table.
    std::map<std::vector<uint32_t>, uint32_t> starts;
    std::vector<uint32_t> startOf(code.variables.size());
    for (size_t index = 0; index < code.variables.size(); ++index) {
        if (!isTable[index])
            continue;
        std::vector<uint32_t> table;
        for (uint32_t cell = 0; cell < code.variables[index].cells; ++cell)
            table.push_back(contents[code.variables[index].firstCell + cell]);
        const auto [entry, isNew] = starts.emplace(table, code.tables.size());
        if (isNew)
            code.tables.insert(code.tables.end(), table.begin(), table.end());
        startOf[index] = entry->second;
        code.variables[index].isIndexed = false;
    }

    for (CodeBlock& block : code.blocks)
        for (Instruction& instruction : block.instructions) {
            Operation& operation = instruction.operation;
            if (operation.opcode != Opcode::LoadIndexed || !isTable[code.cellOwners[operation.immediate]])
                continue;
            const uint32_t cell = operation.immediate;
            operation = {.opcode = Opcode::LoadTable,
                         .immediate = startOf[code.cellOwners[cell]] + cell - code.ownerOf(cell).firstCell};
        }
}

} // namespace reticle
