// Which resources a command reads and which it may write, and the pass that it lies in.
#pragma once

#include "frame/frame.h"

#include <set>

namespace reticle {

// One use of a resource. A resource that a command uses in two roles has two of these.
struct Access {
    ResourceId resource;
    // "color0", "resolve0", "depth", "depthResolve", "input0", "vertex0", "indices", "arguments", "count",
    // "source", "destination", "address", or a binding's name ("binding0.2" when it has none, and with
    // "[N]" after it in an array).
    std::string role;
    bool reads = false;
    bool writes = false; // May write: any storage descriptor counts.
    bool isAttachment = false;
    std::optional<ImageView> view;    // Where the command names a view of the image.
    std::optional<BufferRange> range; // Where it names a range of the buffer.
};

// A command inside a pass lists the attachments that it uses first. BeginPass reads what it loads and
// writes what it clears; EndPass writes what it resolves to.
std::vector<Access> accessesOf(const Frame& frame, size_t command);

// For a pass over many commands. It leaves out the long descriptor arrays that it has listed before, which
// would make a bindless frame cost its draws times its textures.
using ListedArrays = std::set<std::pair<const void*, VkDescriptorType>>;
std::vector<Access> newAccessesOf(const Frame& frame, size_t command, ListedArrays& listed);

// Null unless it is a draw or a dispatch.
template <class MaybeConstAction>
auto* shaderInputsOf(MaybeConstAction& action) {
    auto* draw = std::get_if<Draw>(&action);
    auto* dispatch = std::get_if<Dispatch>(&action);
    return draw != nullptr ? &draw->inputs : dispatch != nullptr ? &dispatch->inputs : nullptr;
}

// The index of the BeginPass that the command lies in. BeginPass and EndPass lie in their own pass.
std::optional<size_t> enclosingPass(const Frame& frame, size_t command);

// By resource index: whether one of the first `commandCount` commands may write it.
std::vector<bool> writtenResources(const Frame& frame, size_t commandCount);

} // namespace reticle
