#include "interpreter/lower/lowering.h"

#include "base/error.h"

namespace reticle {

Lowering::Lowering(const Module& source, const LowerOptions& lowerOptions, DebugInfo info, uint64_t mostWork)
    : module(source), options(lowerOptions), entry(source.entryPoint(options.stage, options.entry)),
      debugInfo(std::move(info)), builder(mostWork),
      tracker(source, debugInfo, builder, program.symbols,
              !options.forStepping    ? SourceTracker::Detail::Steps
              : options.byInstruction ? SourceTracker::Detail::Instructions
                                      : SourceTracker::Detail::Statements) {
    program.types = ownedTypes;
    program.interface.stage = options.stage;
    program.interface.subgroupSize = options.subgroupSize;
}

const Type& Lowering::type(uint32_t id) const {
    const auto found = types.find(id);
    if (found == types.end())
        fail("invalid-module", "%{} is not a type", id);
    return *found->second;
}

Entity Lowering::entity(uint32_t id) {
    const auto copyOf = [&](const Entity& known) {
        const Rvalue* const value = std::get_if<Rvalue>(&known);
        builder.spend(value != nullptr ? value->words.size() : std::get<Pointer>(known).indexes.size());
        return known;
    };
    if (!calls.empty())
        if (const auto local = calls.back().find(id); local != calls.back().end())
            return copyOf(local->second);
    if (const auto global = globals.find(id); global != globals.end())
        return copyOf(global->second);
    // Its definition is in a block that can never run.
    return filled(builder, type(module.definition(id).type), builder.undefined());
}

Rvalue Lowering::value(uint32_t id) {
    Entity found = entity(id);
    if (Rvalue* const value = std::get_if<Rvalue>(&found))
        return std::move(*value);
    const std::array<Word, 2> address = addressOf(std::get<Pointer>(found).place);
    return Rvalue{&builder, &vectorType(uintType(), 2), {address[0], address[1]}}.as(
        type(module.definition(id).type));
}

Pointer Lowering::pointer(uint32_t id) {
    Entity found = entity(id);
    if (Pointer* const pointer = std::get_if<Pointer>(&found))
        return std::move(*pointer);
    Place place = dereference(std::get<Rvalue>(found));
    if (place.location.space == Space::Shared)
        place.location.explicitLayout = sharedHasLayout;
    return {.place = place, .isVariable = true};
}

uint32_t Lowering::constantWord(uint32_t id) {
    const std::optional<uint64_t> bits = value(id).knownBits();
    if (!bits)
        fail("invalid-module", "%{} must be a constant", id);
    return std::min<uint64_t>(*bits, UINT32_MAX);
}

void Lowering::noteWrite(const Location& location) {
    if (location.space == Space::Registers || location.space == Space::Shared)
        return;
    program.interface.writesMemory = true;
    for (DescriptorUse& use : program.interface.descriptors)
        if (location.space != Space::Address && location.descriptor - use.first < use.count)
            use.lastWrite = ++writes;
}

void Lowering::define(uint32_t id, Entity entity) {
    (calls.empty() ? globals : calls.back()).insert_or_assign(id, std::move(entity));
}

} // namespace reticle
