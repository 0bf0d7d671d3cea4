// A pipeline's stage, lowered and tied to the memory of one command.
#pragma once

#include "replay/emulated/machine/machine.h"

namespace reticle::emulated {

class BoundStage {
public:
    // A descriptor that the command does not bind reads as zero.
    BoundStage(Machine& machine, PipelineId pipeline, VkShaderStageFlagBits stage, const ShaderInputs& inputs,
               Purpose purpose);

    const ShaderInterface& interface() const { return program_->interface; }
    std::unique_ptr<Group> makeGroup(uint32_t invocations) const;
    // Its group is not yet started.
    Launch makeLaunch(uint32_t invocations) const;

private:
    ShaderId shader_;
    std::shared_ptr<const Program> program_;
    std::shared_ptr<ResourceMemory> memory_;
    FrameWatcher* watcher_;
    std::unique_ptr<Bindings> bindings_;
};

[[noreturn]] void refuseBuiltIn(spv::BuiltIn builtIn, const char* stage);

} // namespace reticle::emulated
