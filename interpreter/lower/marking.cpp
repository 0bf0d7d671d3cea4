#include "interpreter/lower/marking.h"

#include <algorithm>

namespace reticle {
namespace {

Word copyOfWord(Builder& builder, Word word) {
    return builder.emit({.opcode = Opcode::Or}, {word, word}, 1);
}

Rvalue copyOfValue(Builder& builder, Rvalue value) {
    for (Word& word : value.words)
        word = copyOfWord(builder, word);
    return value;
}

bool holdsNothing(const Builder& builder, const Rvalue& value) {
    return std::ranges::all_of(
        value.words, [&](Word word) { return word == builder.undefined() || word == builder.unset(); });
}

bool hasFollowedLocals(const DebugInfo& info) {
    return std::ranges::any_of(info.locals, [](const auto& ofFunction) {
        return std::ranges::count(ofFunction.second, 0U, &DebugLocal::holder) != 0;
    });
}

Rvalue markedCopy(Lowering& lowering, ProductRole role, Pointer target, const Rvalue& value) {
    if (!target.name && target.place.location.space != Space::Registers)
        target.name = "memory";
    if (!lowering.tracker.canMark(role, target) || value.type->isOpaque() ||
        holdsNothing(lowering.builder, value))
        return value;
    Rvalue copy = copyOfValue(lowering.builder, value);
    lowering.tracker.mark(role, target, copy);
    return copy;
}

} // namespace

void assignThrough(Lowering& lowering, const Pointer& target, const Rvalue& value) {
    if (lowering.options.tracesValues) {
        store(target.place, markedCopy(lowering, ProductRole::Assignment, target, value));
        return;
    }
    store(target.place, value);
    lowering.tracker.recordAssignment(target, value);
}

Rvalue markLoad(Lowering& lowering, const SpirvInstruction& load, const Rvalue& value) {
    if (!lowering.options.tracesValues || value.type->isOpaque())
        return value;
    const Pointer source = lowering.pointer(load[0]);
    const Space space = source.place.location.space;
    if (space != Space::Registers)
        return space == Space::Descriptors ? value : markedCopy(lowering, ProductRole::Read, source, value);
    if (lowering.type(lowering.module.definition(load[0]).type).storage == spv::StorageClassInput)
        return markedCopy(lowering, ProductRole::Input, source, value);
    // A loaded word may share its variable's slot, which `markFollowedValue` must not reach.
    return hasFollowedLocals(lowering.debugInfo) ? copyOfValue(lowering.builder, value) : value;
}

Entity markArgument(Lowering& lowering, uint32_t parameter, Entity argument) {
    if (!lowering.options.tracesValues)
        return argument;
    const Pointer named{.name = lowering.tracker.localName(parameter)};
    if (const Rvalue* const value = std::get_if<Rvalue>(&argument))
        return markedCopy(lowering, ProductRole::Parameter, named, *value);
    // A variable that is passed by reference has not been copied.
    if (const Pointer& copy = std::get<Pointer>(argument);
        !copy.name && copy.place.location.space == Space::Registers)
        store(copy.place, markedCopy(lowering, ProductRole::Parameter, named, load(copy.place)));
    return argument;
}

void markOperands(Lowering& lowering, std::string_view function, std::span<const Rvalue> operands) {
    const Pointer named{.name = std::string(function)};
    if (!lowering.options.tracesValues || !lowering.tracker.canMark(ProductRole::Operands, named))
        return;
    Type& all = lowering.ownedTypes->emplace_back(Type{.kind = Type::Kind::Struct});
    for (const Rvalue& operand : operands) {
        all.members.push_back({.type = operand.type, .word = all.words});
        all.words += operand.type->words;
    }
    lowering.tracker.mark(ProductRole::Operands, named, compose(all, operands));
}

Rvalue markFollowedValue(Lowering& lowering, const Pointer& target, Rvalue value) {
    Builder& builder = lowering.builder;
    if (!lowering.tracker.canMark(ProductRole::Assignment, target) || holdsNothing(builder, value))
        return value;
    // All the uses of a constant share its word.
    for (Word& word : value.words)
        if (builder.knownBits(word) || word == builder.undefined())
            word = copyOfWord(builder, word);
    lowering.tracker.mark(ProductRole::Assignment, target, value, !lowering.debugInfo.isExact);
    return value;
}

} // namespace reticle
