#include "base/error.h"
#include "interpreter/lower/stage_io.h"
#include "interpreter/probing/probing.h"

#include <algorithm>

namespace reticle {
namespace {

const Type& innermostElement(const Type& type) {
    return type.isArray() ? innermostElement(*type.element) : type;
}

bool isBlock(const Module& module, const Type& type) {
    return type.kind == Type::Kind::Struct && (module.decoration(type.id, spv::DecorationBlock) ||
                                               module.decoration(type.id, spv::DecorationBufferBlock));
}

// The offset just past a value's last byte.
uint64_t endOf(const Location& location) {
    const Type& type = *location.type;
    if (type.kind != Type::Kind::Struct)
        return type.hasParts() ? endOf(location.part(std::max(type.count, 1U) - 1))
                               : location.offset + location.bytes();
    uint64_t end = location.offset;
    for (uint32_t index = 0; index < type.partCount(); ++index)
        end = std::max(end, endOf(location.part(index)));
    return end;
}

Location sharedLocation(Lowering& lowering, const Type& type, bool aliased, bool isZeroed) {
    constexpr uint32_t mostSharedBytes = 16 << 20;
    uint32_t& sharedBytes = lowering.program.interface.sharedBytes;
    const Location location{.type = &type,
                            .space = Space::Shared,
                            .offset = aliased ? 0 : (sharedBytes + 7) / 8 * 8,
                            .explicitLayout = aliased};
    const uint64_t end = aliased ? endOf(location) : location.offset + uint64_t{type.words} * 4;
    if (end > mostSharedBytes)
        fail("too-large", "the shader has over {} MiB of shared memory", mostSharedBytes >> 20);
    sharedBytes = std::max<uint32_t>(sharedBytes, end);
    if (isZeroed)
        lowering.program.zeroedShared.emplace_back(location.offset, end - location.offset);
    return location;
}

bool isCoherent(const Module& module, uint32_t variable, const Type& element) {
    const auto isMarked = [&](uint32_t id, uint32_t member) {
        return module.decoration(id, spv::DecorationCoherent, member) ||
               module.decoration(id, spv::DecorationVolatile, member);
    };
    for (uint32_t member = 0; member < element.members.size(); ++member)
        if (isMarked(element.id, member))
            return true;
    const auto globals = module.globals();
    const auto model = std::ranges::find(globals, spv::OpMemoryModel, &SpirvInstruction::opcode);
    return isMarked(variable, Module::noMember) ||
           (model != globals.end() && (*model)[1] == spv::MemoryModelVulkan);
}

Location descriptorLocation(Lowering& lowering, const SpirvInstruction& variable, const Type& declared) {
    constexpr uint32_t mostDescriptors = 1 << 20;
    const Module& module = lowering.module;
    ShaderInterface& interface = lowering.program.interface;
    DescriptorUse use{.set = module.decoration(variable.id, spv::DecorationDescriptorSet).value_or(0),
                      .binding = module.decoration(variable.id, spv::DecorationBinding).value_or(0),
                      .first = interface.descriptorCount,
                      .name = module.name(variable.id)};
    const Type* type = &declared;
    if (declared.kind == Type::Kind::RuntimeArray) {
        Type& sized = lowering.ownedTypes->emplace_back(declared);
        const auto given = lowering.options.descriptorCounts.find({use.set, use.binding});
        sized.kind = Type::Kind::Array;
        sized.count = given == lowering.options.descriptorCounts.end() ? 1 : std::max(given->second, 1U);
        type = &sized;
    }
    const Type& element = innermostElement(*type);
    use.type = &element;
    use.count = descriptorsIn(*type);
    use.isCoherent = isCoherent(module, variable.id, element);
    if (use.name.empty())
        use.name = element.name;
    if (use.count > mostDescriptors - interface.descriptorCount)
        fail("too-large", "the shader has over {} descriptors", mostDescriptors);
    interface.descriptorCount += use.count;
    interface.descriptors.push_back(use);

    const bool isStorage = variable[0] == spv::StorageClassStorageBuffer ||
                           module.decoration(element.id, spv::DecorationBufferBlock);
    const Space blockSpace = element.isOpaque() ? Space::Descriptors
                             : isStorage        ? Space::Storage
                                                : Space::Uniform;
    return {.type = type,
            .space = type->isArray() ? Space::Descriptors : blockSpace,
            .descriptor = use.first,
            .explicitLayout = true,
            .blockSpace = blockSpace};
}

Pointer placeGlobal(Lowering& lowering, const SpirvInstruction& variable, const Type& type) {
    Builder& builder = lowering.builder;
    if (variable[0] == spv::StorageClassOutput &&
        lowering.options.stage == spv::ExecutionModelTessellationControl) {
        const Place place = placeAt(builder, sharedLocation(lowering, type, false, false));
        listSharedOutput(lowering, variable, place);
        return {place};
    }
    switch (variable[0]) {
    case spv::StorageClassInput:
    case spv::StorageClassOutput: return declareStageVariable(lowering, variable, type);
    case spv::StorageClassPrivate:
        return {newVariable(builder, type,
                            lowering.options.forStepping ? Variable::Role::Result : Variable::Role::Named)};
    case spv::StorageClassWorkgroup:
        // Blocks have an explicit layout, and all lie over one another.
        return {placeAt(builder,
                        sharedLocation(lowering, type, isBlock(lowering.module, type), variable.size() > 1))};
    case spv::StorageClassPushConstant:
        return {placeAt(builder, {.type = &type, .space = Space::PushConstants, .explicitLayout = true})};
    case spv::StorageClassUniformConstant:
    case spv::StorageClassUniform:
    case spv::StorageClassStorageBuffer:
        return {placeAt(builder, descriptorLocation(lowering, variable, type))};
    default: fail("unsupported", "variables of storage class {} are not supported", variable[0]);
    }
}

void addSymbols(Lowering& lowering, const SpirvInstruction& variable, const Pointer& pointer) {
    Location location = pointer.place.location;
    // Compilers size gl_in for the largest patch there could be.
    if (const std::optional<uint32_t> vertices = verticesIn(lowering, variable, *location.type)) {
        Type& present = lowering.ownedTypes->emplace_back(*location.type);
        present.count = *vertices;
        present.words = present.count * present.element->words;
        location.type = &present;
    }
    const bool isOutput = variable[0] == spv::StorageClassOutput;
    if (!pointer.name->empty()) {
        lowering.tracker.addGlobal(
            {.name = *pointer.name, .location = location, .declaration = variable.id, .isOutput = isOutput});
        return;
    }
    for (uint32_t index = 0; index < location.type->partCount(); ++index)
        lowering.tracker.addGlobal({.name = location.type->members[index].name,
                                    .location = location.part(index),
                                    .declaration = variable.id,
                                    .isOutput = isOutput});
}

} // namespace

void declareGlobalVariable(Lowering& lowering, const SpirvInstruction& variable) {
    const Module& module = lowering.module;
    const uint32_t storage = variable[0];
    const bool isStageVariable = storage == spv::StorageClassInput || storage == spv::StorageClassOutput;
    if (isStageVariable &&
        std::ranges::find(lowering.entry.interface, variable.id) == lowering.entry.interface.end())
        return;
    const Type* const type = lowering.type(variable.type).element;
    if (type == nullptr)
        fail("invalid-module", "the type of variable %{} is not a pointer", variable.id);

    Pointer pointer = placeGlobal(lowering, variable, *type);
    // A control shader's outputs are shared memory, which starts undefined.
    const bool isOfPatch = pointer.place.location.space == Space::Shared && variable.size() <= 1;
    if ((storage == spv::StorageClassPrivate || storage == spv::StorageClassOutput) && !isOfPatch)
        store(pointer.place, variable.size() > 1
                                 ? lowering.value(variable[1])
                                 : filled(lowering.builder, *type, lowering.builder.undefined()));
    pointer.name = module.name(variable.id);
    // The members of a block with no instance name go by their own names.
    if (pointer.name->empty() && (!isBlock(module, *type) || module.name(type->id, 0).empty()))
        pointer.name = fmt::format("_{}", variable.id);
    addSymbols(lowering, variable, pointer);
    nameVariable(lowering, pointer);
    lowering.define(variable.id, std::move(pointer));
}

} // namespace reticle
