// Draws a turning pinwheel into an image of its own.
#pragma once

#include "examples/common/gpu.h"

namespace example {

constexpr VkExtent2D pictureSize{320, 240};
constexpr VkImageSubresourceLayers wholePicture{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

void changeLayout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to);

class Pinwheel {
public:
    explicit Pinwheel(Gpu& gpu);

    // Leaves the picture ready to be copied from.
    void draw(int frame) const;
    VkImage picture() const { return picture_; }

private:
    VkPipeline makePipeline(const char* name, const std::vector<VkPipelineShaderStageCreateInfo>& stages,
                            uint32_t vertexBuffers);

    Gpu& gpu_;
    VkImage picture_ = VK_NULL_HANDLE;
    VkImageView view_ = VK_NULL_HANDLE;
    MappedBuffer corners_;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline sky_ = VK_NULL_HANDLE;
    VkPipeline sails_ = VK_NULL_HANDLE;
};

} // namespace example
