// A multisampled image cannot be copied to a buffer, so a compute shader fetches its samples.
#include "capture/layer/readback/resource_reader.h"
#include "frame/extents.h"

#include <spirv/unified1/spirv.hpp>

namespace reticle::layer {
namespace {

constexpr uint32_t samplesGroupWidth = 64;

struct SampleFetchConstants {
    uint32_t width;
    uint32_t pitch; // The width, rounded up to whole workgroups.
    uint32_t samples;
    uint32_t firstRow;
    uint32_t layer;
};

// It is written as words, since the layer links no compiler or assembler. In GLSL, for id = (x, row, sample):
//     texels[(id.y * samples + id.z) * pitch + id.x] = texelFetch(image, ivec3(id.x % width, firstRow + id.y,
//     layer), id.z);
// Texels of integers are `Uint` or `Sint`, and all others `Float`.
std::vector<uint32_t> sampleFetchShader(NumericKind kind) {
    using namespace spv;
    // clang-format off
    enum Id : uint32_t {
        Main = 1, Void, Function, Uint, Sint, Float, Uint3, Vector, Image, Array, Output, Constants, ImagePointer,
        OutputPointer, VectorPointer, ConstantsPointer, InputPointer, Source, Target, Given, Invocation, Zero, Start,
        Values, Width, Pitch, Samples, FirstRow, Layer, Place, X, Y, Sample, Column, Row, Coordinate, Texture, Texel,
        A, B, C, Index, Slot, Bound};
    const uint32_t scalar = kind == NumericKind::Uint ? Uint : kind == NumericKind::Sint ? Sint : Float;
    const uint32_t mainName = 0x6E69616D;
    const std::initializer_list<std::initializer_list<uint32_t>> instructions = {
        {OpCapability, CapabilityShader}, {OpMemoryModel, AddressingModelLogical, MemoryModelGLSL450},
        {OpEntryPoint, ExecutionModelGLCompute, Main, mainName, 0, Invocation},
        {OpExecutionMode, Main, ExecutionModeLocalSize, samplesGroupWidth, 1, 1},
        {OpDecorate, Invocation, DecorationBuiltIn, BuiltInGlobalInvocationId},
        {OpDecorate, Source, DecorationDescriptorSet, 0}, {OpDecorate, Source, DecorationBinding, 0},
        {OpDecorate, Target, DecorationDescriptorSet, 0}, {OpDecorate, Target, DecorationBinding, 1},
        {OpDecorate, Array, DecorationArrayStride, 16}, {OpDecorate, Output, DecorationBufferBlock},
        {OpMemberDecorate, Output, 0, DecorationOffset, 0}, {OpDecorate, Constants, DecorationBlock},
        {OpMemberDecorate, Constants, 0, DecorationOffset, 0}, {OpMemberDecorate, Constants, 1, DecorationOffset, 4},
        {OpMemberDecorate, Constants, 2, DecorationOffset, 8}, {OpMemberDecorate, Constants, 3, DecorationOffset, 12},
        {OpMemberDecorate, Constants, 4, DecorationOffset, 16},

        {OpTypeVoid, Void}, {OpTypeFunction, Function, Void}, {OpTypeInt, Uint, 32, 0}, {OpTypeInt, Sint, 32, 1},
        {OpTypeFloat, Float, 32}, {OpTypeVector, Uint3, Uint, 3}, {OpTypeVector, Vector, scalar, 4},
        {OpTypeImage, Image, scalar, Dim2D, 0, 1, 1, 1, ImageFormatUnknown}, {OpTypeRuntimeArray, Array, Vector},
        {OpTypeStruct, Output, Array}, {OpTypeStruct, Constants, Uint, Uint, Uint, Uint, Uint},
        {OpTypePointer, ImagePointer, StorageClassUniformConstant, Image},
        {OpTypePointer, OutputPointer, StorageClassUniform, Output},
        {OpTypePointer, VectorPointer, StorageClassUniform, Vector},
        {OpTypePointer, ConstantsPointer, StorageClassPushConstant, Constants},
        {OpTypePointer, InputPointer, StorageClassInput, Uint3}, {OpConstant, Uint, Zero, 0},
        {OpVariable, ImagePointer, Source, StorageClassUniformConstant},
        {OpVariable, OutputPointer, Target, StorageClassUniform},
        {OpVariable, ConstantsPointer, Given, StorageClassPushConstant},
        {OpVariable, InputPointer, Invocation, StorageClassInput},

        {OpFunction, Void, Main, 0, Function}, {OpLabel, Start}, {OpLoad, Constants, Values, Given},
        {OpCompositeExtract, Uint, Width, Values, 0}, {OpCompositeExtract, Uint, Pitch, Values, 1},
        {OpCompositeExtract, Uint, Samples, Values, 2}, {OpCompositeExtract, Uint, FirstRow, Values, 3},
        {OpCompositeExtract, Uint, Layer, Values, 4}, {OpLoad, Uint3, Place, Invocation},
        {OpCompositeExtract, Uint, X, Place, 0}, {OpCompositeExtract, Uint, Y, Place, 1},
        {OpCompositeExtract, Uint, Sample, Place, 2}, {OpUMod, Uint, Column, X, Width}, {OpIAdd, Uint, Row, FirstRow, Y},
        {OpCompositeConstruct, Uint3, Coordinate, Column, Row, Layer}, {OpLoad, Image, Texture, Source},
        {OpImageFetch, Vector, Texel, Texture, Coordinate, ImageOperandsSampleMask, Sample},
        {OpIMul, Uint, A, Y, Samples}, {OpIAdd, Uint, B, A, Sample}, {OpIMul, Uint, C, B, Pitch}, {OpIAdd, Uint, Index, C, X},
        {OpAccessChain, VectorPointer, Slot, Target, Zero, Index}, {OpStore, Slot, Texel}, {OpReturn}, {OpFunctionEnd}};
    // clang-format on
    std::vector<uint32_t> words{MagicNumber, 0x10000, 0, Bound, 0};
    for (const auto& instruction : instructions) {
        words.push_back(*instruction.begin() | instruction.size() << WordCountShift);
        words.insert(words.end(), instruction.begin() + 1, instruction.end());
    }
    return words;
}

// The pipeline and the descriptors that read one aspect of one image.
struct SampleFetcher {
    SampleFetcher(Device& device, const ImageObject& image, VkImageAspectFlags aspect, VkBuffer target) {
        const DeviceFunctions& vk = device.vk;
        const FormatInfo& format = formatInfo(image.shape.format);
        const auto words =
            sampleFetchShader(aspect == VK_IMAGE_ASPECT_STENCIL_BIT ? NumericKind::Uint : format.kind);
        const auto shader = makeOwned(
            device, vk.CreateShaderModule, vk.DestroyShaderModule,
            {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, words.size() * 4, words.data()});
        const VkDescriptorSetLayoutBinding bindings[] = {
            {0, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
            {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
        setLayout = makeOwned(device, vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout,
                              {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 2, bindings});
        const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(SampleFetchConstants)};
        layout = makeOwned(
            device, vk.CreatePipelineLayout, vk.DestroyPipelineLayout,
            {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &setLayout.handle, 1, &constants});
        const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                         nullptr, 0, VK_SHADER_STAGE_COMPUTE_BIT,
                                                         shader.handle, "main"},
                                               .layout = layout.handle};
        pipeline = {device, vk.DestroyPipeline};
        requireSuccess(
            device,
            vk.CreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline.handle),
            "vkCreateComputePipelines");

