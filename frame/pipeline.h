// All the state of a draw or a dispatch that is not a resource. Dynamic state is folded in.
#pragma once

#include "frame/shader.h"

#include <vulkan/vulkan_core.h>

#include <array>
#include <map>
#include <optional>

namespace reticle {

struct PipelineStage {
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
    ShaderId shader;
    std::string entry = "main";
    std::map<uint32_t, uint64_t> specialization; // Constant id to its bits, zero-extended.
    uint32_t requiredSubgroupSize = 0;           // 0 for any.
    VkPipelineShaderStageCreateFlags flags = 0;
};

struct VertexInputState {
    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    bool primitiveRestart = false;
    uint32_t patchControlPoints = 3;
    bool lowerLeftDomain = false;          // The origin of the tessellation domain.
    std::map<uint32_t, uint32_t> divisors; // By binding: how many instances share an element, if not 1.
};

struct DepthBias {
    float constant = 0;
    float clamp = 0;
    float slope = 0;
};

struct RasterState {
    VkPolygonMode polygonMode = VK_POLYGON_MODE_FILL;
    VkCullModeFlags cullMode = VK_CULL_MODE_NONE;
    VkFrontFace frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE;
    bool discard = false;
    bool depthClamp = false;
    std::optional<DepthBias> depthBias;
    float lineWidth = 1;
    std::optional<bool> depthClip;  // By default, clipping is on unless depth is clamped.
    bool depthFromMinusOne = false; // Clip space is OpenGL's, with z from -w to w.
    bool lastVertexProvokes = false;
};

struct MultisampleState {
    uint32_t samples = 1;
    std::optional<float> minSampleShading;
    uint32_t sampleMask = UINT32_MAX;
    bool alphaToCoverage = false;
    bool alphaToOne = false;
};

struct DepthStencilState {
    bool depthTest = false;
    bool depthWrite = false;
    VkCompareOp depthCompare = VK_COMPARE_OP_LESS;
    std::optional<std::array<float, 2>> depthBounds;
    bool stencilTest = false;
    VkStencilOpState front{};
    VkStencilOpState back{};
};

struct BlendState {
    // One for each colour attachment. An attachment with none is written whole, with no blending.
    std::vector<VkPipelineColorBlendAttachmentState> attachments;
    std::optional<VkLogicOp> logicOp;
    std::array<float, 4> constants{};
};

// A compute pipeline has one stage and leaves the rest at its defaults.
struct Pipeline {
    std::string label;
    std::vector<PipelineStage> stages;
    VertexInputState vertexInput;
    RasterState raster;
    MultisampleState multisample;
    DepthStencilState depthStencil;
    BlendState blend;

    const PipelineStage* find(VkShaderStageFlagBits wanted) const {
        for (const PipelineStage& stage : stages)
            if (stage.stage == wanted)
                return &stage;
        return nullptr;
    }
};
using PipelineId = Handle<Pipeline>;

} // namespace reticle
