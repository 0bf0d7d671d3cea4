// A function's blocks in structured order: each after all that lead to it, back edges aside; a loop's
// continue target after its body; and a construct's merge block after the whole construct.
#pragma once

#include "interpreter/module/module.h"

namespace reticle {

struct SpirvBlock {
    uint32_t label = 0;
    std::span<const SpirvInstruction> instructions; // After the label. The last is its terminator.
    std::vector<const SpirvInstruction*> phis;
    uint32_t merge = 0;
    uint32_t continueTarget = 0;
};

struct SwitchCase {
    uint64_t value = 0;
    uint32_t label = 0;
};
std::vector<SwitchCase> switchCases(const Module& module, const SpirvInstruction& terminator);
std::vector<uint32_t> branchTargets(const Module& module, const SpirvBlock& block);

std::vector<SpirvBlock> orderedBlocks(const Module& module, uint32_t function);

} // namespace reticle
