// What a frame does. A draw or a dispatch carries everything that is bound to it, so no command's meaning
// depends on earlier ones, except that a draw lies between a BeginPass and its EndPass.
#pragma once

#include "base/shared_list.h"
#include "base/texel/sampler.h"
#include "frame/pipeline.h"
#include "frame/resource.h"

#include <variant>

namespace reticle {

// The members that the binding's type does not use stay empty. Dynamic offsets are folded in.
struct Descriptor {
    BufferRange buffer;
    ImageView image;
    std::optional<Sampler> sampler;
};

// An array this long is taken for a bindless one, which thousands of draws may share.
constexpr size_t longDescriptorArray = 16;

struct DescriptorBinding {
    uint32_t set = 0;
    uint32_t binding = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER; // Never a _DYNAMIC one.
    SharedList<Descriptor> elements;
    std::string name; // The shader's name for it, where known.
};

struct ShaderInputs {
    std::vector<DescriptorBinding> descriptors;
    Bytes pushConstants;
};

struct Attachment {
    ImageView view; // With no image, the slot is unused.
    VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_LOAD;
    Texel clear{};     // As the format's texel: depth in R and stencil in G.
    ImageView resolve; // With an image, it gets the resolved samples when the pass ends.
};

// One subpass.
struct BeginPass {
    VkRect2D area{};
    uint32_t layers = 1;
    uint32_t viewMask = 0;
    std::vector<Attachment> colors;
    Attachment depthStencil; // Its `load` is for depth.
    VkAttachmentLoadOp stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
    std::vector<ImageView> inputs; // By input attachment index. Draws bind them as descriptors too.
};
struct EndPass {};

// The counts come from a buffer, as VkDrawIndirectCommand or VkDrawIndexedIndirectCommand.
struct IndirectDraws {
    BufferRange arguments;
    uint32_t count = 1;
    uint32_t stride = 0;
    BufferRange countBuffer; // If given, it holds the count, and `count` is the most.
};

struct Draw {
    PipelineId pipeline;
    ShaderInputs inputs;
    std::vector<BufferRange> vertexBuffers; // By binding number.
    BufferRange indices;                    // With no buffer, the draw is not indexed.
    VkIndexType indexType = VK_INDEX_TYPE_UINT32;
    std::vector<VkViewport> viewports; // Empty means the pass's area.
    std::vector<VkRect2D> scissors;    // Likewise.
    uint32_t count = 0;                // Of vertices or indices.
    uint32_t first = 0;
    int32_t vertexOffset = 0;
    uint32_t instances = 1;
    uint32_t firstInstance = 0;
    std::optional<IndirectDraws> indirect;
};

struct Dispatch {
    PipelineId pipeline;
    ShaderInputs inputs;
    std::array<uint32_t, 3> groups{1, 1, 1};
    std::array<uint32_t, 3> baseGroup{};
    BufferRange indirect; // If given, it holds `groups`.
};

// Inside a pass.
struct ClearAttachment {
    VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    uint32_t color = 0;
    Texel value{};
    VkClearRect rect{};
};

struct ClearImage {
    ImageView view;
    Texel value{};
};

struct FillBuffer {
    BufferRange range;
    uint32_t word = 0;
};

// By the host between submissions, or by a command within one.
struct WriteBuffer {
    ResourceId buffer;
    uint64_t offset = 0;
    Blob bytes;
    bool byHost = false;
};

template <class Region>
struct Transfer {
    ResourceId from;
    ResourceId to;
    std::vector<Region> regions;
};
using CopyBuffer = Transfer<VkBufferCopy>;
using CopyImage = Transfer<VkImageCopy>;
using CopyBufferImage = Transfer<VkBufferImageCopy>; // In either direction.
using ResolveImage = Transfer<VkImageResolve>;
struct BlitImage : Transfer<VkImageBlit> {
    VkFilter filter = VK_FILTER_NEAREST;
};

// The commands below give structure. Replay runs everything in list order, each command seeing all that
// came before it, so it passes over them.
struct Barrier {
    std::vector<ResourceId> resources; // Empty for all memory.
};

struct SemaphoreValue {
    uint32_t semaphore = 0;
    uint64_t value = 0;
};

// Starts a submission, which lasts until the next one.
struct Submit {
    uint32_t queue = 0;
    std::vector<SemaphoreValue> waits;
    std::vector<SemaphoreValue> signals;
};
struct BeginCommandBuffer {}; // It lasts until the next one, or the next Submit.
struct BeginGroup {};
struct EndGroup {};
struct Present {
    ResourceId image;
    Blob shown; // What the application really presented, if it was captured. Laid out as the image is.
};

using Action = std::variant<Submit, BeginCommandBuffer, BeginGroup, EndGroup, BeginPass, EndPass, Draw,
                            Dispatch, ClearAttachment, ClearImage, FillBuffer, WriteBuffer, CopyBuffer,
                            CopyImage, CopyBufferImage, ResolveImage, BlitImage, Barrier, Present>;

// A call that a captured application made.
struct ApiCall {
    std::string function;  // Such as "vkCmdDraw".
    std::string arguments; // Such as "vertexCount: 3, instanceCount: 1", with objects by their labels.
    // The command that it made. For a call that only sets state, the next one in its command buffer.
    std::optional<uint32_t> command;
};

struct Command {
    Action action;
    std::string label;
};

} // namespace reticle
