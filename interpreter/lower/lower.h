// Turns one entry point of a SPIR-V module into a Program. Types, decorations and ids are all resolved
// here, and never while running.
#pragma once

#include "interpreter/program/program.h"

#include <functional>
#include <memory>
#include <span>

namespace reticle {

struct Code;

struct LowerOptions {
    spv::ExecutionModel stage = spv::ExecutionModelGLCompute;
    std::string entry = "main";
    std::map<uint32_t, uint64_t> specialization;
    uint32_t subgroupSize = 32;
    uint32_t samples = 1;        // Of a fragment shader's attachments, for interpolateAtSample.
    uint32_t patchVertices = 32; // Of a tessellation shader's input.
    // The length of each descriptor array that the module leaves open, by set and binding.
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> descriptorCounts;
    // Keeps every stop and every variable of the source. The results have the same bits either way.
    bool forStepping = false;
    // With `forStepping`: may take out what an analysis does not need, before the code is optimized. The
    // program's symbols and interface still name cells then, and not slots.
    std::function<void(Code&, Program&)> narrow;
    // With `forStepping`: also a stop before each SPIR-V instruction, and a copy of its result.
    bool byInstruction = false;
    // With `forStepping` and `keepsOrigins`: every value takes the way that the source gives it, through
    // its variables, and is marked where it gets a name. See ProductRole.
    bool tracesValues = false;
    bool keepsOrigins = false;
    // With `keepsOrigins`: keeps assertions and memory barriers, and adds probes.
    bool forChecking = false;
    // With `forChecking`: what is the same for every invocation still runs where it was written,
    bool keepsFaultsInPlace = false;
    // and what may go wrong runs even if nothing uses its result.
    bool keepsUnusedFaults = false;
};

// Fails with "unsupported", naming the feature, or with "invalid-module".
std::shared_ptr<const Program> lower(std::span<const uint32_t> spirv, const LowerOptions& options);

} // namespace reticle
