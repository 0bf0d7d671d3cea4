#include "replay/gpu/worker/prepare/abilities.h"

#include "base/error.h"

#include <algorithm>

namespace reticle {
namespace {

bool usesSecondSource(const VkPipelineColorBlendAttachmentState& blend) {
    return blend.blendEnable != VK_FALSE &&
           std::max({blend.srcColorBlendFactor, blend.dstColorBlendFactor, blend.srcAlphaBlendFactor,
                     blend.dstAlphaBlendFactor}) >= VK_BLEND_FACTOR_SRC1_COLOR;
}

const char* restartFeature(VkPrimitiveTopology topology) {
    switch (topology) {
    case VK_PRIMITIVE_TOPOLOGY_PATCH_LIST: return "primitiveTopologyPatchListRestart";
    case VK_PRIMITIVE_TOPOLOGY_POINT_LIST:
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST:
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST:
    case VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY:
    case VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY: return "primitiveTopologyListRestart";
    default: return "VK_VERSION_1_0";
    }
}

void requireVertexInput(const Abilities& abilities, const VertexInputState& input, const std::string& user) {
    const VkPhysicalDeviceLimits& limits = abilities.limits;
    for (const VkVertexInputBindingDescription& binding : input.bindings) {
        abilities.requireAtMost(binding.binding + 1ULL, limits.maxVertexInputBindings,
                                "maxVertexInputBindings", user);
        abilities.requireAtMost(binding.stride, limits.maxVertexInputBindingStride,
                                "maxVertexInputBindingStride", user);
    }
    for (const VkVertexInputAttributeDescription& attribute : input.attributes) {
        abilities.requireAtMost(attribute.location + 1ULL, limits.maxVertexInputAttributes,
                                "maxVertexInputAttributes", user);
        abilities.requireAtMost(attribute.offset, limits.maxVertexInputAttributeOffset,
                                "maxVertexInputAttributeOffset", user);
    }
    for (const auto& [binding, divisor] : input.divisors)
        abilities.require(divisor == 0 ? "vertexAttributeInstanceRateZeroDivisor"
                                       : "vertexAttributeInstanceRateDivisor",
                          user);
    if (input.primitiveRestart)
        abilities.require(restartFeature(input.topology), user);
    if (input.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST)
        abilities.requireAtMost(input.patchControlPoints, limits.maxTessellationPatchSize,
                                "maxTessellationPatchSize", user);
}

} // namespace

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        words.emplace_back(text.substr(0, text.find(' ')));
        text.remove_prefix(std::min(words.back().size() + 1, text.size()));
    }
    return words;
}

std::string nameForMessage(std::string_view kind, const std::string& label) {
    return label.empty() ? fmt::format("an unnamed {}", kind) : fmt::format("{} '{}'", kind, label);
}

void Abilities::refuse(std::string_view what, std::string_view user) const {
    fail("unsupported", "{} needs {}, which {} lacks", user, what, device);
}

void Abilities::require(std::string_view anyOf, std::string_view user) const {
    const std::vector<std::string> choices = wordsOf(anyOf);
    if (std::ranges::none_of(choices, [this](const std::string& name) { return has(name); }))
        refuse(choices.at(0), user);
}

void Abilities::requireAtMost(uint64_t wanted, uint64_t limit, std::string_view limitName,
                              std::string_view user) const {
    if (wanted > limit)
        fail("unsupported", "{} needs {} of {}, and {} has {}", user, limitName, wanted, device, limit);
}

void requireDeviceNeeds(const Abilities& abilities, const DeviceNeeds& needs) {
    for (const auto* names : {&needs.features, &needs.extensions})
        for (const std::string& name : *names)
            if (!abilities.has(name))
                abilities.refuse(name, "the frame");
}

void requireFixedFunctions(const Abilities& abilities, const Pipeline& pipeline) {
    const std::string user = nameForMessage("pipeline", pipeline.label);
    requireVertexInput(abilities, pipeline.vertexInput, user);
    const RasterState& raster = pipeline.raster;
    const std::pair<bool, const char*> features[] = {
        {raster.polygonMode != VK_POLYGON_MODE_FILL, "fillModeNonSolid"},
        {raster.depthClamp, "depthClamp"},
        {raster.depthClip == raster.depthClamp, "depthClipEnable"},
        {raster.depthFromMinusOne, "depthClipControl"},
        {raster.lastVertexProvokes, "provokingVertexLast"},
        {raster.depthBias && raster.depthBias->clamp != 0, "depthBiasClamp"},
        {raster.lineWidth != 1, "wideLines"},
        {pipeline.multisample.minSampleShading.has_value(), "sampleRateShading"},
        {pipeline.multisample.alphaToOne, "alphaToOne"},
        {pipeline.depthStencil.depthBounds.has_value(), "depthBounds"},
        {pipeline.blend.logicOp.has_value(), "logicOp"},
        {pipeline.blend.attachments.size() > 1, "independentBlend"},
        {std::ranges::any_of(pipeline.blend.attachments, usesSecondSource), "dualSrcBlend"},
    };
    for (const auto& [isUsed, feature] : features)
        if (isUsed)
            abilities.require(feature, user);
}

} // namespace reticle
