#include "frontend/edit/fit.h"

#include "frame/shader_work.h"
#include "frontend/dialect/detect.h"
#include "frontend/inputs/reflect.h"

#include <algorithm>

namespace reticle {
namespace {

using Misfit = std::optional<std::string>;

const char* descriptorKind(VkDescriptorType type) {
    constexpr std::array names{"a sampler",
                               "a texture with its sampler",
                               "a texture",
                               "a storage image",
                               "a uniform texel buffer",
                               "a storage texel buffer",
                               "a uniform buffer",
                               "a storage buffer"};
    return static_cast<size_t>(type) < names.size() ? names[type] : "an input attachment";
}

bool serves(VkDescriptorType bound, VkDescriptorType wanted) {
    return bound == wanted ||
           (bound == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER &&
            (wanted == VK_DESCRIPTOR_TYPE_SAMPLER || wanted == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE));
}

// Reticle lays out an OpenGL shader's loose uniforms itself, so the same bytes may mean something else now.
Misfit misfitOfLooseUniforms(const ShaderResource& resource, const ShaderResource* old) {
    for (const Field& leaf : leavesOf(resource.block)) {
        const std::optional<Field> before = old == nullptr ? std::nullopt : findField(old->block, leaf.name);
        if (!before || before->offset != leaf.offset || before->type != leaf.type)
            return fmt::format("its uniform '{}' is new, or has another type or place among the uniforms",
                               leaf.name);
    }
    return std::nullopt;
}

Misfit misfitOfResource(const ShaderResource& resource, const Reflection& old, const Frame& frame,
                        const ShaderInputs& inputs) {
    const auto isAtSlot = [&](const auto& other) {
        return other.set == resource.set && other.binding == resource.binding;
    };
    const auto was = std::ranges::find_if(old.resources, [&](const ShaderResource& other) {
        return isAtSlot(other) && other.descriptor == resource.descriptor;
    });
    const ShaderResource* const before = was == old.resources.end() ? nullptr : &*was;
    if (resource.blockName.starts_with("reticle_"))
        return misfitOfLooseUniforms(resource, before);
    // What the application itself left unbound is no fault of the edit.
    if (before != nullptr && before->used && before->view == resource.view &&
        before->texel == resource.texel && before->count >= resource.count &&
        extentOf(before->block) >= extentOf(resource.block))
        return std::nullopt;

    const std::string use = fmt::format("it uses '{}' as {} at set {}, binding {}", resource.label(),
                                        descriptorKind(resource.descriptor), resource.set, resource.binding);
    const auto bound = std::ranges::find_if(inputs.descriptors, isAtSlot);
    if (bound == inputs.descriptors.end() || bound->elements.empty())
        return use + ", where nothing is bound";
    if (!serves(bound->type, resource.descriptor))
        return fmt::format("{}, where {} is bound", use, descriptorKind(bound->type));
    if (resource.count > bound->elements.size())
        return fmt::format("{}, with {} elements where {} are bound", use, resource.count,
                           bound->elements.size());
    const Descriptor& first = bound->elements[0];
    if (first.image.image && resource.descriptor != VK_DESCRIPTOR_TYPE_SAMPLER &&
        (first.image.type != resource.view || (before != nullptr && before->texel != resource.texel)))
        return fmt::format("{}, but the image there is no {}", use, resource.type);
    if (first.buffer.buffer) {
        const uint64_t size =
            std::min(first.buffer.size, frame[first.buffer.buffer].size - first.buffer.offset);
        if (extentOf(resource.block) > size)
            return fmt::format("{}, with {} bytes where {} are bound", use, extentOf(resource.block), size);
    }
    return std::nullopt;
}

Misfit misfitOfInputs(const Reflection& fresh, const Reflection& old, const Frame& frame,
                      const ShaderInputs& inputs) {
    for (const ShaderResource& resource : fresh.resources)
        if (Misfit misfit = resource.used ? misfitOfResource(resource, old, frame, inputs) : std::nullopt)
            return misfit;
    const auto pushed = [](const Reflection& shader) {
        return shader.pushConstants && shader.pushConstants->used ? extentOf(shader.pushConstants->block) : 0;
    };
    if (pushed(fresh) > std::max<uint64_t>(pushed(old), inputs.pushConstants.size()))
        return fmt::format("it has {} bytes of push constants, and {} are pushed", pushed(fresh),
                           inputs.pushConstants.size());
    return std::nullopt;
}

bool hasMatch(const std::vector<Varying>& offered, const Varying& wanted) {
    return std::ranges::any_of(offered, [&](const Varying& other) {
        return other.location == wanted.location && other.component <= wanted.component &&
               other.component + other.size >= wanted.component + wanted.size &&
               other.scalar.kind == wanted.scalar.kind;
    });
}

std::string describeVarying(const Varying& varying) {
    return fmt::format("'{}', a {} at location {}", varying.name, glslTypeName(varying.scalar, varying.size),
                       varying.location);
}

Misfit misfitOfNeighbours(const Reflection& fresh, const Reflection& old, const Frame& frame,
                          const Pipeline& pipeline, VkShaderStageFlagBits stage) {
    std::map<VkShaderStageFlagBits, const PipelineStage*> stages;
    for (const PipelineStage& each : pipeline.stages)
        stages[each.stage] = &each;
    const auto reflected = [&](auto at) { return reflect(frame[at->second->shader].spirv, *at->second); };
    const auto own = stages.find(stage);
    const std::vector<Varying> given =
        own == stages.begin() ? std::vector<Varying>() : reflected(std::prev(own)).outputs;
    for (const Varying& input : fresh.inputs) {
        if (!input.used || hasMatch(given, input))
            continue;
        if (own != stages.begin() && !hasMatch(old.inputs, input))
            return fmt::format("it reads {}, which the {} shader does not write", describeVarying(input),
                               nameOfStage(std::prev(own)->first));
        if (own == stages.begin() && std::ranges::count(pipeline.vertexInput.attributes, input.location,
                                                        &VkVertexInputAttributeDescription::location) == 0)
            return fmt::format("it reads {}, where the pipeline has no attribute", describeVarying(input));
    }
    if (const auto next = std::next(own); next != stages.end())
        for (const Varying& input : reflected(next).inputs)
            if (input.used && hasMatch(old.outputs, input) && !hasMatch(fresh.outputs, input))
                return fmt::format("the {} shader reads {}, which it does not write",
                                   nameOfStage(next->first), describeVarying(input));
    for (const Varying& output : fresh.outputs)
        for (const Varying& before : old.outputs)
            if (stage == VK_SHADER_STAGE_FRAGMENT_BIT && before.location == output.location &&
                before.scalar.kind != output.scalar.kind)
                return fmt::format("it writes {}, where the target takes a {}", describeVarying(output),
                                   glslTypeName(before.scalar, before.size));
    return std::nullopt;
}

} // namespace

std::optional<std::string> misfitOf(const CompiledShader& shader, const Frame& frame, PipelineId pipeline) {
    PipelineStage stage = *frame[pipeline].find(shader.stage);
    const Reflection old = reflect(frame[stage.shader].spirv, stage);
    stage.entry = shader.entry;
    const Reflection fresh = reflect(shader.shader.spirv, stage);
    for (const SpecializationConstant& constant : fresh.constants)
        for (const SpecializationConstant& before : old.constants)
            if (constant.id == before.id && stage.specialization.contains(constant.id) &&
                (constant.field.scalar.bytes != before.field.scalar.bytes ||
                 (constant.field.scalar.kind == ScalarType::Kind::Float) !=
                     (before.field.scalar.kind == ScalarType::Kind::Float)))
                return fmt::format("its specialization constant {} is a {}, and the pipeline gives a {}",
                                   constant.id, constant.field.type, before.field.type);
    for (const Command& command : frame.commands)
        if (const std::optional<ShaderWork> work = shaderWorkOf(command.action);
            work && work->pipeline == pipeline)
            if (Misfit misfit = misfitOfInputs(fresh, old, frame, work->inputs))
                return misfit;
    return misfitOfNeighbours(fresh, old, frame, frame[pipeline], shader.stage);
}

} // namespace reticle
