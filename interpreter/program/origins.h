// Where each operation of a Program came from, for the analyses that watch whole frames. All is empty unless
// the program was lowered with `keepsOrigins`.
#pragma once

#include "interpreter/program/interface.h"
#include "interpreter/program/symbols.h"

#include <memory>

namespace reticle {

struct Probes;

// One SPIR-V instruction, in one inlined copy of its function.
struct Origin {
    SourceLine place;
    Handle<InlinedCall> call; // None in generated code.
    spv::Op opcode = spv::OpNop;
    uint32_t function = 0; // Of GLSL.std.450, or 0.
    uint32_t id = 0;       // Its result.
    uint32_t block = 0;    // Where its operations start.
};

// What a driver's compiler would probably make of an operation.
enum class Compiled : uint8_t {
    AsWritten,
    Absorbed,   // Into a neighbour: half of a fused multiply-add, a negation, a later word of a vector.
    Multiplied, // A division or a power that takes only multiplications.
};

struct OpOrigin {
    uint32_t origin = 0;
    uint32_t block = 0;     // Where it was written.
    uint32_t hoistedTo = 0; // The block before the outermost loop in which it is invariant, or its own.
    Compiled compiled = Compiled::AsWritten;
    uint8_t words = 1; // Of a memory access, with those that it absorbed.
};

struct StatementOrigin {
    uint32_t block = 0;
    uint32_t origin = 0;
};

struct Origins {
    std::vector<Origin> all;
    std::vector<OpOrigin> ofOp;
    std::vector<uint32_t> ofExit; // By block.
    std::vector<StatementOrigin> statements;
    // Once a batch has begun, they hold each lane's pixel, its global id, or its vertex and instance indices.
    std::array<Slot, 3> identity{};
    std::shared_ptr<const Probes> probes; // Of a program for checking.
};

} // namespace reticle
