// Where a value of some type lies, and where its parts do. The interpreter's loads and the debugger's
// display both come through here, so they cannot disagree about a layout.
#pragma once

#include "interpreter/program/type.h"

namespace reticle {

enum class Space : uint8_t {
    Registers,     // Four bytes for each slot.
    HostRegisters, // Those of the batch that an expression looks at.
    Uniform,
    Storage,
    PushConstants,
    Shared,
    Address,
    Descriptors, // Images, samplers and arrays of blocks. Nothing is stored: `descriptor` is the value.
    Texel,       // Only for atomic operations.
};

struct Location {
    const Type* type = nullptr;
    Space space = Space::Registers;
    uint32_t descriptor = 0;
    uint64_t offset = 0; // In bytes.

    // Without it, a value lies as it is flattened, in words of four bytes.
    bool explicitLayout = false;
    uint32_t matrixStride = 0;
    bool rowMajor = false;
    // For an array of blocks, the space of each block.
    Space blockSpace = Space::Descriptors;

    Location part(uint32_t index) const;
    // From one element, column or component to the next: in bytes, or in descriptors.
    uint32_t stride() const;
    // Of a scalar or a pointer.
    uint32_t bytes() const;
};

// How many descriptors a variable of this type takes. An open array counts as one element.
uint32_t descriptorsIn(const Type& type);

} // namespace reticle
