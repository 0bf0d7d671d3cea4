// The interpreter's operations. Each works on single words, or on pairs of them for 64-bit numbers.
#pragma once

#include "interpreter/program/location.h"

#include <string_view>

namespace reticle {

// How an arithmetic operation reads its operands. Booleans are U32 with all bits or none set.
enum class Domain : uint8_t { U32, S32, F32, U64, S64, F64 };
constexpr size_t domainCount = 6;

constexpr uint32_t wordsIn(Domain domain) {
    return domain >= Domain::U64 ? 2 : 1;
}

// clang-format off
enum class Opcode : uint8_t {
    // Arithmetic: the result depends on the same lane's operands alone.
    Add, Subtract, Multiply, Divide, Remainder, MultiplyHigh, Min, Max, Fma,
    Equal, Less, LessOrEqual, And, Or, Xor, ShiftLeft, ShiftRight, Select,
    BitCount, BitReverse, LowestBit, HighestBit,
    Floor, Ceil, Trunc, RoundEven, Sqrt, Ldexp, Mantissa, Exponent,
    Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Exp, Exp2, Log, Log2, Pow,
    ToU32, ToS32, ToF32, ToU64, ToS64, ToF64, PackHalf, UnpackHalf,
    ScaleIndex,   // index, length, stride: the element's offset, or `outOfBounds`.
    AddSaturated, // Keeps an offset out of bounds.

    // The immediate is a variable's cell, and later its slot. Indexed forms take an offset in bytes.
    LoadCell, StoreCell, LoadIndexed, StoreIndexed, LoadTable, LoadHost,
    // They take a descriptor and an offset, or an address's low and high words. The immediate is added.
    LoadMemory, StoreMemory, BufferSize,
    Atomic, // Its immediate is an AtomicAction.

    Sample, Gather, QueryLod, // They take a texture, a sampler and the SampleRows that the immediate lists.
    ReadTexel, WriteTexel, QueryImage,

    Derivative, // Its immediate is a DerivativeKind.
    LaneIndex, Ballot, Shuffle,
    Scan, // Its immediate is a ScanAction.
    IsHelper, Discard,
    Print, // The immediate indexes Program::prints.

    // These do nothing, and exist only in a program for stepping. The immediate indexes the Symbols.
    Stop, Produce,
    // These do nothing, and exist only in a program for checking.
    Assert, // It takes the condition.
    Fence,  // Its immediate is a FenceAction.
    Probe,  // It gives its first operand. The second is true where the checker should look at the others.
    KeepAlive, // A variable's last moment. It is gone before the program runs.
};
// clang-format on
constexpr size_t opcodeCount = static_cast<size_t>(Opcode::KeepAlive) + 1;

constexpr bool isArithmetic(Opcode opcode) {
    return opcode <= Opcode::AddSaturated;
}

constexpr uint32_t outOfBounds = UINT32_MAX;

// The immediate of an arithmetic operation.
enum class Rounding : uint8_t { ToNearest, TowardZero };

// An opcode with all that is constant about it.
struct Operation {
    Opcode opcode = Opcode::Add;
    Domain domain = Domain::U32;
    Space space = Space::Registers;
    uint8_t bytes = 4;
    uint32_t immediate = 0;

    bool operator==(const Operation&) const = default;
};

struct AtomicAction {
    enum class Kind : uint8_t { Load, Exchange, CompareExchange, Combine };
    Kind kind = Kind::Load;
    Opcode combine = Opcode::Add;
    bool flushesSubnormals = false;
    uint8_t unused = 0;
};

// A memory barrier: alone, as part of a control barrier, or ahead of an atomic operation that releases.
struct FenceAction {
    bool ordersShared = false;
    bool ordersResources = false; // Buffers and images,
    bool reachesDevice = false;   // and for other workgroups too.
    bool joinsSubgroup = false;   // It is a subgroup's control barrier.
};

struct ScanAction {
    enum class Kind : uint8_t { Reduce, Inclusive, Exclusive };
    Kind kind = Kind::Reduce;
    Opcode combine = Opcode::Add;
    uint16_t cluster = 0;
};

enum class DerivativeKind : uint32_t { FineX, FineY, CoarseX, CoarseY };

// Bit positions in a sampling operation's immediate. Its operands come in this order.
enum SampleRow : uint32_t {
    SampleCoordinate = 0,
    SampleLayer = 3,
    SampleReference,
    SampleLod,
    SampleDx,
    SampleDy = SampleDx + 3,
    SampleBias = SampleDy + 3,
    SampleMinLod,
    SampleOffset,
    SampleGatherComponent = SampleOffset + 3,
    SampleRowCount,
};

// Texel operations take a descriptor, then x, y, z, layer, level and sample.
constexpr uint32_t texelOperands = 7;

// The results of QueryImage, which takes a descriptor and a level.
enum ImageFact : uint32_t {
    ImageWidth,
    ImageHeight,
    ImageDepth,
    ImageLayers,
    ImageLevels,
    ImageSamples,
    ImageFactCount
};

} // namespace reticle
