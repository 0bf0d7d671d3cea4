#include "frontend/debug_info/builder.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle::glsl {
namespace {

enum BasicEncoding : uint32_t { Address = 1, Boolean = 2, Float = 3, Signed = 4, Unsigned = 6 };
constexpr uint32_t structureTag = 1;

std::string sizedName(const char* name, uint32_t bits) {
    return bits == 32 ? name : fmt::format("{}{}_t", name, bits);
}

} // namespace

DebugBuilder::DebugBuilder(Module& module, const std::vector<SourceFile>& files)
    : module_(module), import_(module.newId()), void_(module.type(spv::OpTypeVoid)) {
    Instructions& head = module.head;
    const Instruction extension = withText(spv::OpExtension, {}, "SPV_KHR_non_semantic_info");
    if (std::ranges::count(head, extension.operands, &Instruction::operands) == 0)
        head.insert(std::ranges::find(head, spv::OpExtInstImport, &Instruction::op), extension);
    head.insert(std::ranges::find(head, spv::OpMemoryModel, &Instruction::op),
                withText(spv::OpExtInstImport, {import_}, "NonSemantic.Shader.DebugInfo.100"));

    for (const SourceFile& file : files)
        sources_.push_back(add(Debug::Source, {module.string(file.name)}));
    constexpr uint32_t formatVersion = 100;
    constexpr uint32_t dwarfVersion = 4;
    unit_ = add(Debug::CompilationUnit, {module.number(formatVersion), module.number(dwarfVersion),
                                         sources_[0], module.number(spv::SourceLanguageGLSL)});
}

Id DebugBuilder::add(Debug kind, const Words& operands) {
    Words all{import_, static_cast<uint32_t>(kind)};
    all.insert(all.end(), operands.begin(), operands.end());
    return module_.addGlobal(spv::OpExtInst, void_, all);
}

Instruction DebugBuilder::make(Debug kind, const Words& operands) {
    Instruction instruction{spv::OpExtInst, {void_, module_.newId(), import_, static_cast<uint32_t>(kind)}};
    instruction.operands.insert(instruction.operands.end(), operands.begin(), operands.end());
    return instruction;
}

Id DebugBuilder::addNamed(Debug kind, const std::string& name, Id type, Place place, const Words& more) {
    Words operands{module_.string(name), type, source(place), module_.number(place.line),
                   module_.number(place.column)};
    operands.insert(operands.end(), more.begin(), more.end());
    return add(kind, operands);
}

Id DebugBuilder::type(Id spirvType) {
    if (const auto known = types_.find(spirvType); known != types_.end())
        return known->second;
    const Instruction* definition = module_.global(spirvType);
    const Id id = describe(definition != nullptr ? Instruction(*definition) : Instruction());
    return types_[spirvType] = id;
}

Id DebugBuilder::basic(const std::string& name, uint32_t bits, uint32_t encoding) {
    return add(Debug::TypeBasic,
               {module_.string(name), module_.number(bits), module_.number(encoding), module_.number(0)});
}

Id DebugBuilder::composite(const std::string& name, const Words& members) {
    Words rest{unit_, module_.string(name), module_.number(0), module_.number(0)};
    rest.insert(rest.end(), members.begin(), members.end());
    return addNamed(Debug::TypeComposite, name, module_.number(structureTag), {}, rest);
}

Id DebugBuilder::describe(const Instruction& definition) {
    const Id zero = module_.number(0);
    Words parts;
    switch (definition.op) {
    case spv::OpTypeVoid: return void_;
    case spv::OpTypeBool: return basic("bool", 32, Boolean);
    case spv::OpTypeInt:
        return definition[2] != 0 ? basic(sizedName("int", definition[1]), definition[1], Signed)
                                  : basic(sizedName("uint", definition[1]), definition[1], Unsigned);
    case spv::OpTypeFloat:
        return basic(definition[1] == 64 ? "double" : sizedName("float", definition[1]), definition[1],
                     Float);
    case spv::OpTypeVector:
        return add(Debug::TypeVector, {type(definition[1]), module_.number(definition[2])});
    case spv::OpTypeMatrix:
        return add(Debug::TypeMatrix,
                   {type(definition[1]), module_.number(definition[2]),
                    module_.addGlobal(spv::OpConstantTrue, module_.type(spv::OpTypeBool), {})});
    case spv::OpTypeArray: {
        const Instruction length = *module_.global(definition[2]);
        return add(Debug::TypeArray,
                   {type(definition[1]), length.op == spv::OpConstant ? module_.number(length[2]) : zero});
    }
    case spv::OpTypePointer:
        return definition[1] == spv::StorageClassPhysicalStorageBuffer ? basic("reference", 64, Address)
                                                                       : type(definition[2]);
    case spv::OpTypeStruct:
        for (uint32_t member = 0; member + 1 < definition.operands.size(); member++)
            parts.push_back(addNamed(Debug::TypeMember, module_.memberNameOf(definition[0], member),
                                     type(definition[member + 1]), {}, {zero, zero, zero}));
        return composite(module_.nameOf(definition[0]), parts);
    case spv::OpTypeFunction:
        parts.push_back(zero);
        for (const Id part : std::span(definition.operands).subspan(1))
            parts.push_back(type(part));
        return add(Debug::TypeFunction, parts);
    default: return composite("@opaque", {});
    }
}

} // namespace reticle::glsl
