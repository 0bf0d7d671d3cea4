// Describing the picked invocation, and changing to one that runs beside it.
#include "debugger/invocation.h"

#include "debugger/invocation_step.h"
#include "debugger/session/state.h"

#include <algorithm>

namespace reticle {
namespace {

GlobalKind kindOfGlobal(const Symbol& global, const ShaderInterface& interface) {
    const Location& location = global.location;
    if (global.isOutput)
        return GlobalKind::Output;
    if (location.space == Space::Storage || location.blockSpace == Space::Storage)
        return GlobalKind::Buffer;
    if (location.space == Space::Shared)
        return GlobalKind::Shared;
    if (location.space != Space::Registers)
        return GlobalKind::Uniform;
    const bool isInput = std::ranges::any_of(interface.inputs, [&](const StageWord& word) {
        return word.name == global.name || word.slot == location.offset / 4;
    });
    return isInput || global.name.starts_with("gl_") ? GlobalKind::Input : GlobalKind::Private;
}

VkShaderStageFlagBits stageOfModel(spv::ExecutionModel model) {
    // The first six are in the same order in SPIR-V and in Vulkan.
    return model <= spv::ExecutionModelGLCompute ? static_cast<VkShaderStageFlagBits>(1U << model)
                                                 : VK_SHADER_STAGE_ALL;
}

} // namespace

PickedInvocation Session::pickedInvocation() const {
    const Timeline& timeline = state_->stepper().timeline();
    const Program& program = timeline.program();
    const PickRequest& request = state_->picked->request;
    PickedInvocation invocation{{request.path, state_->picked->command, static_cast<int>(request.kind),
                                 request.numbers, request.fragment},
                                stageOfModel(program.interface.stage),
                                timeline.launch().picked,
                                request.lane == timeline.launch().picked};
    for (const Handle<Symbol> global : program.symbols.globals)
        invocation.globals.emplace(program.symbols[global].name,
                                   kindOfGlobal(program.symbols[global], program.interface));
    return invocation;
}

Stop Session::pickLane(size_t lane) {
    State& state = *state_;
    const Stepper& old = state.stepper();
    if (lane >= old.timeline().launch().members.size())
        fail("no-such-invocation", "there is no lane {}", lane);
    PickRequest request = state.picked->request;
    request.lane = lane;
    Picked next = state.pick(state.frame(), *state.tree, request);
    next.stepper->follow(old, LineMap({}, {}));
    state.picked = std::move(next);
    return state.present();
}

Stop Session::pickInstead(const InvocationStep& other) {
    State& state = *state_;
    if (!state.picked)
        return goTo(other);
    Picked old = std::move(*state.picked);
    try {
        state.picked.reset();
        goTo(other);
        const bool staysPut = old.followed && old.stepper->timeline().now().number == old.followedTo;
        std::unique_ptr<Stepper>& followed = staysPut ? old.followed : old.stepper;
        Picked& next = *state.picked;
        if (next.stepper->timeline().launch().shader == followed->timeline().launch().shader) {
            next.stepper->follow(*followed, LineMap({}, {}));
            next.followedTo = next.stepper->timeline().now().number;
            next.followed = std::move(followed);
        }
    } catch (...) {
        state.picked = std::move(old);
        throw;
    }
    return state.present();
}

} // namespace reticle
