#include "examples/graphics/pinwheel.h"

#include "shape.frag.h"
#include "shape.vert.h"
#include "sky.frag.h"
#include "sky.vert.h"

#include <array>
#include <cstring>

namespace example {
namespace {

constexpr VkFormat pictureFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkImageSubresourceRange pictureRange{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
constexpr std::array<float, 6> sailCorners{0, 0, 0.9F, 0, 0.5F, 0.45F};

} // namespace

void changeLayout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask =
                                           VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = image,
                                       .subresourceRange = pictureRange};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, nullptr, 0, nullptr, 1, &barrier);
}

Pinwheel::Pinwheel(Gpu& gpu) : gpu_(gpu) {
    picture_ = gpu.make(vkCreateImage, vkDestroyImage,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                         .imageType = VK_IMAGE_TYPE_2D,
                         .format = pictureFormat,
                         .extent = {pictureSize.width, pictureSize.height, 1},
                         .mipLevels = 1,
                         .arrayLayers = 1,
                         .samples = VK_SAMPLE_COUNT_1_BIT,
                         .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu.device, picture_, &needs);
    check(
        vkBindImageMemory(gpu.device, picture_, gpu.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0),
        "vkBindImageMemory");
    gpu.label(VK_OBJECT_TYPE_IMAGE, picture_, "picture");
    view_ = gpu.make(vkCreateImageView, vkDestroyImageView,
                     {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                      .image = picture_,
                      .viewType = VK_IMAGE_VIEW_TYPE_2D,
                      .format = pictureFormat,
                      .subresourceRange = pictureRange});

    corners_ = gpu.makeBuffer("sail corners", sizeof sailCorners, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    std::memcpy(corners_.bytes, sailCorners.data(), sizeof sailCorners);
    const VkPushConstantRange angle{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(float)};
    layout_ = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                       {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                        .pushConstantRangeCount = 1,
                        .pPushConstantRanges = &angle});
    sky_ = makePipeline("sky",
                        {gpu.makeStage("sky.vert", VK_SHADER_STAGE_VERTEX_BIT, sky_vert),
                         gpu.makeStage("sky.frag", VK_SHADER_STAGE_FRAGMENT_BIT, sky_frag)},
                        0);
    sails_ = makePipeline("sails",
                          {gpu.makeStage("shape.vert", VK_SHADER_STAGE_VERTEX_BIT, shape_vert),
                           gpu.makeStage("shape.frag", VK_SHADER_STAGE_FRAGMENT_BIT, shape_frag)},
                          1);
}

VkPipeline Pinwheel::makePipeline(const char* name,
                                  const std::vector<VkPipelineShaderStageCreateInfo>& stages,
                                  uint32_t vertexBuffers) {
    const VkVertexInputBindingDescription binding{0, 2 * sizeof(float), VK_VERTEX_INPUT_RATE_VERTEX};
    const VkVertexInputAttributeDescription corner{0, 0, VK_FORMAT_R32G32_SFLOAT, 0};
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = vertexBuffers,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = vertexBuffers,
        .pVertexAttributeDescriptions = &corner};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, pictureSize.width, pictureSize.height, 0, 1};
    const VkRect2D scissor{{}, pictureSize};
    const VkPipelineViewportStateCreateInfo view{.sType =
                                                     VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                 .viewportCount = 1,
                                                 .pViewports = &viewport,
                                                 .scissorCount = 1,
                                                 .pScissors = &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState allChannels{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &allChannels};
    const VkPipelineRenderingCreateInfo target{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                               .colorAttachmentCount = 1,
                                               .pColorAttachmentFormats = &pictureFormat};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &target,
                                            .stageCount = uint32_t(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &view,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blend,
                                            .layout = layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "vkCreateGraphicsPipelines");
    gpu_.label(VK_OBJECT_TYPE_PIPELINE, pipeline, name);
    return gpu_.keep(pipeline, vkDestroyPipeline);
}

void Pinwheel::draw(int frame) const {
    gpu_.submit("Scene", [&](VkCommandBuffer commands) {
        changeLayout(commands, picture_, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = view_,
                                              .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
        const VkRenderingInfo pass{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, pictureSize},
                                   .layerCount = 1,
                                   .colorAttachmentCount = 1,
                                   .pColorAttachments = &color};
        vkCmdBeginRendering(commands, &pass);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, sky_);
        vkCmdDraw(commands, 3, 1, 0, 0);

        const float angle = static_cast<float>(frame) / 64;
        const VkDeviceSize start = 0;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, sails_);
        vkCmdBindVertexBuffers(commands, 0, 1, &corners_.buffer, &start);
        vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof angle, &angle);
        vkCmdDraw(commands, 3, 6, 0, 0);
        vkCmdEndRendering(commands);
        changeLayout(commands, picture_, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    });
}

} // namespace example