        view = makeOwned(device, vk.CreateImageView, vk.DestroyImageView,
                         {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          nullptr,
                          0,
                          image.handle,
                          VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                          format.format,
                          {},
                          {aspect, 0, 1, 0, image.shape.layers}});
        const VkDescriptorPoolSize sizes[] = {{bindings[0].descriptorType, 1},
                                              {bindings[1].descriptorType, 1}};
        pool = makeOwned(device, vk.CreateDescriptorPool, vk.DestroyDescriptorPool,
                         {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 2, sizes});
        const VkDescriptorSetAllocateInfo wanted{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                                 pool.handle, 1, &setLayout.handle};
        requireSuccess(device, vk.AllocateDescriptorSets(device.handle, &wanted, &set),
                       "vkAllocateDescriptorSets");
        const VkDescriptorImageInfo source{VK_NULL_HANDLE, view.handle,
                                           VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const VkDescriptorBufferInfo block{target, 0, mostBytes};
        const VkWriteDescriptorSet writes[] = {{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 0, 0, 1,
                                                bindings[0].descriptorType, &source},
                                               {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 1, 0, 1,
                                                bindings[1].descriptorType, nullptr, &block}};
        vk.UpdateDescriptorSets(device.handle, 2, writes, 0, nullptr);
    }

