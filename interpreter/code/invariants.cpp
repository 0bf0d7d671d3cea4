#include "interpreter/code/passes.h"

#include <algorithm>

namespace reticle {

void hoistInvariants(Code& code) {
    std::vector<bool> invariant;
    for (const WordInfo& word : code.words)
        invariant.push_back(word.isKnown());
    for (CodeBlock& block : code.blocks)
        for (Instruction& instruction : block.instructions) {
            if (!isPure(instruction.operation) ||
                !std::ranges::all_of(code.operands(instruction),
                                     [&](Word word) { return invariant[word.index]; }))
                continue;
            std::fill_n(invariant.begin() + instruction.result.index, instruction.resultCount, true);
            code.prologue.push_back(instruction);
            instruction.removed = true;
        }
    code.eraseRemoved();
}

} // namespace reticle
