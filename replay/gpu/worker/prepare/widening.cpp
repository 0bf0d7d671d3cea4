#include "replay/gpu/worker/prepare/widening.h"

#include "base/error.h"
#include "frame/access.h"
#include "frame/extents.h"
#include "replay/gpu/worker/prepare/abilities.h"
#include "replay/gpu/worker/prepare/usage.h"

namespace reticle {
namespace {

VkFormat wideFormatFor(const FormatInfo& format) {
    if (!format.isInteger())
        return VK_FORMAT_R32G32B32A32_SFLOAT;
    return format.kind == NumericKind::Sint ? VK_FORMAT_R32G32B32A32_SINT : VK_FORMAT_R32G32B32A32_UINT;
}

std::vector<Texel> decodeImage(const ImageShape& shape, const FormatInfo& format, const Blob& contents) {
    const std::byte* bytes = contents.bytes().data();
    std::vector<Texel> texels;
    for (uint32_t index = 0; index < shape.levels; ++index) {
        const LevelLayout level = levelLayout(shape, index);
        for (uint64_t slice = 0; slice < uint64_t{shape.layers} * level.depth; ++slice) {
            for (uint32_t y = 0; y < level.height; ++y) {
                const std::byte* row =
                    bytes + level.offset + slice * level.slicePitch + y / format.blockHeight * level.rowPitch;
                for (uint32_t x = 0; x < level.width; ++x)
                    texels.push_back(decodeTexel(format, row + x / format.blockWidth * format.blockBytes,
                                                 x % format.blockWidth, y % format.blockHeight));
            }
        }
    }
    return texels;
}

// A border colour takes the place of only the channels that the format has.
VkComponentMapping withMissingChannels(const VkComponentMapping& swizzle, const FormatInfo& format) {
    const auto source = [&](VkComponentSwizzle given, VkComponentSwizzle own) {
        const VkComponentSwizzle chosen = given == VK_COMPONENT_SWIZZLE_IDENTITY ? own : given;
        if (chosen < VK_COMPONENT_SWIZZLE_R + format.channels)
            return given;
        return chosen == VK_COMPONENT_SWIZZLE_A ? VK_COMPONENT_SWIZZLE_ONE : VK_COMPONENT_SWIZZLE_ZERO;
    };
    return {source(swizzle.r, VK_COMPONENT_SWIZZLE_R), source(swizzle.g, VK_COMPONENT_SWIZZLE_G),
            source(swizzle.b, VK_COMPONENT_SWIZZLE_B), source(swizzle.a, VK_COMPONENT_SWIZZLE_A)};
}

class Widener {
public:
    Widener(Frame& frame, const CanReadFormat& canRead)
        : frame_(frame), canRead_(canRead), written_(writtenResources(frame, SIZE_MAX)) {}

    void widen(ImageView& view) {
        if (!view.image || written_[view.image.index])
            return;
        const ImageShape shape = frame_[view.image].image.value();
        const FormatInfo& format = formatInfo(spelledOut(frame_, view).format);
        if (shape.samples > 1 || aspectsOf(format.format) != VK_IMAGE_ASPECT_COLOR_BIT ||
            canRead_(format.format, false))
            return;
        ImageShape wide = shape;
        wide.format = wideFormatFor(format);
        view.image = twinOf({view.image, format.format, 0, 0}, wide,
                            [&](const Blob& contents) { return decodeImage(shape, format, contents); });
        view.format = VK_FORMAT_UNDEFINED;
        view.swizzle = withMissingChannels(view.swizzle, format);
    }

    void widen(BufferRange& range) {
        if (!range.buffer || written_[range.buffer.index] || canRead_(range.format, true))
            return;
        const FormatInfo& format = formatInfo(range.format);
        const uint64_t count = sizeOf(frame_, range) / format.blockBytes;
        const ResourceId twin = twinOf({range.buffer, range.format, range.offset, count}, std::nullopt,
                                       [&](const Blob& contents) {
                                           const std::byte* first = contents.bytes().data() + range.offset;
                                           std::vector<Texel> texels(count);
                                           for (uint64_t i = 0; i < count; ++i)
                                               texels[i] = decodeTexel(format, first + i * format.blockBytes);
                                           return texels;
                                       });
        range = {.buffer = twin, .format = wideFormatFor(format)};
    }

    std::vector<std::string> notices;

private:
    using Part = std::tuple<ResourceId, VkFormat, uint64_t, uint64_t>;

    ResourceId twinOf(const Part& part, const std::optional<ImageShape>& shape, const auto& decode) {
        ResourceId& twin = twins_[part];
        if (twin)
            return twin;
        const Resource& original = frame_[std::get<ResourceId>(part)];
        notices.push_back(fmt::format("the device cannot read {}, so {} was decoded for it",
                                      formatInfo(std::get<VkFormat>(part)).name,
                                      nameForMessage(shape ? "image" : "buffer", original.label)));
        const Blob contents = Blob::copyOf(decode(wholeContents(original)));
        twin = frame_.add(
            Resource{.label = original.label, .size = contents.size(), .image = shape, .contents = contents});
        return twin;
    }

    Frame& frame_;
    const CanReadFormat& canRead_;
    std::vector<bool> written_;
    std::map<Part, ResourceId> twins_;
};

} // namespace

std::vector<std::string> widenUnreadableTextures(Frame& frame, const CanReadFormat& canRead) {
    Widener widener(frame, canRead);
    // What commands shared before, they share after.
    std::map<std::pair<const void*, bool>, std::array<SharedList<Descriptor>, 2>> arrays;
    for (Command& command : frame.commands) {
        ShaderInputs* inputs = shaderInputsOf(command.action);
        if (inputs == nullptr)
            continue;
        for (DescriptorBinding& binding : inputs->descriptors) {
            const bool hasTexels = binding.type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
            if (!hasTexels && imageUsageOf(binding.type) != VK_IMAGE_USAGE_SAMPLED_BIT)
                continue;
            auto& [original, widened] = arrays[{binding.elements.identity(), hasTexels}];
            if (original.empty()) {
                original = widened = binding.elements;
                for (Descriptor& element : widened.edit())
                    hasTexels ? widener.widen(element.buffer) : widener.widen(element.image);
            }
            binding.elements = widened;
        }
    }
    return widener.notices;
}

} // namespace reticle
