// The pipeline state that a pass or a draw may set.
#include "frontend/project/description.h"

namespace reticle::project {
namespace {

void readBlend(const Value& description, VkPipelineColorBlendAttachmentState& blend) {
    blend = {.blendEnable = !description.isFalse(),
             .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
             .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
             .colorWriteMask = blend.colorWriteMask};
    if (description.isFalse())
        return;
    if (description.isText()) {
        enum Preset { Alpha, Premultiplied, Add };
        const Preset preset =
            description.choice(EnumNames<Preset>{"blend", {"alpha", "premultiplied", "add"}});
        blend.srcColorBlendFactor = preset == Alpha ? VK_BLEND_FACTOR_SRC_ALPHA : VK_BLEND_FACTOR_ONE;
        blend.dstColorBlendFactor = blend.dstAlphaBlendFactor =
            preset == Add ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
        return;
    }
    description.read([&](Table& table) {
        if (const auto value = table["src"])
            blend.srcColorBlendFactor = blend.srcAlphaBlendFactor = value->choice(blendFactorNames);
        if (const auto value = table["dst"])
            blend.dstColorBlendFactor = blend.dstAlphaBlendFactor = value->choice(blendFactorNames);
        if (const auto value = table["op"])
            blend.colorBlendOp = blend.alphaBlendOp = value->choice(blendOpNames);
        if (const auto value = table["src_alpha"])
            blend.srcAlphaBlendFactor = value->choice(blendFactorNames);
        if (const auto value = table["dst_alpha"])
            blend.dstAlphaBlendFactor = value->choice(blendFactorNames);
        if (const auto value = table["alpha_op"])
            blend.alphaBlendOp = value->choice(blendOpNames);
    });
}

VkColorComponentFlags readWriteMask(const Value& value) {
    VkColorComponentFlags mask = 0;
    for (const char letter : lowerCase(value.text())) {
        const size_t channel = std::string_view("rgba").find(letter);
        if (channel == std::string_view::npos)
            value.failExpecting("made of the letters r, g, b and a");
        mask |= 1U << channel;
    }
    return mask;
}

VkStencilOpState readStencil(const Value& description) {
    VkStencilOpState face{.compareOp = VK_COMPARE_OP_ALWAYS, .compareMask = 0xff, .writeMask = 0xff};
    description.read([&](Table& table) {
        if (const auto value = table["compare"])
            face.compareOp = value->choice(compareOpNames);
        for (const auto& [key, operation] :
             {std::pair{"pass", &face.passOp}, {"fail", &face.failOp}, {"depth_fail", &face.depthFailOp}})
            if (const auto value = table[key])
                *operation = value->choice(stencilOpNames);
        for (const auto& [key, bits] : {std::pair{"reference", &face.reference},
                                        {"compare_mask", &face.compareMask},
                                        {"write_mask", &face.writeMask}})
            if (const auto value = table[key])
                *bits = value->whole(0, 0xff);
    });
    return face;
}

DepthBias readDepthBias(const Value& description) {
    DepthBias bias;
    description.read([&](Table& table) {
        for (const auto& [key, amount] :
             {std::pair{"constant", &bias.constant}, {"slope", &bias.slope}, {"clamp", &bias.clamp}})
            if (const auto value = table[key])
                *amount = value->real();
    });
    return bias;
}

VkRect2D readRectangle(const Value& value) {
    const std::vector<Value> numbers = value.list(4, 4);
    return {{static_cast<int32_t>(numbers[0].whole(0, mostImageSide)),
             static_cast<int32_t>(numbers[1].whole(0, mostImageSide))},
            {numbers[2].whole(1, mostImageSide), numbers[3].whole(1, mostImageSide)}};
}

void readRasterState(Table& table, RasterState& raster) {
    if (const auto value = table["cull"])
        raster.cullMode = value->choice(cullModeNames);
    if (const auto value = table["front_face"])
        raster.frontFace = value->choice(frontFaceNames);
    if (const auto value = table["polygon"])
        raster.polygonMode = value->choice(polygonModeNames);
    if (const auto value = table["line_width"])
        raster.lineWidth = value->positive();
    if (const auto value = table["depth_clamp"])
        raster.depthClamp = value->boolean();
    if (const auto value = table["depth_bias"])
        raster.depthBias = value->isFalse() ? std::nullopt : std::optional(readDepthBias(*value));
}

void readDepthStencilState(Table& table, WorkSpec& work) {
    DepthStencilState& state = work.state.depthStencil;
    if (const auto value = table["depth_test"]) {
        work.setsDepthTest = true;
        state.depthTest = !value->isFalse();
        if (state.depthTest)
            state.depthCompare = value->choice(compareOpNames);
    }
    if (const auto value = table["depth_write"])
        state.depthWrite = value->boolean();
    if (const auto value = table["stencil"]) {
        state.stencilTest = !value->isFalse();
        if (state.stencilTest)
            state.front = state.back = readStencil(*value);
    }
}

} // namespace

void readPipelineState(Table& table, WorkSpec& work) {
    Pipeline& state = work.state;
    if (const auto value = table["topology"])
        state.vertexInput.topology = value->choice(topologyNames);
    if (const auto value = table["patch_size"])
        state.vertexInput.patchControlPoints = value->whole(1, 32);
    readRasterState(table, state.raster);
    readDepthStencilState(table, work);
    if (const auto value = table["blend"])
        readBlend(*value, state.blend.attachments.front());
    if (const auto value = table["color_write"])
        state.blend.attachments.front().colorWriteMask = readWriteMask(*value);
    if (const auto value = table["alpha_to_coverage"])
        state.multisample.alphaToCoverage = value->boolean();
    if (const auto value = table["viewport"])
        work.viewport = readRectangle(*value);
    if (const auto value = table["scissor"])
        work.scissor = readRectangle(*value);
}

} // namespace reticle::project
