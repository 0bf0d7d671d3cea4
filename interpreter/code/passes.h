// The steps from built Code to a Program, in the order in which `assemble` runs them. None changes a
// result's bits, and none changes the blocks.
#pragma once

#include "interpreter/code/flow.h"

namespace reticle {

// Registers are indexed with no check. This adds one wherever the offset is not proven to stay in its
// variable.
void confineIndexes(Code& code, const Flow& flow);
// glslang copies a whole constant array into a temporary to index it. This reads a table instead.
void findConstantTables(Code& code);
// Replaces loads by the words that were stored, folds constants, and reuses repeated computations.
void forwardValues(Code& code, const Flow& flow);
void removeDeadCode(Code& code);
// For the profiler: notes in each instruction's origin what a GPU's compiler would make of it.
void foreseeDriver(Code& code, const Flow& flow);
// Moves what is the same for every invocation into the prologue.
void hoistInvariants(Code& code);
// Passes through a cell each word that is used after the loop that computes it.
void isolateLoopResults(Code& code, const Flow& flow);

struct SlotAssignment {
    static constexpr Slot unused = UINT32_MAX;
    std::vector<Slot> ofWord;
    std::vector<Slot> ofCell;
    uint32_t count = 0;
};
// Words and cells that are never live together share a slot, so that a batch stays in the cache. A load's
// word shares its cell's slot when no store comes between, and the load is removed.
SlotAssignment assignSlots(Code& code, const Flow& flow);

// Fills in the program's operations and blocks, and gives each cell's slot. With `asWritten`, no value is
// forwarded, reused or hoisted.
std::vector<Slot> assemble(Code code, Program& program, bool asWritten = false);

} // namespace reticle
