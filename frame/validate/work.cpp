// Passes, draws and dispatches.
#include "frame/extents.h"
#include "frame/validate/checks.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace reticle::validation {
namespace {

bool liesWithin(const VkRect2D& inner, const VkRect2D& outer) {
    return inner.offset.x >= outer.offset.x && inner.offset.y >= outer.offset.y &&
           fitsIn(inner.offset.x - outer.offset.x, inner.extent.width, outer.extent.width) &&
           fitsIn(inner.offset.y - outer.offset.y, inner.extent.height, outer.extent.height);
}

void checkTarget(const Frame& frame, const BeginPass& pass, const ImageView& view) {
    if (!view.image)
        return;
    checkView(frame, view);
    const ImageShape& shape = imageOf(frame, view.image);
    const LevelLayout level = levelLayout(shape, view.baseLevel);
    expect(formatInfo(shape.format).blockWidth == 1, "an attachment is compressed");
    if (shape.samples > 32)
        fail("unsupported", "an attachment with more than 32 samples is not supported");
    expect(view.type != VK_IMAGE_VIEW_TYPE_3D, "an attachment is a 3D view");
    expect(liesWithin(pass.area, {{}, {level.width, level.height}}),
           "its area reaches outside an attachment");
    const uint32_t layers = pass.viewMask != 0 ? std::bit_width(pass.viewMask) : pass.layers;
    expect(layers <= spelledOut(frame, view).layers, "it has more layers than an attachment");
}

void checkAttachment(const Frame& frame, const BeginPass& pass, const Attachment& attachment, bool isColor) {
    expect(attachment.view.image || !attachment.resolve.image, "it resolves an attachment that is not there");
    if (!attachment.view.image)
        return;
    checkTarget(frame, pass, attachment.view);
    checkTarget(frame, pass, attachment.resolve);
    const VkFormat format = spelledOut(frame, attachment.view).format;
    expect((aspectsOf(format) == VK_IMAGE_ASPECT_COLOR_BIT) == isColor,
           "a colour image is attached for depth, or the reverse");
    if (attachment.resolve.image)
        expect(imageOf(frame, attachment.view.image).samples > 1 &&
                   imageOf(frame, attachment.resolve.image).samples == 1 &&
                   spelledOut(frame, attachment.resolve).format == format,
               "a resolve must go from several samples to one, in the same format");
}

// 0 with no attachments.
uint32_t samplesOf(const Frame& frame, const BeginPass& pass) {
    uint32_t counts = pass.depthStencil.view.image ? imageOf(frame, pass.depthStencil.view.image).samples : 0;
    for (const Attachment& color : pass.colors)
        counts |= color.view.image ? imageOf(frame, color.view.image).samples : 0;
    expect(std::popcount(counts) <= 1, "its attachments differ in their sample counts");
    return counts;
}

void checkDescriptor(const Frame& frame, VkDescriptorType type, const Descriptor& descriptor) {
    checkRange(frame, descriptor.buffer);
    checkView(frame, descriptor.image);
    if (descriptor.sampler)
        checkSampler(*descriptor.sampler);
    const bool hasTexels =
        type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    if (hasTexels && descriptor.buffer.buffer)
        expect(formatInfo(descriptor.buffer.format).blockWidth == 1, "a texel buffer is compressed");
    if (!descriptor.image.image)
        return;
    const ImageShape& shape = imageOf(frame, descriptor.image.image);
    const VkImageViewType seen = descriptor.image.type;
    expect(shape.type != VK_IMAGE_TYPE_1D || seen == VK_IMAGE_VIEW_TYPE_1D ||
               seen == VK_IMAGE_VIEW_TYPE_1D_ARRAY,
           "a 1D image is bound as 2D");
    expect(type != VK_DESCRIPTOR_TYPE_STORAGE_IMAGE || formatInfo(shape.format).blockWidth == 1,
           "a storage image is compressed");
}

void checkInputs(const Frame& frame, const ShaderInputs& inputs, std::span<const ImageView> inputAttachments,
                 CheckedArrays& checked) {
    std::set<std::pair<uint32_t, uint32_t>> places;
    for (const DescriptorBinding& binding : inputs.descriptors) {
        expect(places.emplace(binding.set, binding.binding).second, "a descriptor binding is given twice");
        const bool isInput = binding.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
        if (binding.type > VK_DESCRIPTOR_TYPE_STORAGE_BUFFER && !isInput)
            fail("unsupported", "descriptors of type {} are not supported",
                 static_cast<uint32_t>(binding.type));
        checkName(binding.name);
        expectAtMost(isInput ? binding.elements.size() : 0, limits::inputAttachments, "input attachments");
        const std::pair array(binding.elements.identity(), binding.type);
        if (checked.contains(array))
            continue;
        for (const Descriptor& element : binding.elements) {
            checkDescriptor(frame, binding.type, element);
            if (isInput && element.image.image)
                expect(std::ranges::count(inputAttachments, element.image.image, &ImageView::image) != 0,
                       "an input attachment is not among its pass's inputs");
        }
        if (binding.elements.size() >= longDescriptorArray && !isInput)
            checked[array] = binding.elements;
    }
}

const Pipeline& pipelineOf(const Frame& frame, PipelineId id, VkShaderStageFlagBits stage) {
    expect(id.index < frame.pipelines.size(), "it names a pipeline that does not exist");
    expect(frame[id].find(stage) != nullptr, "its pipeline is of the wrong kind");
    return frame[id];
}

void checkWords(const Frame& frame, const BufferRange& range, uint64_t bytes) {
    bufferOf(frame, range.buffer);
    checkRange(frame, range);
    expect(range.offset % 4 == 0 && bytes <= sizeOf(frame, range),
           "its indirect arguments are not aligned, or reach past their buffer");
}

void checkCounts(const Frame& frame, const Draw& draw) {
    const bool isIndexed = static_cast<bool>(draw.indices.buffer);
    if (isIndexed) {
        checkRange(frame, draw.indices);
        expect(draw.indexType <= VK_INDEX_TYPE_UINT32 || draw.indexType == VK_INDEX_TYPE_UINT8_EXT,
               "its index type is unknown");
        const uint32_t bytes = indexBytes(draw.indexType);
        expect(draw.indices.offset % bytes == 0, "its indices are not aligned");
        expect(draw.indirect || fitsIn(draw.first, draw.count, sizeOf(frame, draw.indices) / bytes),
               "it draws more indices than its index buffer holds");
    }
    if (!draw.indirect)
        return;
    const IndirectDraws& draws = *draw.indirect;
    const uint64_t stride = indirectStride(draws, isIndexed);
    expect(draws.count <= 1 || (stride % 4 == 0 && stride >= indirectBytes(isIndexed)),
           "its indirect stride is too short or not aligned");
    checkWords(frame, draws.arguments,
               draws.count == 0 ? 0 : stride * (draws.count - 1) + indirectBytes(isIndexed));
    if (draws.countBuffer.buffer)
        checkWords(frame, draws.countBuffer, sizeof(uint32_t));
}

} // namespace

