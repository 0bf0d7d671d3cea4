// A texture that shaders only read can be given in any format that holds the same values. So one whose format
// the device lacks is decoded to 32 bits a channel, which every device has.
#pragma once

#include "frame/frame.h"

namespace reticle {

using CanReadFormat = std::function<bool(VkFormat format, bool isTexelBuffer)>;

// Rewrites the descriptors concerned, and gives a notice for each resource that it decoded.
std::vector<std::string> widenUnreadableTextures(Frame& frame, const CanReadFormat& canRead);

} // namespace reticle
