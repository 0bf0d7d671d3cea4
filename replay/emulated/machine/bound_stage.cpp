#include "replay/emulated/machine/bound_stage.h"

#include <algorithm>

namespace reticle::emulated {
namespace {

// Where a shader stores is not known before it runs, so everything that it can reach is copied. Uniform
// buffers are among it, since a module may declare one as storage.
void makeReachableWritable(Machine& machine, const ShaderInputs& inputs) {
    for (const DescriptorBinding& binding : inputs.descriptors) {
        for (const Descriptor& element : binding.elements) {
            if (element.buffer.buffer)
                machine.memory->makeWritable(element.buffer.buffer);
            if (element.image.image && binding.type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
                machine.memory->makeWritable(element.image.image);
        }
    }
    for (uint32_t index = 0; index < machine.frame.resources.size(); ++index)
        if (machine.frame.resources[index].deviceAddress != 0)
            machine.memory->makeWritable({index});
}

BoundDescriptor bindDescriptor(ResourceMemory& memory, VkDescriptorType type, const Descriptor& descriptor) {
    BoundDescriptor bound{.sampler = descriptor.sampler.value_or(Sampler{})};
    if (descriptor.image.image)
        bound.texture = memory.texture(descriptor.image);
    else if (type != VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER &&
             type != VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER)
        bound.buffer = memory.bytes(descriptor.buffer);
    else if (descriptor.buffer.buffer)
        bound.texture = memory.texelBuffer(descriptor.buffer);
    return bound;
}

Bindings bindInputs(Machine& machine, const ShaderInterface& interface, const ShaderInputs& inputs) {
    Bindings bindings{.pushConstants = inputs.pushConstants, .printLog = machine.printLog};
    bindings.descriptors.resize(interface.descriptorCount);
    for (const DescriptorUse& use : interface.descriptors) {
        const auto binding =
            std::ranges::find_if(inputs.descriptors, [&](const DescriptorBinding& candidate) {
                return candidate.set == use.set && candidate.binding == use.binding;
            });
        if (binding == inputs.descriptors.end())
            continue;
        for (size_t element = 0; element < std::min<size_t>(use.count, binding->elements.size()); ++element)
            bindings.descriptors[use.first + element] =
                bindDescriptor(*machine.memory, binding->type, binding->elements[element]);
    }
    for (uint32_t index = 0; index < machine.frame.resources.size(); ++index)
        if (const uint64_t address = machine.frame.resources[index].deviceAddress; address != 0)
            bindings.addressed.push_back({address, machine.memory->bytes(ResourceId{index})});
    return bindings;
}

} // namespace

BoundStage::BoundStage(Machine& machine, PipelineId pipeline, VkShaderStageFlagBits stage,
                       const ShaderInputs& inputs, Purpose purpose)
    : memory_(machine.memory), watcher_(machine.programs.watcher()) {
    // Every stage must see the copy that any of them writes.
    bool writes = false;
    for (const PipelineStage& each : machine.frame[pipeline].stages) {
        auto program = machine.programs.get(machine.frame, machine.frame[pipeline], each, inputs,
                                            each.stage == stage ? purpose : Purpose::Running);
        writes |= program->interface.writesMemory;
        if (each.stage == stage) {
            shader_ = each.shader;
            program_ = std::move(program);
        }
    }
    if (writes)
        makeReachableWritable(machine, inputs);
    bindings_ = std::make_unique<Bindings>(bindInputs(machine, interface(), inputs));
}

std::unique_ptr<Group> BoundStage::makeGroup(uint32_t invocations) const {
    auto group = std::make_unique<Group>(*program_, *bindings_, invocations);
    if (watcher_ != nullptr)
        group->setRunner(watcher_->watch({shader_, program_, *bindings_}));
    return group;
}

Launch BoundStage::makeLaunch(uint32_t invocations) const {
    Launch launch{.shader = shader_,
                  .program = program_,
                  .memory = memory_,
                  .bindings = std::make_unique<Bindings>(*bindings_)};
    launch.group = std::make_unique<Group>(*program_, *launch.bindings, invocations);
    return launch;
}

void refuseBuiltIn(spv::BuiltIn builtIn, const char* stage) {
    fail("unsupported", "the emulator cannot give SPIR-V built-in {} to a {} shader",
         static_cast<int>(builtIn), stage);
}

} // namespace reticle::emulated
