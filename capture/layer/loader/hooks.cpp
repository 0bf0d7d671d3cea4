#include "capture/layer/loader/hooks.h"

namespace reticle::layer {

void Hooks::enter(HookSite& site, const char* name, const char* suffix, const char* parameters,
                  PFN_vkVoidFunction function) {
    const auto slot = static_cast<uint16_t>(sites_.size());
    site = {slot, byName_.emplace(std::string(name) + suffix, Hook{function, slot}).first->first.c_str(),
            parameters};
    sites_.push_back(&site);
}

const Hooks& deviceHooks() {
    // Never destroyed, since a program may use Vulkan while it exits.
    static const Hooks* const all = [] {
        auto* hooks = new Hooks;
        for (const auto add :
             {addDeviceLifeHooks, addMemoryHooks,         addResourceHooks,    addViewHooks,
              addSwapchainHooks,  addDescriptorHooks,     addRenderPassHooks,  addLabelHooks,
              addPipelineHooks,   addCommandBufferHooks,  addBindingCommands,  addDynamicStateCommands,
              addWorkCommands,    addPassCommands,        addTransferCommands, addBarrierCommands,
              addQueryCommands,   addUnsupportedCommands, addQueueHooks,       addSubmitHooks})
            add(*hooks);
        return hooks;
    }();
    return *all;
}

} // namespace reticle::layer
