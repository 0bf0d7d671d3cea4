#include "interpreter/module/function_blocks.h"

#include "base/error.h"
#include "interpreter/module/debug_info/debug_operands.h"

#include <algorithm>

namespace reticle {
namespace {

std::vector<SpirvBlock> blocksAsWritten(const Module& module, uint32_t function) {
    std::vector<SpirvBlock> blocks;
    for (const SpirvInstruction& instruction : module.function(function)) {
        if (instruction.opcode == spv::OpLabel) {
            blocks.push_back({.label = instruction.id, .instructions = {&instruction + 1, size_t{0}}});
            continue;
        }
        // Debug info may follow a terminator.
        if (blocks.empty() || onlyDescribes(module, instruction))
            continue;
        SpirvBlock& block = blocks.back();
        block.instructions = {block.instructions.data(), &instruction + 1};
        if (instruction.opcode == spv::OpPhi)
            block.phis.push_back(&instruction);
        if (instruction.opcode == spv::OpSelectionMerge || instruction.opcode == spv::OpLoopMerge)
            block.merge = instruction[0];
        if (instruction.opcode == spv::OpLoopMerge)
            block.continueTarget = instruction[1];
    }
    if (blocks.empty() ||
        std::ranges::any_of(blocks, [](const SpirvBlock& block) { return block.instructions.empty(); }))
        fail("invalid-module", "function %{} has an empty block, or none", function);
    return blocks;
}

// In the order in which they should run.
std::vector<uint32_t> structuredSuccessors(const Module& module, const SpirvBlock& block) {
    std::vector<uint32_t> labels = branchTargets(module, block);
    for (const uint32_t label : {block.continueTarget, block.merge})
        if (label != 0)
            labels.push_back(label);
    return labels;
}

} // namespace

std::vector<SwitchCase> switchCases(const Module& module, const SpirvInstruction& terminator) {
    const bool wide = module.definition(module.definition(terminator[0]).type)[0] == 64;
    std::vector<SwitchCase> cases;
    for (size_t at = 2; at < terminator.size(); at += wide ? 3 : 2)
        cases.push_back({terminator[at] | (wide ? uint64_t{terminator[at + 1]} << 32 : 0),
                         terminator[at + (wide ? 2 : 1)]});
    return cases;
}

std::vector<uint32_t> branchTargets(const Module& module, const SpirvBlock& block) {
    std::vector<uint32_t> labels;
    const SpirvInstruction& terminator = block.instructions.back();
    if (terminator.opcode == spv::OpBranch)
        labels = {terminator[0]};
    if (terminator.opcode == spv::OpBranchConditional)
        labels = {terminator[1], terminator[2]};
    if (terminator.opcode == spv::OpSwitch) {
        for (const SwitchCase& option : switchCases(module, terminator))
            labels.push_back(option.label);
        labels.push_back(terminator[1]);
    }
    return labels;
}

// Reverse postorder, in which what is visited first comes last.
std::vector<SpirvBlock> orderedBlocks(const Module& module, uint32_t function) {
    const std::vector<SpirvBlock> written = blocksAsWritten(module, function);
    std::unordered_map<uint32_t, const SpirvBlock*> unvisited;
    for (const SpirvBlock& block : written)
        unvisited[block.label] = &block;

    std::vector<std::pair<const SpirvBlock*, std::vector<uint32_t>>> path;
    const auto visit = [&](uint32_t label) {
        if (const auto node = unvisited.extract(label))
            path.emplace_back(node.mapped(), structuredSuccessors(module, *node.mapped()));
    };
    std::vector<SpirvBlock> ordered;
    for (visit(written.front().label); !path.empty();) {
        std::vector<uint32_t>& successors = path.back().second;
        if (successors.empty()) {
            ordered.push_back(*path.back().first);
            path.pop_back();
            continue;
        }
        const uint32_t next = successors.back();
        successors.pop_back();
        visit(next);
    }
    std::ranges::reverse(ordered);
    return ordered;
}

} // namespace reticle
