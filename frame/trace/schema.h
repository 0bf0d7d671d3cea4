// The manifest's fields, each declared once for both reading and writing. A field has its member's name, so
// renaming a member changes the file format.
#pragma once

#include "frame/frame.h"

#include <nlohmann/json.hpp>

namespace reticle::schema {

#define RETICLE_FIELD(member) visit(#member, object.member);

// The structured binding stops the build when a member is added to the type but not listed here.
#define RETICLE_FIELDS(Type, ...)                                                                            \
    template <class Visitor>                                                                                 \
    void fields(Visitor& visit, std::type_identity_t<Type>& object) {                                        \
        [[maybe_unused]] auto& [__VA_ARGS__] = object;                                                       \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(RETICLE_FIELD, __VA_ARGS__))                                \
    }

RETICLE_FIELDS(VkOffset2D, x, y)
RETICLE_FIELDS(VkOffset3D, x, y, z)
RETICLE_FIELDS(VkExtent2D, width, height)
RETICLE_FIELDS(VkExtent3D, width, height, depth)
RETICLE_FIELDS(VkRect2D, offset, extent)
RETICLE_FIELDS(VkViewport, x, y, width, height, minDepth, maxDepth)
RETICLE_FIELDS(VkComponentMapping, r, g, b, a)
RETICLE_FIELDS(VkClearRect, rect, baseArrayLayer, layerCount)
RETICLE_FIELDS(VkImageSubresourceLayers, aspectMask, mipLevel, baseArrayLayer, layerCount)
RETICLE_FIELDS(VkBufferCopy, srcOffset, dstOffset, size)
RETICLE_FIELDS(VkImageCopy, srcSubresource, srcOffset, dstSubresource, dstOffset, extent)
RETICLE_FIELDS(VkImageResolve, srcSubresource, srcOffset, dstSubresource, dstOffset, extent)
RETICLE_FIELDS(VkImageBlit, srcSubresource, srcOffsets, dstSubresource, dstOffsets)
RETICLE_FIELDS(VkBufferImageCopy, bufferOffset, bufferRowLength, bufferImageHeight, imageSubresource,
               imageOffset, imageExtent)
RETICLE_FIELDS(VkVertexInputBindingDescription, binding, stride, inputRate)
RETICLE_FIELDS(VkVertexInputAttributeDescription, location, binding, format, offset)
RETICLE_FIELDS(VkStencilOpState, failOp, passOp, depthFailOp, compareOp, compareMask, writeMask, reference)
RETICLE_FIELDS(VkPipelineColorBlendAttachmentState, blendEnable, srcColorBlendFactor, dstColorBlendFactor,
               colorBlendOp, srcAlphaBlendFactor, dstAlphaBlendFactor, alphaBlendOp, colorWriteMask)

RETICLE_FIELDS(ImageShape, type, format, width, height, depth, levels, layers, samples)
RETICLE_FIELDS(Sampler, magFilter, minFilter, mipmapMode, address, lodBias, minLod, maxLod, maxAnisotropy,
               compare, border, unnormalizedCoordinates)
RETICLE_FIELDS(MemoryRange, allocation, offset, size)
RETICLE_FIELDS(Resource, label, size, image, contents, deviceAddress, bottomUp, opaque, memory)
RETICLE_FIELDS(BufferRange, buffer, offset, size, format)
RETICLE_FIELDS(ImageView, image, type, format, aspect, baseLevel, levels, baseLayer, layers, swizzle)
RETICLE_FIELDS(Shader, label, spirv, sources)

RETICLE_FIELDS(PipelineStage, stage, shader, entry, specialization, requiredSubgroupSize, flags)
RETICLE_FIELDS(VertexInputState, bindings, attributes, topology, primitiveRestart, patchControlPoints,
               lowerLeftDomain, divisors)
RETICLE_FIELDS(DepthBias, constant, clamp, slope)
RETICLE_FIELDS(RasterState, polygonMode, cullMode, frontFace, discard, depthClamp, depthBias, lineWidth,
               depthClip, depthFromMinusOne, lastVertexProvokes)
