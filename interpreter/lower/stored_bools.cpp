// A block stores a bool as a uint. Reticle's compiler lists such members in strings (docs/debug-info.md).
#include "interpreter/lower/lowering.h"

#include <algorithm>

namespace reticle {
namespace {

bool isListedAsBool(const Module& module, const Type& type, const Member& member) {
    const std::string wanted = "reticle_bool " + type.name + "." + member.name;
    return std::ranges::any_of(module.globals(), [&](const SpirvInstruction& in) {
        return in.opcode == spv::OpString && in.stringAt(0) == wanted;
    });
}

const Type& withBools(Lowering& lowering, const Type& type, bool isBool) {
    if (isBool && type.isNumeric() && &type.scalar() == &uintType())
        return reshaped(type, boolType());
    if (!type.isArray() && type.kind != Type::Kind::Struct)
        return type;
    Type shown = type;
    if (type.isArray())
        shown.element = &withBools(lowering, *type.element, isBool);
    for (Member& member : shown.members)
        member.type = &withBools(lowering, *member.type, isListedAsBool(lowering.module, type, member));
    const bool isSame = shown.element == type.element &&
                        std::ranges::equal(shown.members, type.members, {}, &Member::type, &Member::type);
    return isSame ? type : lowering.ownedTypes->emplace_back(std::move(shown));
}

} // namespace

void showStoredBools(Lowering& lowering) {
    const auto isList = [](const SpirvInstruction& in) {
        return in.opcode == spv::OpString && in.stringAt(0).starts_with("reticle_bool ");
    };
    const Module& module = lowering.module;
    if (std::ranges::none_of(module.globals(), isList))
        return;
    Symbols& symbols = lowering.program.symbols;
    for (const Handle<Symbol> global : symbols.globals) {
        Symbol& symbol = symbols.symbols[global.index];
        if (!symbol.location.explicitLayout)
            continue;
        // Each member of a block with no instance name is a symbol of its own.
        const Type& declared = lowering.pointer(symbol.declaration).place.type();
        const bool isBool = module.name(symbol.declaration).empty() &&
                            isListedAsBool(module, declared, {.name = symbol.name});
        symbol.location.type = &withBools(lowering, *symbol.location.type, isBool);
    }
}

} // namespace reticle
