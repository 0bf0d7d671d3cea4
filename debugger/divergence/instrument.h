// Rewrites a module so that one pixel's or one thread's invocations log their values in a storage buffer.
//
// The buffer starts with a LogHeader. Each invocation that matches it claims the next slot of LogRecords. It
// counts its values from 0, and writes every `stride`th from `first` on until the slot is full.
#pragma once

#include "debugger/divergence/logged_values.h"

#include <array>

namespace reticle {

struct LogHeader {
    std::array<uint32_t, 3> invocation{}; // A global id, or a pixel and 0.
    uint32_t claimed = 0;
    uint32_t slots = 0;
    uint32_t capacity = 0; // Of each slot.
    uint32_t first = 0;
    uint32_t stride = 0;
};

struct LogRecord {
    uint32_t site = 0; // From 1. It stays 0 in a record that was not written.
    std::array<uint32_t, 4> words{};
};

// A value takes several records if it is a matrix, or a vector of 64-bit numbers.
struct LogSite {
    LoggedValue value;
    const Type* type = nullptr; // Of the record's words. Narrow numbers are widened.
};

struct InstrumentedModule {
    std::vector<uint32_t> words; // It keeps its debug info, and only that entry point.
    std::vector<LogSite> sites;
};

// For a fragment or a compute shader. The buffer lies at that binding of set 0.
InstrumentedModule instrument(std::span<const uint32_t> spirv, spv::ExecutionModel stage,
                              const std::string& entry, uint32_t binding);

} // namespace reticle
