#include "interpreter/lower/locals.h"

#include "base/error.h"

namespace reticle {
namespace {

// A DebugValue with more operands has indexes, and describes only a part of its variable.
constexpr size_t wholeValueOperands = 5;

} // namespace

Place Locals::addVariable(const Type& type, Variable::Role role) {
    Builder& builder = lowering_.builder;
    const Rvalue undefined = filled(builder, type, builder.undefined());
    Place place = newVariable(builder, type, role);
    store(place, undefined);
    return place;
}

void Locals::enter(uint32_t function, std::span<const Entity> arguments) {
    const Module& module = lowering_.module;
    for (const SpirvInstruction& in : module.function(function)) {
        if (in.opcode == spv::OpFunctionParameter) {
            if (arguments.empty())
                fail("invalid-module", "a call of %{} has too few arguments", function);
            Entity argument = arguments.front();
            arguments = arguments.subspan(1);
            if (Pointer* const pointer = std::get_if<Pointer>(&argument)) {
                pointer->name = lowering_.tracker.localName(in.id);
                pointer->indexes.clear();
            }
            lowering_.define(in.id, std::move(argument));
            declareByName(in.id);
        } else if (lowering_.tracker.isStepping() &&
                   isDebugInstruction(module, in, NonSemanticShaderDebugInfo100DebugValue) &&
                   in.size() == wholeValueOperands && !holders_.contains(in[2])) {
            holders_.emplace(in[2], addVariable(lowering_.type(module.definition(in[3]).type)));
        }
    }
}

void Locals::declareVariable(const SpirvInstruction& variable) {
    const Type* const type = lowering_.type(variable.type).element;
    if (type == nullptr)
        fail("invalid-module", "the type of variable %{} is not a pointer", variable.id);
    Pointer pointer{.name = lowering_.tracker.localName(variable.id)};
    pointer.place = addVariable(*type, pointer.name ? Variable::Role::Named : Variable::Role::Temporary);
    if (variable.size() > 1)
        store(pointer.place, lowering_.value(variable[1]));
    lowering_.define(variable.id, std::move(pointer));
    declareByName(variable.id);
}

void Locals::describe(const SpirvInstruction& in) {
    const bool declares = in[1] == NonSemanticShaderDebugInfo100DebugDeclare;
    if (!declares && in[1] != NonSemanticShaderDebugInfo100DebugValue)
        return;
    const auto local = lowering_.debugInfo.locals.find(in[2]);
    if (local == lowering_.debugInfo.locals.end())
        return;
    if (declares)
        declare(in[2], local->second, in[3]);
    else if (holders_.contains(in[2]))
        followValue(in, local->second);
}

// With no debug instructions, OpName is all there is to go by.
void Locals::declareByName(uint32_t id) {
    const DebugInfo& info = lowering_.debugInfo;
    if (const auto name = lowering_.tracker.localName(id); name && info.locals.empty())
        declare(id, {.name = *name}, id);
}

void Locals::declare(uint32_t declaration, const DebugInfo::Local& local, uint32_t id) {
    if (!lowering_.tracker.isStepping())
        return;
    const Builder& builder = lowering_.builder;
    const Entity entity = lowering_.entity(id);
    const Pointer* const pointer = std::get_if<Pointer>(&entity);
    if (pointer != nullptr && builder.knownBits(pointer->place.offset) == 0 &&
        builder.knownBits(pointer->place.descriptor) == 0) {
        lowering_.tracker.declare(declaration, local, pointer->place);
        return;
    }
    // What has no fixed place is shown through a copy.
    const Rvalue value = pointer != nullptr ? load(pointer->place) : std::get<Rvalue>(entity);
    const Place copy = addVariable(*value.type);
    store(copy, value);
    lowering_.tracker.declare(declaration, local, copy);
}

void Locals::followValue(const SpirvInstruction& in, const DebugInfo::Local& local) {
    Builder& builder = lowering_.builder;
    const Place& place = holders_.at(in[2]);
    const Entity entity = lowering_.entity(in[3]);
    const Rvalue* const value = std::get_if<Rvalue>(&entity);
    // After an update that cannot be followed, the old value must not be shown.
    const bool isWhole = in.size() == wholeValueOperands && value != nullptr && value->type == &place.type();
    store(place, isWhole ? *value : filled(builder, place.type(), builder.undefined()));
    lowering_.tracker.declare(in[2], local, place, !lowering_.debugInfo.isExact);
    if (isWhole && lowering_.module.definition(in[3]).opcode != spv::OpFunctionParameter)
        lowering_.tracker.recordAssignment({.place = place, .name = local.name}, *value);
}

} // namespace reticle
