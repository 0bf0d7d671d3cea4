// The settings of a VkScript that are named after members of Vulkan's pipeline structures.
#include "frontend/amber/vkscript_reader.h"

namespace reticle::amber {
namespace {

bool readBoolean(Words& words) {
    static const EnumNames<int> names{"truth value", {"false", "true", "0", "1"}};
    return words.choice(names, "VK_") % 2 == 1;
}

// Names joined by vertical bars.
uint32_t readMask(Words& words, std::string_view prefix, const std::map<std::string_view, uint32_t>& values) {
    uint32_t mask = 0;
    do {
        std::string_view names = words.word("a mask");
        while (!names.empty()) {
            const std::string_view name = names.substr(0, names.find('|'));
            names.remove_prefix(std::min(name.size() + 1, names.size()));
            const auto found = values.find(Words::plainName(name, prefix));
            if (found == values.end() && !name.empty())
                words.fail("unknown flag '{}'", name);
            mask |= name.empty() ? 0 : found->second;
        }
    } while (!words.atEnd());
    return mask;
}

bool readFaceSetting(Words& words, std::string_view side, VkStencilOpState& face) {
    const auto accept = [&](std::string_view member) {
        return words.accept(fmt::format("{}.{}", side, member));
    };
    if (accept("failOp"))
        face.failOp = words.choice(stencilOpNames, "VK_STENCIL_OP_");
    else if (accept("passOp"))
        face.passOp = words.choice(stencilOpNames, "VK_STENCIL_OP_");
    else if (accept("depthFailOp"))
        face.depthFailOp = words.choice(stencilOpNames, "VK_STENCIL_OP_");
    else if (accept("compareOp"))
        face.compareOp = words.choice(compareOpNames, "VK_COMPARE_OP_");
    else if (accept("compareMask"))
        face.compareMask = words.whole("a mask");
    else if (accept("writeMask"))
        face.writeMask = words.whole("a mask");
    else if (accept("reference"))
        face.reference = words.whole("a value");
    else
        return false;
    return true;
}

bool readBlendSetting(Words& words, VkPipelineColorBlendAttachmentState& blend) {
    const std::map<std::string_view, VkBlendFactor*> factors{
        {"srcColorBlendFactor", &blend.srcColorBlendFactor},
        {"dstColorBlendFactor", &blend.dstColorBlendFactor},
        {"srcAlphaBlendFactor", &blend.srcAlphaBlendFactor},
        {"dstAlphaBlendFactor", &blend.dstAlphaBlendFactor}};
    if (const auto factor = factors.find(words.peek());
        factor != factors.end() && words.accept(factor->first))
        *factor->second = words.choice(blendFactorNames, "VK_BLEND_FACTOR_");
    else if (words.accept("blendEnable"))
        blend.blendEnable = readBoolean(words);
    else if (words.accept("colorBlendOp"))
        blend.colorBlendOp = readBlendOp(words);
    else if (words.accept("alphaBlendOp"))
        blend.alphaBlendOp = readBlendOp(words);
    else if (words.accept("colorWriteMask"))
        blend.colorWriteMask =
            readMask(words, "VK_COLOR_COMPONENT_", {{"r_bit", 1}, {"g_bit", 2}, {"b_bit", 4}, {"a_bit", 8}});
    else
        return false;
    return true;
}

bool readEnumSetting(Words& words, Pipeline& state, SwitchedState& switched) {
    if (words.accept("topology")) // Every draw has its own, as in Amber.
        words.choice(topologyNames, "VK_PRIMITIVE_TOPOLOGY_");
    else if (words.accept("polygonMode"))
        state.raster.polygonMode = words.choice(polygonModeNames, "VK_POLYGON_MODE_");
    else if (words.accept("frontFace"))
        state.raster.frontFace = words.choice(frontFaceNames, "VK_FRONT_FACE_");
    else if (words.accept("cullMode"))
        state.raster.cullMode = readMask(
            words, "VK_CULL_MODE_", {{"none", 0}, {"front_bit", 1}, {"back_bit", 2}, {"front_and_back", 3}});
    else if (words.accept("depthCompareOp"))
        state.depthStencil.depthCompare = words.choice(compareOpNames, "VK_COMPARE_OP_");
    else if (words.accept("logicOp"))
        switched.logicOp = words.choice(logicOpNames, "VK_LOGIC_OP_");
    else
        return false;
    return true;
}

bool readPlainSetting(Words& words, Pipeline& state, SwitchedState& switched) {
    const std::map<std::string_view, std::variant<bool*, float*>> settings{
        {"primitiveRestartEnable", &state.vertexInput.primitiveRestart},
        {"depthClampEnable", &state.raster.depthClamp},
        {"rasterizerDiscardEnable", &state.raster.discard},
        {"depthTestEnable", &state.depthStencil.depthTest},
        {"depthWriteEnable", &state.depthStencil.depthWrite},
        {"stencilTestEnable", &state.depthStencil.stencilTest},
        {"depthBiasEnable", &switched.depthBiasOn},
        {"depthBoundsTestEnable", &switched.depthBoundsOn},
        {"logicOpEnable", &switched.logicOpOn},
        {"lineWidth", &state.raster.lineWidth},
        {"depthBiasConstantFactor", &switched.depthBias.constant},
        {"depthBiasClamp", &switched.depthBias.clamp},
        {"depthBiasSlopeFactor", &switched.depthBias.slope},
        {"minDepthBounds", &switched.depthBounds.front()},
        {"maxDepthBounds", &switched.depthBounds.back()},
    };
    if (!settings.contains(words.peek()))
        return false;
    const auto setting = settings.at(words.word("a setting"));
    if (std::holds_alternative<bool*>(setting))
        *std::get<bool*>(setting) = readBoolean(words);
    else
        *std::get<float*>(setting) = words.real("a number");
    return true;
}

} // namespace

bool readStateSetting(VkScriptReader& reader, Words& words) {
    Pipeline& state = reader.pipeline.state;
    SwitchedState& switched = reader.switched;
    const bool found = readPlainSetting(words, state, switched) || readEnumSetting(words, state, switched) ||
                       readBlendSetting(words, state.blend.attachments.front()) ||
                       readFaceSetting(words, "front", state.depthStencil.front) ||
                       readFaceSetting(words, "back", state.depthStencil.back);
    state.raster.depthBias = switched.depthBiasOn ? std::optional(switched.depthBias) : std::nullopt;
    state.depthStencil.depthBounds =
        switched.depthBoundsOn ? std::optional(switched.depthBounds) : std::nullopt;
    state.blend.logicOp = switched.logicOpOn ? std::optional(switched.logicOp) : std::nullopt;
    return found;
}

} // namespace reticle::amber
