#include "interpreter/code/passes.h"

namespace reticle {

void isolateLoopResults(Code& code, const Flow& flow) {
    std::vector<uint32_t> definedIn(code.words.size(), 0);
    std::map<uint32_t, uint32_t> cellOfWord;
    for (uint32_t index = 0; index < code.blocks.size(); ++index) {
        CodeBlock& block = code.blocks[index];
        std::vector<Instruction> rewritten;
        const auto reload = [&](Word word) {
            if (!flow.leavesLoop(definedIn[word.index], index))
                return word;
            if (!cellOfWord.contains(word.index))
                cellOfWord[word.index] = code.addVariable(1, Variable::Role::Temporary);
            const Operation load{.opcode = Opcode::LoadCell, .immediate = cellOfWord[word.index]};
            return rewritten.emplace_back(code.makeInstruction(load, {}, 1)).result;
        };
        for (const Instruction& instruction : block.instructions) {
            for (Word& operand : code.operands(instruction))
                operand = reload(operand);
            for (uint32_t result = 0; result < instruction.resultCount; ++result)
                definedIn[instruction.result.index + result] = index;
            rewritten.push_back(instruction);
        }
        if (block.exit == Exit::Branch)
            block.condition = reload(block.condition);
        block.instructions = std::move(rewritten);
    }
    for (const auto& [word, cell] : cellOfWord) {
        const Operation store{.opcode = Opcode::StoreCell, .immediate = cell};
        code.blocks[definedIn[word]].instructions.push_back(
            code.makeInstruction(store, std::array{Word{word}}, 0));
    }
}

} // namespace reticle
