// Queries that a Recorder puts around passes and commands. They are always outside a render pass.
#pragma once

#include "replay/gpu/worker/vulkan/hpp.h"

namespace reticle {

class CommandProbe {
public:
    virtual ~CommandProbe() = default;

    // If so, each draw gets a render pass to itself and is probed. Else whole passes are.
    virtual bool isolatesDraws() const = 0;
    virtual void before(const vk::raii::CommandBuffer& commands, size_t command) = 0;
    virtual void after(const vk::raii::CommandBuffer& commands) = 0;
};

} // namespace reticle
