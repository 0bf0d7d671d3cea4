// Turns the words at a Location into a Value.
#pragma once

#include "debugger/value.h"
#include "interpreter/program/spelling.h"
#include "interpreter/run/batch.h"
#include "interpreter/run/definedness.h"

#include <functional>

namespace reticle {

struct StoredWord {
    uint32_t bits = 0;
    ConstantSlot::State state = ConstantSlot::State::Known;
};

// One lane's registers.
struct LaneView {
    const Batch* batch = nullptr;
    const Definedness* definedness = nullptr;
    uint32_t lane = 0;

    StoredWord operator()(Slot slot) const;
};

// All that one invocation can see.
struct ValueSource {
    std::function<StoredWord(Slot)> registers;
    const Bindings* bindings = nullptr;
    std::span<std::byte> shared;
    const SharedState* sharedState = nullptr;
    Spelling spelling = Spelling::Glsl;
};

struct ReadOptions {
    size_t limit = 0;           // Of each array's elements; 0 for all.
    bool followsValues = false; // What has no value was optimized out.
};

Value readValue(const ValueSource& source, const Location& location, std::string name,
                const ReadOptions& options);

// How many elements an array has. A runtime array's fill the rest of its buffer.
uint64_t elementCount(const Location& array, uint64_t bufferBytes);
Value::Scalar scalarFromBits(const Type& type, uint64_t bits);

} // namespace reticle
