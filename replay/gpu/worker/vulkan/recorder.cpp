#include "replay/gpu/worker/vulkan/recorder.h"

#include "base/overloaded.h"
#include "frame/extents.h"

#include <algorithm>

namespace reticle {
namespace {

enum PassUse : uint32_t { AttachmentWrite = 1, OtherRead = 2, OtherWrite = 4 };

uint32_t passUseOf(const Access& access) {
    if (access.isAttachment)
        return access.writes ? uint32_t{AttachmentWrite} : 0;
    return access.writes ? OtherWrite : OtherRead;
}

// Vulkan orders attachment accesses among themselves, and reads need no order.
bool needsBarrier(uint32_t earlier, uint32_t later) {
    return earlier != 0 && later != 0 && (earlier != later || later == OtherWrite);
}

bool isStructure(const Action& action) {
    return std::holds_alternative<Submit>(action) || std::holds_alternative<BeginCommandBuffer>(action) ||
           std::holds_alternative<BeginGroup>(action) || std::holds_alternative<EndGroup>(action) ||
           std::holds_alternative<Barrier>(action) || std::holds_alternative<Present>(action);
}

} // namespace

Recorder::Recorder(const VulkanDevice& device, const Frame& frame, const DeviceResources& resources,
                   DevicePipelines& pipelines)
    : device_(device), frame_(frame), resources_(resources), pipelines_(pipelines),
      views_(device, frame, resources), descriptors_(device, views_) {
    stageWrites();
}

std::vector<vk::raii::CommandBuffer> Recorder::record(CommandSpan span, vk::QueryPool timestamps) {
    if (span.first == span.end && !timestamps)
        return {};
    buffers_.push_back(device_.beginCommands());
    if (timestamps) {
        commands().resetQueryPool(timestamps, 0, 2);
        commands().writeTimestamp(vk::PipelineStageFlagBits::eTopOfPipe, timestamps, 0);
    }
    for (size_t i = span.first; i < span.end; ++i)
        addCommand(i);
    if (timestamps)
        commands().writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, timestamps, 1);
    commands().end();
    return std::exchange(buffers_, {});
}

std::vector<vk::raii::CommandBuffer> Recorder::record(CommandSpan span, CommandProbe& probe) {
    buffers_.push_back(device_.beginCommands());
    for (size_t i = span.first; i < span.end; ++i)
        addProbed(i, probe);
    commands().end();
    return std::exchange(buffers_, {});
}

void Recorder::addCommand(size_t command) {
    const Overloaded addAction{[](const BeginCommandBuffer&) {},
                               [](const BeginGroup&) {},
                               [](const EndGroup&) {},
                               [](const Barrier&) {},
                               [](const Present&) {},
                               [this](const auto& action) {
                                   this->add(action);
                                   if (!isInPass_)
                                       recordFullBarrier(commands());
                               }};
    if (isInPass_)
        synchronizeInPass(command);
    current_ = command;
    std::visit(addAction, frame_.commands[command].action);
}

void Recorder::addProbed(size_t command, CommandProbe& probe) {
    const Action& action = frame_.commands[command].action;
    const auto before = [&] {
        // Lavapipe 22 crashes in a command buffer's second statistics query.
        if (probe.isolatesDraws() && device_.description.isLavapipe)
            add(Submit{});
        probe.before(commands(), command);
    };
    const auto after = [&] { probe.after(commands()); };
    if (probe.isolatesDraws() && std::holds_alternative<Draw>(action)) {
        breakPass(before);
        addCommand(command);
        breakPass(after);
        return;
    }
    const bool isOfPass = isInPass_ || std::holds_alternative<BeginPass>(action);
    const bool isProbed = isOfPass ? !probe.isolatesDraws() : !isStructure(action);
    if (isProbed && !isInPass_)
        before();
    addCommand(command);
    if (isProbed && !isInPass_)
        after();
}

void Recorder::breakPass(const std::function<void()>& between) {
    commands().endRenderPass();
    recordFullBarrier(commands());
    between();
    passes_.back().enter(commands());
    passUses_.clear();
    passArrays_.clear();
}

