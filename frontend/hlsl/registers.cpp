#include "frontend/hlsl/hlsl.h"
#include "frontend/inputs/reflect.h"
#include "frontend/module/binary.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <set>

namespace reticle {
namespace {

struct RegisterUse {
    CompiledShader* stage = nullptr;
    ShaderResource resource;
};

// What is written keeps its number first, since that is what a user asks for afterwards.
int claimOf(const RegisterUse& use) {
    switch (use.resource.descriptor) {
    case VK_DESCRIPTOR_TYPE_SAMPLER: return 3;
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER: return 2;
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER: return 0;
    default: return use.resource.writable ? 0 : 1;
    }
}

Blob withBinding(const Blob& module, uint32_t variable, uint32_t binding) {
    std::vector<ModuleInstruction> instructions = allInstructionsOf(module);
    const std::array<uint32_t, 4> decoration{4U << spv::WordCountShift | spv::OpDecorate, variable,
                                             spv::DecorationBinding, binding};
    for (ModuleInstruction& in : instructions)
        if (in.opcode == spv::OpDecorate && in[0] == variable && in[1] == spv::DecorationBinding)
            in.words = decoration;
    return moduleWith(module, instructions);
}

} // namespace

void separateRegisters(std::span<CompiledShader> stages) {
    constexpr uint32_t distance = 100;
    using Slot = std::pair<uint32_t, uint32_t>;
    std::vector<RegisterUse> uses;
    std::set<Slot> taken;
    for (CompiledShader& stage : stages)
        if (stage.hasRegisters)
            for (ShaderResource& resource :
                 reflect(stage.shader.spirv, {stage.stage, {}, stage.entry}).resources)
                if (resource.used)
                    uses.push_back({&stage, std::move(resource)});
    for (const RegisterUse& use : uses)
        taken.insert({use.resource.set, use.resource.binding});
    std::ranges::stable_sort(uses, {}, claimOf);

    std::map<Slot, std::map<std::string, uint32_t>> bindings; // By the slot asked for, and the name.
    for (const auto& [stage, resource] : uses) {
        std::map<std::string, uint32_t>& rivals = bindings[{resource.set, resource.binding}];
        const auto [given, isNew] = rivals.try_emplace(resource.label(), resource.binding);
        if (isNew && rivals.size() > 1) {
            while (!taken.insert({resource.set, given->second}).second)
                given->second += distance;
            stage->warnings.push_back({stage->shader.label, 0,
                                       fmt::format("'{}' has binding {}, since {} is taken", resource.label(),
                                                   given->second, resource.binding),
                                       false});
        }
        if (given->second != resource.binding)
            stage->shader.spirv = withBinding(stage->shader.spirv, resource.variable, given->second);
    }
}

} // namespace reticle
