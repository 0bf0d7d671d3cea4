#include "interpreter/lower/locals.h"

#include "base/error.h"
#include "interpreter/lower/marking.h"
#include "interpreter/module/debug_info/debug_operands.h"
#include "interpreter/probing/probing.h"

namespace reticle {
namespace {

constexpr uint32_t mostKeptWords = 256; // Of one instruction's result.

bool isFixed(const Place& place) {
    return place.builder->knownBits(place.offset) == 0 && place.builder->knownBits(place.descriptor) == 0;
}

} // namespace

Place addUndefinedVariable(Builder& builder, const Type& type, Variable::Role role) {
    const Rvalue undefined = filled(builder, type, builder.undefined());
    Place place = newVariable(builder, type, role);
    store(place, undefined);
    return place;
}

void Locals::enter(uint32_t function, std::span<const Entity> arguments) {
    const auto described = lowering_.debugInfo.locals.find(function);
    if (lowering_.tracker.isStepping() && described != lowering_.debugInfo.locals.end())
        for (const DebugLocal& local : described->second)
            prepare(local);
    else if (lowering_.options.forChecking && lowering_.debugInfo.isExact &&
             described != lowering_.debugInfo.locals.end())
        for (const DebugLocal& local : described->second)
            renewedAt_.emplace(local.renewedAt, &local);
    for (const SpirvInstruction& in : lowering_.module.function(function)) {
        prepareValue(in);
        if (in.opcode != spv::OpFunctionParameter)
            continue;
        if (arguments.empty())
            fail("invalid-module", "a call of %{} has too few arguments", function);
        Entity argument = markArgument(lowering_, in.id, arguments.front());
        arguments = arguments.subspan(1);
        if (Pointer* const pointer = std::get_if<Pointer>(&argument)) {
            pointer->name = lowering_.tracker.localName(in.id);
            pointer->indexes.clear();
        }
        lowering_.define(in.id, std::move(argument));
        complete(in);
    }
}

void Locals::prepare(const DebugLocal& local) {
    if (local.renewedAt != nullptr)
        renewedAt_.emplace(local.renewedAt, &local);
    if (local.holder != 0) {
        const SpirvInstruction& holder = lowering_.module.definition(local.holder);
        const bool isOwn = holder.opcode == spv::OpFunctionParameter ||
                           (holder.opcode == spv::OpVariable && holder[0] == spv::StorageClassFunction);
        boundAfter_.emplace(isOwn ? &holder : local.declaredBy, &local);
        return;
    }
    const Type* const type = followedType(lowering_, local);
    if (type == nullptr)
        return;
    const Place place = addUndefinedVariable(lowering_.builder, *type,
                                             local.isGlobal ? Variable::Role::Result : Variable::Role::Named);
    FollowedLocal& followed = followed_.try_emplace(&local, lowering_, local, place).first->second;
    for (const DebugUpdate& update : local.updates)
        updates_[update.at] = {&followed, &update};
    if (local.isGlobal)
        lowering_.tracker.addGlobal({.name = local.name,
                                     .location = place.location,
                                     .declaration = local.declaration,
                                     .followsValues = true});
    else
        lowering_.tracker.bind(local, place.location, !lowering_.debugInfo.isExact);
}

void Locals::declareVariable(const SpirvInstruction& variable) {
    const Type* const type = lowering_.type(variable.type).element;
    if (type == nullptr)
        fail("invalid-module", "the type of variable %{} is not a pointer", variable.id);
    Pointer pointer{.name = lowering_.tracker.localName(variable.id)};
    pointer.place = addUndefinedVariable(lowering_.builder, *type,
                                         pointer.name ? Variable::Role::Named : Variable::Role::Temporary);
    if (variable.size() > 1)
        store(pointer.place, lowering_.value(variable[1]));
    nameVariable(lowering_, pointer);
    lowering_.define(variable.id, std::move(pointer));
}

void Locals::reach(const SpirvInstruction& instruction) {
    for (auto [entry, end] = renewedAt_.equal_range(&instruction); entry != end; ++entry)
        renew(*entry->second);
    if (!lowering_.tracker.isStepping())
        return;
    const SourceMark* const mark = lowering_.debugInfo.markAt(instruction);
    if (mark != nullptr)
        for (const PassedLines& lines : mark->passed)
            for (auto& [local, followed] : followed_)
                followed.pass(lines);
    if (lowering_.tracker.stepsInstructions() ||
        (mark != nullptr && (mark->stops != 0 || instruction.opcode == spv::OpFunctionCall)))
        for (const auto& [from, to] : mirrors_)
            store(to, load(from));
}

void Locals::complete(const SpirvInstruction& instruction) {
    if (!lowering_.tracker.isStepping() || !lowering_.builder.isOpen())
        return;
    for (auto [entry, end] = boundAfter_.equal_range(&instruction); entry != end; ++entry)
        bind(*entry->second);
    if (const auto found = updates_.find(&instruction); found != updates_.end())
        if (const auto mirror = found->second.first->apply(*found->second.second))
            mirrors_.push_back(*mirror);
    keepValue(instruction);
}

void Locals::bind(const DebugLocal& local) {
    const Entity entity = lowering_.entity(local.holder);
    const Pointer* const pointer = std::get_if<Pointer>(&entity);
    if (pointer != nullptr && isFixed(pointer->place)) {
        lowering_.tracker.bind(local, pointer->place.location, false);
        return;
    }
    // A copy that is made within a branch would be missing at the stops outside it.
    const bool isParameter = lowering_.module.definition(local.holder).opcode == spv::OpFunctionParameter;
    if (!isParameter && !lowering_.debugInfo.isExact)
        return;
    const Rvalue value = pointer != nullptr ? load(pointer->place) : std::get<Rvalue>(entity);
    const Place copy = addUndefinedVariable(lowering_.builder, *value.type);
    store(copy, value);
    if (pointer != nullptr && isParameter)
        mirrors_.emplace_back(pointer->place, copy);
    lowering_.tracker.bind(local, copy.location, false);
}

void Locals::renew(const DebugLocal& local) {
    if (const auto followed = followed_.find(&local); followed != followed_.end()) {
        followed->second.forget();
        return;
    }
    const Entity entity = local.holder == 0 || local.isParameter ? Entity() : lowering_.entity(local.holder);
    const Pointer* const pointer = std::get_if<Pointer>(&entity);
    if (pointer == nullptr || lowering_.module.definition(local.holder).opcode != spv::OpVariable ||
        pointer->place.location.space != Space::Registers || local.isGlobal)
        return;
    // In SPIR-V the variable keeps its bits, and the run must too. What is undefined has the bits of zero.
    Rvalue value = load(pointer->place);
    for (Word& word : value.words)
        word = lowering_.builder.compute(Opcode::Xor, {word, lowering_.builder.undefined()});
    store(pointer->place, value);
}

void Locals::prepareValue(const SpirvInstruction& in) {
    if (!lowering_.tracker.stepsInstructions() || in.type == 0 || in.opcode == spv::OpFunction ||
        onlyDescribes(lowering_.module, in))
        return;
    const Type& type = lowering_.type(in.type);
    if (isHeldAsValue(type) && type.words <= mostKeptWords)
        lowering_.tracker.bindId(
            in.id,
            values_.emplace(in.id, addUndefinedVariable(lowering_.builder, type)).first->second.location);
}

void Locals::keepValue(const SpirvInstruction& in) {
    if (!lowering_.tracker.stepsInstructions() || in.type == 0 || onlyDescribes(lowering_.module, in))
        return;
    const auto defined = lowering_.calls.back().find(in.id);
    if (defined == lowering_.calls.back().end())
        return;
    const Pointer* const pointer = std::get_if<Pointer>(&defined->second);
    if (const auto copy = values_.find(in.id); copy != values_.end())
        store(copy->second, lowering_.value(in.id));
    else if (pointer != nullptr && pointer->texel.empty() && isFixed(pointer->place))
        lowering_.tracker.bindId(in.id, pointer->place.location);
}

void bindGlobalIds(Lowering& lowering) {
    for (const SpirvInstruction& in : lowering.module.globals()) {
        const auto defined = lowering.globals.find(in.id);
        if (!lowering.tracker.stepsInstructions() || defined == lowering.globals.end())
            continue;
        if (const Pointer* const pointer = std::get_if<Pointer>(&defined->second)) {
            if (isFixed(pointer->place))
                lowering.tracker.bindId(in.id, pointer->place.location);
        } else if (const Rvalue& value = std::get<Rvalue>(defined->second);
                   value.words.size() <= mostKeptWords) {
            const Place copy = newVariable(lowering.builder, *value.type, Variable::Role::Result);
            store(copy, value);
            lowering.tracker.bindId(in.id, copy.location);
        }
    }
}

} // namespace reticle
