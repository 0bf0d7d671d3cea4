// What a pipeline's shaders can reach. A capture keeps only that, however large the bound sets are.
#pragma once

#include "frame/pipeline.h"

namespace reticle::layer {

struct BindingUse {
    std::string name;
    uint32_t count = 0;      // How many elements are declared, or UINT32_MAX when only the set knows.
    bool isStoredTo = false; // Of a buffer.
    std::optional<uint32_t> inputAttachment;
};

struct ShaderUse {
    std::map<std::pair<uint32_t, uint32_t>, BindingUse> bindings; // By set and binding.
    bool usesPushConstants = false;
    bool usesDrawIndex = false;
    bool usesAddresses = false;
    bool storesToAddresses = false;
};

// Fails with "invalid-spirv".
void addShaderUse(const Blob& spirv, const PipelineStage& stage, ShaderUse& use);

} // namespace reticle::layer