void Recorder::synchronizeInPass(size_t command) {
    if (std::holds_alternative<EndPass>(frame_.commands[command].action))
        return;
    std::vector<Access> accesses = newAccessesOf(frame_, command, passArrays_);
    if (std::ranges::any_of(accesses, [&](const Access& access) {
            return needsBarrier(passUses_[access.resource], passUseOf(access));
        })) {
        breakPass([] {});
        accesses = newAccessesOf(frame_, command, passArrays_);
    }
    for (const Access& access : accesses) {
        passUses_[access.resource] |= passUseOf(access);
        // The next draw may read this through an array that was listed before.
        if (passUseOf(access) == OtherWrite)
            passArrays_.clear();
    }
}

void Recorder::add(const Submit&) {
    commands().end();
    buffers_.push_back(device_.beginCommands());
}

void Recorder::add(const BeginPass& pass) {
    passes_.emplace_back(device_, frame_, views_, pass).enter(commands());
    isInPass_ = true;
    passArrays_.clear();
    passUses_.clear();
    for (const Attachment& color : pass.colors)
        if (color.load == VK_ATTACHMENT_LOAD_OP_CLEAR)
            passUses_[color.view.image] = AttachmentWrite;
    if (pass.depthStencil.load == VK_ATTACHMENT_LOAD_OP_CLEAR ||
        pass.stencilLoad == VK_ATTACHMENT_LOAD_OP_CLEAR)
        passUses_[pass.depthStencil.view.image] = AttachmentWrite;
}

void Recorder::add(const EndPass&) {
    commands().endRenderPass();
    isInPass_ = false;
    passes_.back().resolve(commands());
}

uint32_t Recorder::setViewports(const Draw& draw) {
    const VkRect2D& area = passes_.back().description().area;
    const size_t count = std::max<size_t>(draw.viewports.size(), 1);
    std::vector<VkViewport> viewports = draw.viewports;
    viewports.resize(count,
                     {static_cast<float>(area.offset.x), static_cast<float>(area.offset.y),
                      static_cast<float>(area.extent.width), static_cast<float>(area.extent.height), 0, 1});
    std::vector<VkRect2D> scissors = draw.scissors;
    scissors.resize(count, area);
    // Vulkan leaves it to the application to draw within the area.
    const auto clip = [](int32_t& start, uint32_t& length, int64_t least, int64_t span) {
        const int64_t end = std::clamp(int64_t{start} + length, least, least + span);
        start = std::clamp<int64_t>(start, least, least + span);
        length = end - start;
    };
    for (VkRect2D& scissor : scissors) {
        clip(scissor.offset.x, scissor.extent.width, area.offset.x, area.extent.width);
        clip(scissor.offset.y, scissor.extent.height, area.offset.y, area.extent.height);
    }
    device_.abilities.requireAtMost(count, device_.abilities.limits.maxViewports, "maxViewports", "a draw");
    commands().setViewport(0, asHpp<vk::Viewport>(viewports));
    commands().setScissor(0, asHpp<vk::Rect2D>(scissors));
    return count;
}

void Recorder::bindGeometry(const Draw& draw) {
    for (const VkVertexInputBindingDescription& binding : frame_[draw.pipeline].vertexInput.bindings) {
        const BufferRange range =
            binding.binding < draw.vertexBuffers.size() ? draw.vertexBuffers[binding.binding] : BufferRange{};
        if (range.buffer && sizeOf(frame_, range) != 0) {
            commands().bindVertexBuffers(binding.binding, resources_.buffer(range.buffer), range.offset);
            continue;
        }
        device_.abilities.require("nullDescriptor",
                                  fmt::format("the empty vertex buffer {}", binding.binding));
        commands().bindVertexBuffers(binding.binding, vk::Buffer(), vk::DeviceSize{0});
    }
    if (!draw.indices.buffer)
        return;
    if (indexBytes(draw.indexType) == 1)
        device_.abilities.require("indexTypeUint8", "a draw");
    commands().bindIndexBuffer(resources_.buffer(draw.indices.buffer), draw.indices.offset,
                               vk::IndexType(draw.indexType));
}

