// The vkCmdSet functions.
#include "capture/layer/commands/command_hooks.h"

namespace reticle::layer {
namespace {

// set(state, the arguments).
template <class Names, class Set>
void addSetting(Hooks& hooks, const Names& names, const char* parameters, Set) {
    addPlainCommand(hooks, names, parameters, [](Playback& playback, auto... values) {
        Set{}(playback.bound.changeState(), values...);
    });
}

// For those that take a first index, a count and an array: set(state, index, item).
template <class Set>
struct SetEach {
    template <class Item>
    void operator()(Recording& recording, uint32_t first, uint32_t count, const Item* given) const {
        recording.add([first, values = recording.keep(given, count)](Playback& playback) {
            RETICLE_DESCRIBE(playback, first, values);
            for (uint32_t i = 0; i < values.size(); ++i)
                Set{}(playback.bound.changeState(), first + i, values[i]);
        });
    }
};

template <class Names, class Set>
void addArraySetting(Hooks& hooks, const Names& names, Set) {
    addCommand(hooks, names, SetEach<Set>());
}

// For those that take a count and an array, which is all of that state: set(state, items).
template <class Names, class Set>
void addListSetting(Hooks& hooks, const Names& names, Set) {
    addCommand(hooks, names, [](Recording& recording, uint32_t count, const auto* given) {
        recording.add([values = recording.keep(given, count)](Playback& playback) {
            RETICLE_DESCRIBE(playback, values);
            Set{}(playback.bound.changeState(), values);
        });
    });
}

template <class Item>
void setItem(std::vector<Item>& items, uint32_t index, const Item& item) {
    items.resize(std::max<size_t>(items.size(), index + 1));
    items[index] = item;
}

template <class Change>
void changeFaces(GraphicsState& state, VkStencilFaceFlags faces, const Change& change) {
    if ((faces & VK_STENCIL_FACE_FRONT_BIT) != 0)
        change(state.depthStencil.front);
    if ((faces & VK_STENCIL_FACE_BACK_BIT) != 0)
        change(state.depthStencil.back);
}

template <auto Member>
void setStencilWord(GraphicsState& state, VkStencilFaceFlags faces, uint32_t value) {
    changeFaces(state, faces, [&](VkStencilOpState& face) { face.*Member = value; });
}

void setStencilOperations(GraphicsState& state, VkStencilFaceFlags faces, VkStencilOp failed,
                          VkStencilOp passed, VkStencilOp depthFailed, VkCompareOp compare) {
    changeFaces(state, faces, [&](VkStencilOpState& face) {
        face = {failed, passed, depthFailed, compare, face.compareMask, face.writeMask, face.reference};
    });
}

void noteVertexInput(Recording& recording, uint32_t bindingCount,
                     const VkVertexInputBindingDescription2EXT* bindings, uint32_t attributeCount,
                     const VkVertexInputAttributeDescription2EXT* attributes) {
    recording.add([=, bindings = recording.keep(bindings, bindingCount),
                   attributes = recording.keep(attributes, attributeCount)](Playback& playback) {
        RETICLE_DESCRIBE(playback, bindingCount, attributeCount);
        GraphicsState& state = playback.bound.changeState();
        state.input.bindings.clear();
        state.input.attributes.clear();
        state.input.divisors.clear();
        for (const auto& each : bindings) {
            state.input.bindings.push_back({each.binding, each.stride, each.inputRate});
            state.strides[each.binding] = each.stride;
            if (each.inputRate == VK_VERTEX_INPUT_RATE_INSTANCE)
                state.input.divisors[each.binding] = each.divisor;
        }
        for (const auto& each : attributes)
            state.input.attributes.push_back({each.location, each.binding, each.format, each.offset});
    });
}

void setBlendEquation(GraphicsState& state, uint32_t index, const VkColorBlendEquationEXT& given) {
    VkPipelineColorBlendAttachmentState& blend = state.blends.at(index);
    blend = {blend.blendEnable,  given.srcColorBlendFactor, given.dstColorBlendFactor,
             given.colorBlendOp, given.srcAlphaBlendFactor, given.dstAlphaBlendFactor,
             given.alphaBlendOp, blend.colorWriteMask};
}

// The function, its suffixes, and `member = value`, where `value` is its one argument.
#define RETICLE_SETTING(names, assignment)                                                                   \
    addSetting(hooks, names, "value", [](GraphicsState& state, auto value) { state.assignment; })

void addInputSettings(Hooks& hooks) {
    addCommand(hooks, RETICLE_VK(vkCmdSetVertexInputEXT), Calling<noteVertexInput>());
    RETICLE_SETTING(RETICLE_VK(vkCmdSetPrimitiveTopology, "EXT"), input.topology = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetPrimitiveRestartEnable, "EXT"), input.primitiveRestart = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetPatchControlPointsEXT), input.patchControlPoints = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetTessellationDomainOriginEXT),
                    input.lowerLeftDomain = value == VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT);
}

