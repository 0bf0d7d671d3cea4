#include "replay/gpu/worker/prepare/samples.h"

#include "replay/gpu/worker/prepare/sample_shaders.h"

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

// Reorders between an image's bytes and its twin's. `from` may be short, and the rest is then zero.
Bytes reorderSamples(const ImageShape& shape, std::span<const std::byte> from, bool toTwin) {
    const size_t texelBytes = formatInfo(shape.format).blockBytes;
    const size_t pixels = size_t{shape.width} * shape.height;
    Bytes to(byteSize(shape));
    for (size_t index = 0; index < to.size() / texelBytes; ++index) {
        const size_t sample = index % shape.samples;
        const size_t pixel = index / shape.samples % pixels;
        const size_t layer = index / shape.samples / pixels;
        const size_t twinIndex = (layer * shape.samples + sample) * pixels + pixel;
        const size_t source = (toTwin ? index : twinIndex) * texelBytes;
        if (source < from.size())
            std::memcpy(&to[(toTwin ? twinIndex : index) * texelBytes], &from[source],
                        std::min(texelBytes, from.size() - source));
    }
    return to;
}

// Builds the commands that copy every sample of one image from or to its new twin.
class TwinCopy {
public:
    TwinCopy(Frame& frame, ResourceId image, bool isUpload)
        : frame_(frame), image_(image), shape_(frame[image].image.value()), isUpload_(isUpload) {
        if (isUpload && shape_.samples > 32)
            fail("unsupported",
                 "an image with more than 32 samples cannot be given first contents on the GPU");
        ImageShape flat = shape_;
        flat.layers *= std::exchange(flat.samples, 1);
        twin_ = frame.add(Resource{.label = frame[image].label, .size = byteSize(flat), .image = flat});
        if (isUpload) {
            const Blob contents = std::exchange(frame.resources[image.index].contents, {});
            frame.resources[twin_.index].contents = Blob(reorderSamples(shape_, contents.bytes(), true));
        }
        addPipelines();
    }

    ResourceId twin() const { return twin_; }

    void appendTo(std::vector<Command>& commands) const {
        for (uint32_t layer = 0; layer < shape_.layers; ++layer)
            for (uint32_t sample = 0; sample < shape_.samples; ++sample)
                appendPass(commands, layer, sample);
    }

private:
    struct Step {
        PipelineId pipeline;
        VkImageAspectFlags aspect = 0;
        uint32_t stencilBit = 0;
    };

    void addPipelines() {
        const FormatInfo& format = formatInfo(shape_.format);
        if (format.hasDepth)
            addPipeline(SampleKind::Depth, VK_IMAGE_ASPECT_DEPTH_BIT, {true, true, VK_COMPARE_OP_ALWAYS});
        for (uint32_t bit = 1; format.hasStencil && bit < 256; bit *= 2) {
            const VkStencilOpState set{.passOp = VK_STENCIL_OP_REPLACE,
                                       .compareOp = VK_COMPARE_OP_ALWAYS,
                                       .writeMask = bit,
                                       .reference = bit};
            addPipeline(SampleKind::StencilBit, VK_IMAGE_ASPECT_STENCIL_BIT,
                        {.stencilTest = true, .front = set, .back = set});
        }
        const SampleKind integer =
            format.kind == NumericKind::Sint ? SampleKind::Signed : SampleKind::Unsigned;
        if (steps_.empty())
            addPipeline(format.isInteger() ? integer : SampleKind::Float, VK_IMAGE_ASPECT_COLOR_BIT, {});
    }

    void addPipeline(SampleKind kind, VkImageAspectFlags aspect, const DepthStencilState& depthStencil) {
        const std::string label = "sample copy";
        const Pipeline pipeline{
            .label = label,
            .stages = {{VK_SHADER_STAGE_VERTEX_BIT, frame_.add(Shader{label, coveringVertexShader()})},
                       {VK_SHADER_STAGE_FRAGMENT_BIT,
                        frame_.add(Shader{label, sampleCopyShader(kind, !isUpload_)})}},
            .multisample = {.samples = isUpload_ ? shape_.samples : 1},
            .depthStencil = depthStencil};
        steps_.push_back({frame_.add(pipeline), aspect, depthStencil.front.writeMask});
    }

    void appendPass(std::vector<Command>& commands, uint32_t layer, uint32_t sample) const {
        ImageView source{.image = image_, .baseLayer = layer, .layers = 1};
        ImageView target{.image = twin_, .baseLayer = layer * shape_.samples + sample, .layers = 1};
        if (isUpload_)
            std::swap(source, target);
        BeginPass pass{.area = {{}, {shape_.width, shape_.height}}};
        (steps_[0].aspect == VK_IMAGE_ASPECT_COLOR_BIT ? pass.colors.emplace_back() : pass.depthStencil)
            .view = target;
        commands.push_back({std::move(pass)});
        for (const Step& step : steps_) {
            source.aspect = step.aspect;
            const SampleCopyConstants constants{isUpload_ ? 0 : sample, isUpload_ ? 1U << sample : 1,
                                                step.stencilBit};
            const auto bytes = std::as_bytes(std::span(&constants, 1));
            const DescriptorBinding binding{.type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                            .elements = {{.image = source}}};
            commands.push_back({Draw{.pipeline = step.pipeline,
                                     .inputs = {{binding}, Bytes(bytes.begin(), bytes.end())},
                                     .count = 3}});
        }
        commands.push_back({EndPass{}});
    }

    Frame& frame_;
    ResourceId image_;
    ImageShape shape_;
    bool isUpload_;
    ResourceId twin_;
    std::vector<Step> steps_;
};

bool isMultisampled(const Resource& resource) {
    return resource.image && resource.image->samples > 1;
}

} // namespace

SampleTransfers::SampleTransfers(GpuJob& job) {
    Frame& frame = job.frame;
    std::vector<Command> uploads;
    for (uint32_t i = 0; i < frame.resources.size(); ++i)
        if (isMultisampled(frame.resources[i]) && !frame.resources[i].contents.empty())
            TwinCopy(frame, {i}, true).appendTo(uploads);
    ownCommands_ = {uploads.size(), uploads.size() + frame.commands.size()};
    frame.commands.insert(frame.commands.begin(), uploads.begin(), uploads.end());

    for (ResourceId& wanted : job.wanted) {
        if (!isMultisampled(frame[wanted]))
            continue;
        const TwinCopy copy(frame, wanted, false);
        copy.appendTo(frame.commands);
        originals_[copy.twin()] = {wanted, frame[wanted].image.value()};
        wanted = copy.twin();
    }
}

std::optional<std::pair<ResourceId, Bytes>>
SampleTransfers::gather(ResourceId twin, std::span<const std::byte> contents) const {
    const auto found = originals_.find(twin);
    if (found == originals_.end())
        return std::nullopt;
    const auto& [image, shape] = found->second;
    return std::pair(image, reorderSamples(shape, contents, false));
}

} // namespace reticle
