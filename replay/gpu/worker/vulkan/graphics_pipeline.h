// A Pipeline's fixed-function state as Vulkan takes it. Viewports and scissors are dynamic.
#pragma once

#include "replay/gpu/worker/vulkan/pass.h"

namespace reticle {

vk::raii::Pipeline makeGraphicsPipeline(const VulkanDevice& device, const Pipeline& pipeline,
                                        std::span<const vk::PipelineShaderStageCreateInfo> stages,
                                        vk::PipelineLayout layout, const DevicePass& pass, uint32_t viewports,
                                        vk::PipelineCreateFlags flags);

} // namespace reticle