void addRasterSettings(Hooks& hooks) {
    addArraySetting(
        hooks, RETICLE_VK(vkCmdSetViewport),
        [](GraphicsState& state, uint32_t i, const auto& item) { setItem(state.viewports, i, item); });
    addArraySetting(
        hooks, RETICLE_VK(vkCmdSetScissor),
        [](GraphicsState& state, uint32_t i, const auto& item) { setItem(state.scissors, i, item); });
    addListSetting(hooks, RETICLE_VK(vkCmdSetViewportWithCount, "EXT"), [](GraphicsState& state, auto items) {
        state.viewports.assign(items.begin(), items.end());
        state.viewportCount = items.size();
    });
    addListSetting(hooks, RETICLE_VK(vkCmdSetScissorWithCount, "EXT"), [](GraphicsState& state, auto items) {
        state.scissors.assign(items.begin(), items.end());
        state.scissorCount = items.size();
    });
    RETICLE_SETTING(RETICLE_VK(vkCmdSetPolygonModeEXT), raster.polygonMode = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetCullMode, "EXT"), raster.cullMode = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetFrontFace, "EXT"), raster.frontFace = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetRasterizerDiscardEnable, "EXT"), raster.discard = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthClampEnableEXT), raster.depthClamp = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthClipEnableEXT), raster.depthClip = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthClipNegativeOneToOneEXT), raster.depthFromMinusOne = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetProvokingVertexModeEXT),
                    raster.lastVertexProvokes = value == VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthBiasEnable, "EXT"), hasDepthBias = value != 0);
    addSetting(hooks, RETICLE_VK(vkCmdSetDepthBias), "constantFactor, clamp, slopeFactor",
               [](GraphicsState& state, auto... values) { state.depthBias = {values...}; });
    RETICLE_SETTING(RETICLE_VK(vkCmdSetLineWidth), raster.lineWidth = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetLineRasterizationModeEXT), lineMode = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetLineStippleEnableEXT), isStippled = value != 0);
    addListedCommand(hooks, RETICLE_NEWER_VK(vkCmdSetLineStipple, "KHR", "EXT"), "factor, pattern");
}

void addDepthStencilSettings(Hooks& hooks) {
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthTestEnable, "EXT"), depthStencil.depthTest = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthWriteEnable, "EXT"), depthStencil.depthWrite = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthCompareOp, "EXT"), depthStencil.depthCompare = value);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetDepthBoundsTestEnable, "EXT"), hasDepthBounds = value != 0);
    addSetting(hooks, RETICLE_VK(vkCmdSetDepthBounds), "minDepthBounds, maxDepthBounds",
               [](GraphicsState& state, auto... values) { state.depthBounds = {values...}; });
    RETICLE_SETTING(RETICLE_VK(vkCmdSetStencilTestEnable, "EXT"), depthStencil.stencilTest = value != 0);
    addSetting(hooks, RETICLE_VK(vkCmdSetStencilOp, "EXT"),
               "faceMask, failOp, passOp, depthFailOp, compareOp", Calling<setStencilOperations>());
    addSetting(hooks, RETICLE_VK(vkCmdSetStencilCompareMask), "faceMask, compareMask",
               Calling<setStencilWord<&VkStencilOpState::compareMask>>());
    addSetting(hooks, RETICLE_VK(vkCmdSetStencilWriteMask), "faceMask, writeMask",
               Calling<setStencilWord<&VkStencilOpState::writeMask>>());
    addSetting(hooks, RETICLE_VK(vkCmdSetStencilReference), "faceMask, reference",
               Calling<setStencilWord<&VkStencilOpState::reference>>());
}

void addOutputSettings(Hooks& hooks) {
    RETICLE_SETTING(RETICLE_VK(vkCmdSetRasterizationSamplesEXT), multisample.samples = value);
    addCommand(hooks, RETICLE_VK(vkCmdSetSampleMaskEXT),
               [](Recording& recording, auto, const VkSampleMask* words) {
                   recording.add([mask = words != nullptr ? *words : UINT32_MAX](Playback& playback) {
                       RETICLE_DESCRIBE(playback, mask);
                       playback.bound.changeState().multisample.sampleMask = mask;
                   });
               });
    RETICLE_SETTING(RETICLE_VK(vkCmdSetAlphaToCoverageEnableEXT), multisample.alphaToCoverage = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetAlphaToOneEnableEXT), multisample.alphaToOne = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetLogicOpEnableEXT), hasLogicOp = value != 0);
    RETICLE_SETTING(RETICLE_VK(vkCmdSetLogicOpEXT), logicOp = value);
    addCommand(hooks, RETICLE_VK(vkCmdSetBlendConstants), [](Recording& recording, const float* given) {
        recording.add([blendConstants = recording.keep(given, 4)](Playback& playback) {
            RETICLE_DESCRIBE(playback, blendConstants);
            std::ranges::copy(blendConstants, playback.bound.changeState().blendConstants.begin());
        });
    });
    addListSetting(hooks, RETICLE_VK(vkCmdSetColorWriteEnableEXT),
                   [](GraphicsState& state, auto enables) { state.setColorWriteEnables(enables); });
    addArraySetting(
        hooks, RETICLE_VK(vkCmdSetColorBlendEnableEXT),
        [](GraphicsState& state, uint32_t i, VkBool32 isOn) { state.blends.at(i).blendEnable = isOn; });
    addArraySetting(
        hooks, RETICLE_VK(vkCmdSetColorWriteMaskEXT),
        [](GraphicsState& state, uint32_t i, VkFlags mask) { state.blends.at(i).colorWriteMask = mask; });
    addArraySetting(hooks, RETICLE_VK(vkCmdSetColorBlendEquationEXT), Calling<setBlendEquation>());
}

#undef RETICLE_SETTING

} // namespace

void addDynamicStateCommands(Hooks& hooks) {
    addInputSettings(hooks);
    addRasterSettings(hooks);
    addDepthStencilSettings(hooks);
    addOutputSettings(hooks);
}

} // namespace reticle::layer
