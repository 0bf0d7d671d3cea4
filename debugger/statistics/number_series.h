// A buffer's numbers as a few regular series, so that millions can be read without walking their types.
#pragma once

#include "debugger/resources/usage.h"

namespace reticle {

struct NumberSeries {
    struct Axis {
        uint64_t count = 0;
        uint64_t stride = 0; // In bytes.
    };
    std::string name; // It has a "[]" for each array. The axes of a vector or a matrix follow those.
    std::string type;
    uint64_t offset = 0;
    std::vector<Axis> axes;
    const Type* scalar = nullptr;       // Either this,
    const FormatInfo* packed = nullptr; // or each is a texel that needs decoding.

    bool isFloat() const { return scalar != nullptr && scalar->kind == Type::Kind::Float; }
    // The axes by falling stride, in which order division finds the indexes of an offset.
    std::vector<size_t> axesByStride() const;
    // Absent if none of its numbers starts there.
    std::optional<std::string> nameAt(uint64_t at) const;
};

// One way in which a command sees a range of a buffer. No number of it reaches past `end`.
struct TypedRange {
    ResourceId buffer;
    uint64_t start = 0;
    uint64_t end = 0;
    bool isWritten = false;
    std::vector<NumberSeries> series;

    bool overlaps(const TypedRange& other) const {
        return buffer == other.buffer && start < other.end && other.start < end;
    }
};

// Its blocks, its texel buffers and its vertex attributes.
std::vector<TypedRange> typedRangesOf(const Frame& frame, size_t command, EmulatedReplay& emulator);

} // namespace reticle
