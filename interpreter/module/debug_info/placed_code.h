// One function's instructions in the order in which they run, each with its place in the source.
#pragma once

#include "interpreter/module/debug_info/debug_tables.h"
#include "interpreter/module/function_blocks.h"

namespace reticle {

struct PlacedInstruction {
    const SpirvInstruction* instruction = nullptr;
    uint32_t block = 0;
    SourceLine written; // As its line instruction has it.
    uint32_t scope = 0;
    uint32_t instance = 0;
    bool lacksScope = false; // It follows a DebugNoScope, so those two are only the latest.
    uint32_t lineStart = 0;  // The order of its line instruction.
    // Its frames, each at the first line of its statement. None if it does nothing that a statement says.
    std::vector<SourceFrame> frames;
    int unfinishedLine = 0; // If it has no line: the statement that every way here is in.
};

struct PlacedCode {
    struct Block {
        SpirvBlock spirv;
        uint32_t first = 0; // In `instructions`.
        uint32_t end = 0;
        std::vector<uint32_t> predecessors; // Without back edges.
        uint32_t dominator = 0;
        // Of a loop's header: its continue target, and the first block after the loop.
        uint32_t continueBlock = 0;
        uint32_t loopEnd = 0;
    };

    uint32_t function = 0;
    std::vector<Block> blocks;
    std::vector<PlacedInstruction> instructions;    // An index here is an order.
    std::unordered_map<uint32_t, uint32_t> orderOf; // By result.

    // Whether the id has surely been computed when the instruction of that order runs.
    bool isAvailable(uint32_t id, uint32_t order) const;
};

PlacedCode placeCode(const Module& module, const DebugTables& tables, const DebugInfo& info,
                     uint32_t function);

// The calls around a scope, outermost first, without generated functions.
std::vector<SourceFrame> framesAround(const DebugTables& tables, const DebugInfo& info, uint32_t function,
                                      const PlacedInstruction& placed);

// The statements of the embedded texts that may assign to the variable.
std::vector<const SourceOutline::Assignment*> assignmentsTo(const DebugTables& tables,
                                                            const DebugLocal& local);

} // namespace reticle
