// The binder's part that deals with numbers: uniforms, push constants and specialization constants.
#include "frontend/inputs/binder.h"

#include <algorithm>

namespace reticle {
namespace {

// A member goes by its own name, or by that after its block's or its instance's name and a dot.
std::optional<Field> findInBlock(const ShaderResource& resource, uint32_t index, const std::string& name) {
    for (const std::string& prefix : namesOf(resource, index))
        if (name.starts_with(prefix + "."))
            if (auto field = findField(resource.block, name.substr(prefix.size() + 1)))
                return field;
    return findField(resource.block, name);
}

std::string hlslTypeOf(const Field& field) {
    if (field.kind == Field::Kind::Array) {
        const std::string element = hlslTypeOf(field.members.front());
        return element.substr(0, element.find('[')) + field.type.substr(field.type.find('['));
    }
    const std::string scalar = glslTypeName(field.scalar, 1);
    // A row in HLSL is a column in SPIR-V.
    return field.columns > 1 ? fmt::format("{}{}x{}", scalar, field.columns, field.rows)
           : field.rows > 1  ? fmt::format("{}{}", scalar, field.rows)
                             : scalar;
}

bool isNamed(const SpecializationConstant& constant, const std::string& name) {
    return name == std::to_string(constant.id) || (!name.empty() && name == constant.field.name);
}

} // namespace

bool hasValue(const LoadedStage& stage, const std::string& name) {
    const auto has = [&](const ShaderResource& resource) {
        for (uint32_t i = 0;
             i < std::max(resource.count, 1U) && resource.descriptor == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
             i++)
            if (findInBlock(resource, i, name))
                return true;
        return false;
    };
    const Reflection& reflection = stage.reflection;
    return std::ranges::any_of(reflection.resources, has) ||
           (reflection.pushConstants && has(*reflection.pushConstants)) ||
           std::ranges::any_of(reflection.constants,
                               [&](const auto& constant) { return isNamed(constant, name); });
}

void InputBinder::specialize(LoadedStage& stage, const Blob& spirv, std::span<const NamedText> values) {
    stage.reflection = reflect(spirv, stage.stage);
    const auto take = [&](const NamedText& value) {
        const auto& constants = stage.reflection.constants;
        const auto constant =
            std::ranges::find_if(constants, [&](const auto& c) { return isNamed(c, value.name); });
        if (constant != constants.end())
            writeField(constant->field, value.text,
                       std::as_writable_bytes(std::span(&stage.stage.specialization[constant->id], 1)));
        return constant != constants.end();
    };
    std::ranges::for_each(values, take);
    values_.offer(take);
    if (!stage.stage.specialization.empty())
        stage.reflection = reflect(spirv, stage.stage);
    for (const SpecializationConstant& constant : stage.reflection.constants)
        addInput({Input::Kind::SpecializationConstant,
                  constant.field.name.empty() ? std::to_string(constant.id) : constant.field.name,
                  constant.field.type,
                  spellField(constant.field, std::as_bytes(std::span(&constant.bits, 1)))});
}

void InputBinder::fillBlock(const Use& use, const AutomaticValues& automatic, Bytes& bytes) {
    constexpr uint64_t largestBlock = 16 << 20;
    const Field& block = use.resource.block;
    if (extentOf(block) > largestBlock)
        failAt("bad-input", use.stage.file, 0,
               fmt::format("the uniforms in '{}' take more than 16 MiB", use.resource.label()));
    bytes.resize(std::max<size_t>(bytes.size(), (extentOf(block) + 3) / 4 * 4));
    const auto take = [&](const NamedText& value) {
        const std::optional<Field> field = findInBlock(use.resource, use.index, value.name);
        if (field)
            writeField(*field, value.text, bytes);
        return field.has_value();
    };
    std::ranges::for_each(use.stage.initialValues, take);
    for (const auto& [name, numbers] : automatic)
        if (const auto field = findField(block, name))
            writeField(*field, numbers, bytes);
    std::ranges::for_each(use.pass.values, take);
    values_.offer(take);
}

void InputBinder::listBlock(const Use& use, Input::Kind kind, const AutomaticValues& automatic,
                            const Bytes& bytes) {
    const std::string prefix = use.resource.name.empty() ? "" : use.elementName(use.resource.name) + ".";
    const std::vector<SourceFile>& sources = frame()[use.stage.stage.shader].sources;
    for (const Field& leaf : leavesOf(use.resource.block)) {
        const bool isAutomatic = automatic.contains(leaf.name);
        const auto mentions = [&](const SourceFile& file) {
            return file.text.find(leaf.name) != std::string::npos;
        };
        if (isAutomatic && changesWithTime(leaf.name) && std::ranges::any_of(sources, mentions))
            loaded_.animated = true;
        if (!leaf.name.starts_with("reticle_"))
            addInput({kind, prefix + leaf.name, use.stage.isHlsl ? hlslTypeOf(leaf) : leaf.type,
                      spellField(leaf, bytes), isAutomatic});
    }
}

Descriptor InputBinder::uniformBuffer(const Use& use, const AutomaticValues& automatic) {
    const ShaderResource& resource = use.resource;
    const bool generated = resource.blockName.starts_with("reticle_");
    if (!generated)
        bufferNames_.insert(fmt::format("{} ({}:{})", resource.blockName, resource.set, resource.binding));
    const std::optional<std::string> given =
        generated ? std::nullopt : buffers_.find(namesOf(resource, use.index));
    if (const Descriptor* offered = use.offered(); offered != nullptr && offered->buffer.buffer && !given)
        return {.buffer = offered->buffer};

    Bytes bytes = given ? givenBytes(*given, resource) : Bytes();
    fillBlock(use, given ? AutomaticValues() : automatic, bytes);
    bytes.resize((bytes.size() + 15) / 16 * 16);
    UniformBuffer& buffer = uniformBuffers_[fmt::format("{} {}:{}[{}]", use.pass.label, resource.set,
                                                        resource.binding, use.index)];
    if (!buffer.id)
        buffer.id = frame().add(
            Resource{generated ? use.pass.label + " uniforms" : use.elementName(resource.blockName),
                     bytes.size(), std::nullopt, Blob(bytes)});
    else if (bytes != buffer.contents)
        frame().commands.push_back({WriteBuffer{buffer.id, 0, Blob(bytes)}});
    if (bytes != buffer.contents)
        listBlock(use, Input::Kind::Uniform, automatic, bytes);
    buffer.contents = std::move(bytes);
    return {.buffer = {buffer.id}};
}

} // namespace reticle
