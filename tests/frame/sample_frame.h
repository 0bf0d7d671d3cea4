// A valid frame with every kind of command. version1.rtrace was saved from it, so what is here must stay.
#pragma once

#include "frame/frame.h"

#include <cmath>
#include <stdexcept>

namespace reticle::sample {

constexpr ResourceId data{0};
constexpr ResourceId samples{1};
constexpr ResourceId picture{2};
constexpr ResourceId depth{3};
constexpr ResourceId dataTwin{4};

// Places in the list of commands.
constexpr size_t passAt = 3;
constexpr size_t drawAt = 4;
constexpr size_t endPassAt = 6;
constexpr size_t dispatchAt = 8;

inline void addResources(Frame& frame) {
    const auto addImage = [&](const char* label, const ImageShape& shape) {
        frame.add(Resource{.label = label, .size = byteSize(shape), .image = shape, .bottomUp = true});
    };
    frame.add(Resource{.label = "données", .size = 256, .contents = Blob::copyOf(std::array{1, 2, 3})});
    addImage("samples", {.format = VK_FORMAT_R8G8B8A8_UNORM, .width = 4, .height = 4, .samples = 4});
    addImage("picture", {.format = VK_FORMAT_R8G8B8A8_UNORM, .width = 4, .height = 4, .levels = 2});
    addImage("depth", {.format = VK_FORMAT_D32_SFLOAT_S8_UINT, .width = 4, .height = 4, .samples = 4});
    frame.add(Resource{.label = "twin", .size = 12, .contents = Blob::copyOf(std::array{1, 2, 3})});
}

inline void addPipelines(Frame& frame) {
    const ShaderId shader = frame.add(Shader{"both",
                                             Blob::copyOf(std::array{0x07230203, 0x10000, 0, 1, 0}),
                                             {{"a.glsl", "/home/someone/a.glsl", "void main() {}\n"}}});
    frame.add(Pipeline{.label = "lit",
                       .stages = {{VK_SHADER_STAGE_VERTEX_BIT, shader, "start", {{7, UINT64_MAX}}}},
                       .vertexInput = {{{0, 12}}, {{2, 0, VK_FORMAT_R32G32_SFLOAT, 4}}},
                       .raster = {.depthBias = DepthBias{0.1F, -INFINITY, NAN}},
                       .multisample = {.samples = 4, .minSampleShading = 0.5F},
                       .depthStencil = {.depthTest = true, .front = {.reference = 9}},
                       .blend = {{{.blendEnable = VK_TRUE, .colorWriteMask = 5}}, VK_LOGIC_OP_CLEAR}});
    frame.add(Pipeline{.stages = {{.shader = shader, .requiredSubgroupSize = 8}}});
}

inline Frame frame() {
    Frame frame{.device = {"A GPU", {"shaderInt64"}, {"VK_KHR_spirv_1_4"}, 32}};
    addResources(frame);
    addPipelines(frame);
    const VkImageSubresourceLayers top{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageSubresourceLayers small{VK_IMAGE_ASPECT_COLOR_BIT, 1, 0, 1};
    const DescriptorBinding texture{
        1,
        2,
        VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        {{.image = {.image = picture, .baseLevel = 1}, .sampler = Sampler{.compare = VK_COMPARE_OP_NEVER}}},
        "albedo"};
    const DescriptorBinding blocks{0, 3, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {{{data, 64, 16}}, {{dataTwin}}}};
    frame.commands = {
        {Submit{1, {{2, 3}}, {{2, 4}}}},
        {BeginCommandBuffer{}},
        {BeginGroup{}, "scene"},
        {BeginPass{.area = {{}, {4, 4}},
                   .colors = {{{samples}, VK_ATTACHMENT_LOAD_OP_CLEAR, {1, 2, 3, 4}, {picture}}},
                   .depthStencil = {{depth}, VK_ATTACHMENT_LOAD_OP_CLEAR}}},
        {Draw{.pipeline = {0},
              .inputs = {{texture}, {std::byte{255}}},
              .vertexBuffers = {{data}},
              .indices = {data, 16},
              .viewports = {{0, 4, 4, -4, 0, 1}},
              .count = 3,
              .vertexOffset = -2},
         "mesh"},
        {ClearAttachment{.rect = {{{1, 1}, {2, 2}}, 0, 1}}},
        {EndPass{}},
        {EndGroup{}},
        {Dispatch{.pipeline = {1}, .inputs = {{blocks}}, .indirect = {data, 32}}},
        {ClearImage{{picture}}},
        {FillBuffer{{data, 4}, 0xFFFFFFFF}},
        {WriteBuffer{data, 8, Blob::copyOf(std::array{9}), true}},
        {CopyBuffer{data, dataTwin, {{4, 0, 12}}}},
        {CopyImage{picture, picture, {{top, {2, 2, 0}, small, {}, {2, 2, 1}}}}},
        {CopyBufferImage{
            picture, data, {{.bufferOffset = 192, .imageSubresource = top, .imageExtent = {4, 4, 1}}}}},
        {ResolveImage{samples, picture, {{top, {}, top, {}, {4, 4, 1}}}}},
        {BlitImage{{picture, picture, {{top, {{}, {4, 4, 1}}, small, {{2, 2, 0}, {0, 0, 1}}}}},
                   VK_FILTER_LINEAR}},
        {Barrier{{picture}}},
        {Present{picture}},
    };
    return frame;
}

// The first command of its kind.
template <class Kind>
Kind& first(Frame& frame) {
    for (Command& command : frame.commands)
        if (auto* action = std::get_if<Kind>(&command.action))
            return *action;
    throw std::out_of_range("the frame has no such command");
}

} // namespace reticle::sample
