// The parts of validateFrame. Each fails with "invalid-frame" or "too-large", and its caller adds the place.
#pragma once

#include "base/error.h"
#include "frame/frame.h"
#include "frame/validate/limits.h"

namespace reticle::validation {

inline void expect(bool holds, const char* otherwise) {
    if (!holds)
        fail("invalid-frame", "{}", otherwise);
}

inline void expectAtMost(uint64_t count, uint64_t most, const char* things) {
    if (count > most)
        fail("too-large", "it has {} {}; the most is {}", count, things, most);
}

inline void checkName(const std::string& name) {
    expectAtMost(name.size(), limits::nameBytes, "bytes in a name");
}

// Whether `size` items from `first` lie within `whole`, with no overflow.
inline bool fitsIn(uint64_t first, uint64_t size, uint64_t whole) {
    return first <= whole && size <= whole - first;
}

const Resource& bufferOf(const Frame& frame, ResourceId id);
const ImageShape& imageOf(const Frame& frame, ResourceId id);

void checkResource(const Resource& resource);
// These pass a range or a view that names no resource.
void checkRange(const Frame& frame, const BufferRange& range);
void checkView(const Frame& frame, const ImageView& view);
void checkSampler(const Sampler& sampler);

void checkPipeline(const Frame& frame, const Pipeline& pipeline);

// The long descriptor arrays that passed. It holds them, so that no other can take the identity of one.
using CheckedArrays = std::map<std::pair<const void*, VkDescriptorType>, SharedList<Descriptor>>;

void check(const Frame& frame, const Dispatch& dispatch, CheckedArrays& checked);
void checkInPass(const Frame& frame, const BeginPass& pass, const Draw& draw, CheckedArrays& checked);
void checkInPass(const Frame& frame, const BeginPass& pass, const ClearAttachment& clear);

void check(const Frame& frame, const BeginPass& pass);
void check(const Frame& frame, const ClearImage& clear);
void check(const Frame& frame, const FillBuffer& fill);
void check(const Frame& frame, const WriteBuffer& write);
void check(const Frame& frame, const CopyBuffer& copy);
void check(const Frame& frame, const CopyImage& copy);
void check(const Frame& frame, const CopyBufferImage& copy);
void check(const Frame& frame, const ResolveImage& resolve);
void check(const Frame& frame, const BlitImage& blit);
void check(const Frame& frame, const Present& present);

} // namespace reticle::validation
