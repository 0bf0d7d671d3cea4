// The table of kernels: for each operation, the function that runs it over a batch's lanes.
#pragma once

#include "interpreter/program/program.h"
#include "interpreter/run/bindings.h"
#include "interpreter/run/lanes.h"

namespace reticle {

// What a kernel sees of the batch. It may compute inactive lanes too, but changes no variable or memory
// for them.
struct Lanes {
    uint32_t* registers = nullptr;
    uint32_t width = 0;
    uint32_t vectors = 0; // Bit n is set when vector n has an active lane.
    LaneMask active = 0;
    LaneMask helpers = 0; // Discarded lanes included.
    LaneMask discarded = 0;
    const Program* program = nullptr;
    const Bindings* bindings = nullptr;
    std::span<std::byte> shared;
    const uint32_t* hostRegisters = nullptr;

    uint32_t* row(Slot slot) const { return registers + size_t{slot} * width; }
    const uint32_t* operand(const Op& op, size_t index) const { return row(program->operands(op)[index]); }
    uint32_t* result(const Op& op, size_t index = 0) const { return row(program->results(op)[index]); }
    LaneMask writers() const { return active & ~helpers; }
};

// An arithmetic operation for one lane, from its operands' words to its results'.
using ScalarKernel = void (*)(const uint32_t* operands, uint32_t* results);

struct KernelInfo {
    std::string_view name;
    Kernel kernel = nullptr;
    ScalarKernel scalar = nullptr;
    uint32_t results = 1; // Of an arithmetic operation.
};

// Fails with "unsupported" when the opcode has no kernel in that domain.
const KernelInfo& kernelFor(const Operation& operation);
// Unlike KernelInfo's own, these two obey an arithmetic operation's Rounding.
Kernel batchKernelFor(const Operation& operation);
void computeScalar(const Operation& operation, const uint32_t* operands, uint32_t* results);

// The lanes whose word is not zero. The row's words must have all bits or none set.
LaneMask lanesWhere(const uint32_t* row, uint32_t width);
// Adds `steps` to the counts of the lanes that were active, then makes `active` the active ones.
void switchLanes(Lanes& lanes, LaneMask active, uint32_t steps);

// The bytes that a lane's LoadMemory or StoreMemory reaches, or none when it is out of bounds.
std::span<std::byte> memoryAt(const Bindings& bindings, std::span<std::byte> shared, Space space,
                              uint32_t descriptor, uint64_t offset, uint32_t size);

} // namespace reticle
