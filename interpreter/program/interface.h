// What a lowered shader takes and gives: all that a caller must know in order to run it.
#pragma once

#include "interpreter/program/type.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reticle {

// A row of registers: one 32-bit word for each lane of a batch.
using Slot = uint32_t;

enum class Interpolation : uint8_t { Perspective, Linear, Flat };
enum class Sampling : uint8_t { Center, Centroid, Sample };

// One word of a stage's input or output. A 64-bit value takes two, low word first. Narrower types are
// widened to 32 bits here, and a true boolean has every bit set.
struct StageWord {
    std::optional<spv::BuiltIn> builtIn;
    uint32_t location = 0;
    uint32_t component = 0; // 0 to 3 within the location; for a built-in, which of its words.
    uint32_t index = 0;     // 1 for the second source of dual-source blending.
    Interpolation interpolation = Interpolation::Perspective;
    Sampling sampling = Sampling::Center;
    bool isFloat = true;
    Slot slot = 0;
    bool isSigned = false;
    // A copy that an interpolateAt function reads. It keeps its `sampling` under sample shading too.
    bool isPinned = false;
    std::string name; // Of its variable or block member. Empty when the module has none.
    // Which vertex of a patch or a primitive it belongs to, where the stage sees several.
    std::optional<uint32_t> vertex;
};

// Where a geometry shader leaves the vertices of stream 0.
struct EmittedVertices {
    Slot count = 0;
    // From here, each has the words of ShaderInterface::outputs in order, and then the number of its strip.
    Slot first = 0;
};

// Its elements are `count` entries, from `first`, of Bindings::descriptors.
struct DescriptorUse {
    uint32_t set = 0;
    uint32_t binding = 0;
    uint32_t first = 0;
    uint32_t count = 1;
    std::string name;
    const Type* type = nullptr; // Of one element. It lives as long as the Program.
    uint32_t lastWrite = 0;  // 0 if the shader never writes it; else greater for a later write in its code.
    bool isCoherent = false; // Declared so, in whole or in part, or under the Vulkan memory model.
};

struct ShaderInterface {
    spv::ExecutionModel stage = spv::ExecutionModelGLCompute;
    // The caller fills every input for each run. Built-ins that follow from the lane alone are not listed:
    // HelperInvocation, SubgroupSize, SubgroupLocalInvocationId and the subgroup masks.
    std::vector<StageWord> inputs;
    // Those of a tessellation control shader lie in shared memory, where `slot` counts words. Between the two
    // tessellation stages narrow types are not widened.
    std::vector<StageWord> outputs;
    EmittedVertices emitted;
    std::vector<DescriptorUse> descriptors;
    uint32_t descriptorCount = 0;
    std::map<spv::ExecutionMode, std::vector<uint32_t>> modes;
    std::array<uint32_t, 3> workgroupSize{1, 1, 1};
    uint32_t sharedBytes = 0;
    uint32_t subgroupSize = 32; // A subgroup is an aligned run of this many lanes.

    bool usesBarriers = false;
    bool usesSubgroups = false;
    bool usesDerivatives = false; // Implicit levels of detail included.
    bool discards = false;
    bool writesMemory = false; // Buffers or images.
};

} // namespace reticle
