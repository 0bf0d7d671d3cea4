// What the checker's groups know of one another: the bad values that earlier commands stored, and those that
// one stage of a draw hands to the next.
#pragma once

#include "debugger/checks/births.h"

#include <mutex>
#include <unordered_map>

namespace reticle {

// What a checked command may have left in a resource, and answered for.
enum Stain : uint8_t { StainNone = 0, StainInfinite = 1, StainAny = 3 };

struct HandedBirth {
    uint32_t word = 0; // Among the stage's outputs.
    Birth birth;
};

struct HandedValues {
    const Program* program = nullptr;
    std::vector<bool> isWordAffected;
    // A vertex goes by a hash of its words. A control shader has one entry, for the patch that it ran last.
    std::unordered_map<uint64_t, std::vector<HandedBirth>> byVertex;
};

struct CommandMemory {
    CommandMemory(const Frame& whole, const Pipeline& bound, const ShaderInputs& given,
                  const BeginPass* around, const std::vector<uint8_t>& stains)
        : frame(whole), pipeline(bound), inputs(given), pass(around), earlierStains(stains) {}

    const Frame& frame;
    const Pipeline& pipeline;
    const ShaderInputs& inputs;
    const BeginPass* pass;                     // Of a draw.
    const std::vector<uint8_t>& earlierStains; // By resource.

    // It guards writes to the rest. A stage reads what the one before it handed on only while that rests.
    std::mutex mutex;
    std::map<ResourceId, uint8_t> newStains;
    std::array<HandedValues, 4> handed; // By spv::ExecutionModel.
};

} // namespace reticle