void Recorder::drawIndirect(const IndirectDraws& draws, bool isIndexed) {
    device_.abilities.requireAtMost(draws.count, device_.abilities.limits.maxDrawIndirectCount,
                                    "maxDrawIndirectCount", "a draw");
    const vk::Buffer arguments = resources_.buffer(draws.arguments.buffer);
    const uint64_t offset = draws.arguments.offset;
    const uint32_t stride = indirectStride(draws, isIndexed);
    if (!draws.countBuffer.buffer) {
        if (isIndexed)
            commands().drawIndexedIndirect(arguments, offset, draws.count, stride);
        else
            commands().drawIndirect(arguments, offset, draws.count, stride);
        return;
    }
    device_.abilities.require("drawIndirectCount", "a draw");
    const vk::Buffer count = resources_.buffer(draws.countBuffer.buffer);
    if (isIndexed)
        commands().drawIndexedIndirectCount(arguments, offset, count, draws.countBuffer.offset, draws.count,
                                            stride);
    else
        commands().drawIndirectCount(arguments, offset, count, draws.countBuffer.offset, draws.count, stride);
}

void Recorder::add(const Draw& draw) {
    const DevicePipeline& pipeline =
        pipelines_.get(draw.pipeline, {draw.inputs, &passes_.back(), setViewports(draw)});
    pipelinesUsed_[current_] = *pipeline.pipeline;
    if ((draw.indirect ? draw.indirect->count : draw.count) == 0)
        return;
    commands().bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline.pipeline);
    descriptors_.bind(commands(), vk::PipelineBindPoint::eGraphics, pipeline.layout, draw.inputs);
    bindGeometry(draw);
    if (draw.indirect)
        drawIndirect(*draw.indirect, static_cast<bool>(draw.indices.buffer));
    else if (draw.indices.buffer)
        commands().drawIndexed(draw.count, draw.instances, draw.first, draw.vertexOffset, draw.firstInstance);
    else
        commands().draw(draw.count, draw.instances, draw.first, draw.firstInstance);
}

void Recorder::add(const Dispatch& dispatch) {
    const auto& [groups, base] = std::tie(dispatch.groups, dispatch.baseGroup);
    const DevicePipeline& pipeline = pipelines_.get(dispatch.pipeline, {.inputs = dispatch.inputs});
    pipelinesUsed_[current_] = *pipeline.pipeline;
    commands().bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline.pipeline);
    descriptors_.bind(commands(), vk::PipelineBindPoint::eCompute, pipeline.layout, dispatch.inputs);
    if (dispatch.indirect.buffer) {
        commands().dispatchIndirect(resources_.buffer(dispatch.indirect.buffer), dispatch.indirect.offset);
        return;
    }
    for (size_t axis = 0; axis < 3; ++axis)
        device_.abilities.requireAtMost(uint64_t{base[axis]} + groups[axis],
                                        device_.abilities.limits.maxComputeWorkGroupCount[axis],
                                        "maxComputeWorkGroupCount", "a dispatch");
    if (base != std::array<uint32_t, 3>{})
        commands().dispatchBase(base[0], base[1], base[2], groups[0], groups[1], groups[2]);
    else
        commands().dispatch(groups[0], groups[1], groups[2]);
}

void Recorder::add(const ClearAttachment& clear) {
    const DevicePass& pass = passes_.back();
    const bool isColor = (clear.aspect & VK_IMAGE_ASPECT_COLOR_BIT) != 0;
    const VkFormat format =
        pass.formatOf(isColor ? pass.description().colors.at(clear.color) : pass.description().depthStencil);
    const VkImageAspectFlags aspect = format != VK_FORMAT_UNDEFINED ? clear.aspect & aspectsOf(format) : 0;
    if (aspect != 0 && clear.rect.rect.extent.width != 0 && clear.rect.rect.extent.height != 0 &&
        clear.rect.layerCount != 0)
        commands().clearAttachments(
            vk::ClearAttachment{vk::ImageAspectFlags(aspect), clear.color, clearValueOf(format, clear.value)},
            asHpp<vk::ClearRect>(clear.rect));
}

} // namespace reticle
