// What the "whole" and "remaining" values in ranges and views stand for.
#pragma once

#include "frame/frame.h"

namespace reticle {

// Every aspect that the format has.
VkImageAspectFlags aspectsOf(VkFormat format);

// Its first contents, with the zeros that follow them.
Blob wholeContents(const Resource& resource);

uint64_t sizeOf(const Frame& frame, const BufferRange& range);

// The view with its format, levels and layers spelled out. A 2D view of a 3D image counts slices as layers.
ImageView spelledOut(const Frame& frame, ImageView view);

// Of one texel, or one block, of these aspects when it is copied to or from a buffer.
uint32_t bufferTexelBytes(VkFormat format, VkImageAspectFlags aspect);

uint32_t indexBytes(VkIndexType type);

// Of one draw's arguments, and from one draw's to the next.
uint32_t indirectBytes(bool isIndexed);
uint32_t indirectStride(const IndirectDraws& draws, bool isIndexed);

} // namespace reticle