void check(const Frame& frame, const BeginPass& pass) {
    expect(pass.area.extent.width != 0 && pass.area.extent.height != 0 && pass.layers != 0,
           "its area is empty");
    constexpr uint32_t across = limits::texelsAcross;
    expect(liesWithin(pass.area, {{}, {across, across}}) && pass.layers <= across,
           "its area is larger than any image");
    expectAtMost(pass.colors.size(), limits::colorAttachments, "colour attachments");
    expectAtMost(pass.inputs.size(), limits::inputAttachments, "input attachments");
    for (const Attachment& color : pass.colors)
        checkAttachment(frame, pass, color, true);
    checkAttachment(frame, pass, pass.depthStencil, false);
    for (const ImageView& input : pass.inputs)
        checkTarget(frame, pass, input);
    samplesOf(frame, pass);
}

void checkInPass(const Frame& frame, const BeginPass& pass, const Draw& draw, CheckedArrays& checked) {
    const Pipeline& pipeline = pipelineOf(frame, draw.pipeline, VK_SHADER_STAGE_VERTEX_BIT);
    const uint32_t samples = samplesOf(frame, pass);
    expect(samples == 0 || samples == pipeline.multisample.samples,
           "its pipeline and its pass differ in their sample counts");
    checkInputs(frame, draw.inputs, pass.inputs, checked);
    for (const BufferRange& vertices : draw.vertexBuffers)
        checkRange(frame, vertices);
    checkCounts(frame, draw);
    for (const VkViewport& view : draw.viewports)
        expect(view.width > 0 &&
                   std::isfinite(view.x + view.y + view.width + view.height + view.minDepth + view.maxDepth),
               "a viewport is empty or not finite");
}

void checkInPass(const Frame&, const BeginPass& pass, const ClearAttachment& clear) {
    constexpr VkImageAspectFlags depthAndStencil = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    expect(clear.aspect == VK_IMAGE_ASPECT_COLOR_BIT ||
               (clear.aspect != 0 && (clear.aspect & ~depthAndStencil) == 0),
           "it must clear either a colour, or depth and stencil");
    expect((clear.aspect & VK_IMAGE_ASPECT_COLOR_BIT) == 0 || clear.color < pass.colors.size(),
           "it clears an attachment that does not exist");
    expect(liesWithin(clear.rect.rect, pass.area) &&
               fitsIn(clear.rect.baseArrayLayer, clear.rect.layerCount, pass.layers),
           "it clears outside its pass's area");
}

void check(const Frame& frame, const Dispatch& dispatch, CheckedArrays& checked) {
    pipelineOf(frame, dispatch.pipeline, VK_SHADER_STAGE_COMPUTE_BIT);
    checkInputs(frame, dispatch.inputs, {}, checked);
    if (dispatch.indirect.buffer)
        checkWords(frame, dispatch.indirect, sizeof(VkDispatchIndirectCommand));
}

} // namespace reticle::validation
