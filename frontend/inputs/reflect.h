// What a module asks of whoever runs it.
#pragma once

#include "frame/pipeline.h"
#include "frontend/inputs/field.h"

namespace reticle {

struct ShaderResource {
    std::string name;      // The variable's. Empty for a block with no instance name.
    std::string blockName; // Empty for what is no block.
    std::string type;      // As GLSL spells it.
    uint32_t set = 0;
    uint32_t binding = 0;
    VkDescriptorType descriptor = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    uint32_t count = 1; // Of an array of descriptors.
    bool used = false;  // By the entry point's code.
    bool writable = false;
    Field block;

    // Of an image or a texel buffer.
    VkImageViewType view = VK_IMAGE_VIEW_TYPE_2D;
    ScalarType::Kind texel = ScalarType::Kind::Float;
    VkFormat format = VK_FORMAT_UNDEFINED; // Where the shader names one.
    bool shadow = false;
    bool multisampled = false;

    uint32_t variable = 0; // Its id in the module.

    const std::string& label() const { return blockName.empty() ? name : blockName; }
};

struct SpecializationConstant {
    uint32_t id = 0;
    Field field; // One for a workgroup's size that has no name is called local_size_x, _y or _z.
    uint64_t bits = 0;
};

// One location of a stage's input or output. A matrix, an array or a block gives several.
struct Varying {
    std::string name; // The variable's, with an index or a member's name where it has several.
    uint32_t location = 0;
    uint32_t component = 0;
    ScalarType scalar;
    uint32_t size = 4; // In components.
    bool used = false;
};

struct Reflection {
    std::vector<ShaderResource> resources;
    std::optional<ShaderResource> pushConstants;
    std::vector<SpecializationConstant> constants;
    std::vector<Varying> inputs; // Without the built-in ones, by location.
    std::vector<Varying> outputs;
    std::array<uint32_t, 3> workgroupSize{1, 1, 1};
};

// Sizes and values are those after the stage's specialization. Its `shader` is not looked at.
Reflection reflect(const Blob& spirv, const PipelineStage& stage);

// For CompileRequest::inputLocations of the next stage.
std::map<std::string, uint32_t> outputLocations(const Reflection& reflection);

// With 32 bits a channel.
VkFormat fourChannelFormat(ScalarType::Kind kind);

// "uvec3", "mat2x4", "double".
std::string glslTypeName(ScalarType scalar, uint32_t rows, uint32_t columns = 1);

} // namespace reticle
