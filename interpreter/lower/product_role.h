// What a Produce marks in a program that was lowered with `tracesValues`. It is in the operation's `bytes`.
#pragma once

#include <cstdint>

namespace reticle {

// The value of the first four is in words of its own, and every later use goes through those words.
enum class ProductRole : uint8_t {
    Assignment,
    Parameter,
    Read,     // Of a buffer or of shared memory.
    Input,    // Of the stage.
    Atomic,   // What the atomic operation before it has left.
    Operands, // Of the instruction before it, as a struct. The name is the function's.
};

} // namespace reticle