    void record(const Device& device, VkCommandBuffer commands, const SampleFetchConstants& constants,
                uint32_t rows) const {
        device.vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
        device.vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout.handle, 0, 1, &set,
                                        0, nullptr);
        device.vk.CmdPushConstants(commands, layout.handle, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants,
                                   &constants);
        device.vk.CmdDispatch(commands, constants.pitch / samplesGroupWidth, rows, constants.samples);
    }

    static constexpr uint64_t mostBytes = 32 << 20;

    Owned<VkDescriptorSetLayout> setLayout;
    Owned<VkPipelineLayout> layout;
    Owned<VkPipeline> pipeline;
    Owned<VkImageView> view;
    Owned<VkDescriptorPool> pool;
    VkDescriptorSet set = VK_NULL_HANDLE;
};

void storeSamples(const ImageShape& shape, VkImageAspectFlags aspect, const SampleFetchConstants& band,
                  uint32_t rows, const Texel* fetched, Bytes& texels) {
    const FormatInfo& format = formatInfo(shape.format);
    const LevelLayout level = levelLayout(shape, 0);
    // Depth is read first, and stencil then goes in beside it.
    const bool joinsDepth = aspect == VK_IMAGE_ASPECT_STENCIL_BIT && format.hasDepth;
    std::byte* block = &texels[band.layer * level.layerPitch + band.firstRow * level.rowPitch];
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t x = 0; x < band.width; ++x) {
            for (uint32_t sample = 0; sample < band.samples; ++sample, block += format.blockBytes) {
                const Texel& texel = fetched[(row * band.samples + sample) * band.pitch + x];
                encodeTexel(format, joinsDepth ? Texel{decodeTexel(format, block)[0], texel[0]} : texel,
                            block);
            }
        }
    }
}

} // namespace

Bytes readSamples(Device& device, OwnCommands& commands, QueueObject& queue, const ImageObject& image) {
    const ImageShape& shape = image.shape;
    const VkImageAspectFlags aspects = aspectsOf(shape.format);
    const OwnCommands::Staging& staging = commands.staging(SampleFetcher::mostBytes, queue.family);
    const uint32_t pitch = (shape.width + samplesGroupWidth - 1) / samplesGroupWidth * samplesGroupWidth;
    const uint32_t mostRows = SampleFetcher::mostBytes / (sizeof(Texel) * pitch * shape.samples);
    Bytes texels(byteSize(shape));
    for (const VkImageAspectFlags aspect :
         {VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_ASPECT_STENCIL_BIT}) {
        if ((aspects & aspect) == 0)
            continue;
        for (uint32_t layer = 0; layer < shape.layers; ++layer)
            if (image.layoutOf(aspect, 0, layer) == VK_IMAGE_LAYOUT_UNDEFINED)
                fail("unsupported", "only a part of it is defined");
        const SampleFetcher fetcher(device, image, aspect, staging.buffer.handle);
        for (uint32_t layer = 0; layer < shape.layers; ++layer) {
            for (uint32_t row = 0; row < shape.height; row += mostRows) {
                const SampleFetchConstants band{shape.width, pitch, shape.samples, row, layer};
                const uint32_t rows = std::min(mostRows, shape.height - row);
                commands.run(queue, VK_NULL_HANDLE, [&](VkCommandBuffer buffer) {
                    inLayout(device, buffer, image, aspects, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                             [&] { fetcher.record(device, buffer, band, rows); });
                });
                storeSamples(shape, aspect, band, rows, reinterpret_cast<const Texel*>(staging.bytes.data()),
                             texels);
            }
        }
    }
    return texels;
}

} // namespace reticle::layer