RETICLE_FIELDS(MultisampleState, samples, minSampleShading, sampleMask, alphaToCoverage, alphaToOne)
RETICLE_FIELDS(DepthStencilState, depthTest, depthWrite, depthCompare, depthBounds, stencilTest, front, back)
RETICLE_FIELDS(BlendState, attachments, logicOp, constants)
RETICLE_FIELDS(Pipeline, label, stages, vertexInput, raster, multisample, depthStencil, blend)

RETICLE_FIELDS(Descriptor, buffer, image, sampler)
RETICLE_FIELDS(DescriptorBinding, set, binding, type, elements, name)
RETICLE_FIELDS(ShaderInputs, descriptors, pushConstants)
RETICLE_FIELDS(Attachment, view, load, clear, resolve)
RETICLE_FIELDS(BeginPass, area, layers, viewMask, colors, depthStencil, stencilLoad, inputs)
RETICLE_FIELDS(IndirectDraws, arguments, count, stride, countBuffer)
RETICLE_FIELDS(Draw, pipeline, inputs, vertexBuffers, indices, indexType, viewports, scissors, count, first,
               vertexOffset, instances, firstInstance, indirect)
RETICLE_FIELDS(Dispatch, pipeline, inputs, groups, baseGroup, indirect)
RETICLE_FIELDS(ClearAttachment, aspect, color, value, rect)
RETICLE_FIELDS(ClearImage, view, value)
RETICLE_FIELDS(FillBuffer, range, word)
RETICLE_FIELDS(WriteBuffer, buffer, offset, bytes, byHost)
RETICLE_FIELDS(CopyBuffer, from, to, regions)
RETICLE_FIELDS(CopyImage, from, to, regions)
RETICLE_FIELDS(CopyBufferImage, from, to, regions)
RETICLE_FIELDS(ResolveImage, from, to, regions)
RETICLE_FIELDS(Transfer<VkImageBlit>, from, to, regions)
RETICLE_FIELDS(Barrier, resources)
RETICLE_FIELDS(SemaphoreValue, semaphore, value)
RETICLE_FIELDS(Submit, queue, waits, signals)
RETICLE_FIELDS(Present, image, shown)
RETICLE_FIELDS(Command, action, label)

RETICLE_FIELDS(DeviceNeeds, name, features, extensions, subgroupSize)
RETICLE_FIELDS(ApiCall, function, arguments, command)
RETICLE_FIELDS(CaptureRecord, program, firstFrame, calls, unsupported, deviceLost)

// Its memo is not stored.
template <class Visitor>
void fields(Visitor& visit, Frame& object) {
    [[maybe_unused]] auto& [resources, shaders, pipelines, commands, device, capture, passMemo] = object;
    NLOHMANN_JSON_EXPAND(
        NLOHMANN_JSON_PASTE(RETICLE_FIELD, resources, shaders, pipelines, commands, device, capture))
}

template <class Visitor>
void fields(Visitor& visit, BlitImage& object) {
    fields(visit, static_cast<Transfer<VkImageBlit>&>(object));
    RETICLE_FIELD(filter)
}

template <class Visitor>
void fields(Visitor& visit, SourceFile& object) {
    RETICLE_FIELD(name)
    RETICLE_FIELD(text)
}

template <class Visitor, class Empty, std::enable_if_t<std::is_empty_v<Empty>, bool> = true>
void fields(Visitor&, Empty&) {}

#undef RETICLE_FIELDS
#undef RETICLE_FIELD

// An action's "type", in the variant's order.
constexpr std::array actionNames{
    "Submit",     "BeginCommandBuffer", "BeginGroup",      "EndGroup",     "BeginPass",  "EndPass",
    "Draw",       "Dispatch",           "ClearAttachment", "ClearImage",   "FillBuffer", "WriteBuffer",
    "CopyBuffer", "CopyImage",          "CopyBufferImage", "ResolveImage", "BlitImage",  "Barrier",
    "Present"};
static_assert(actionNames.size() == std::variant_size_v<Action>);

} // namespace reticle::schema
