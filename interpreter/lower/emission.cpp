// A geometry shader's EmitVertex and EndPrimitive. Each invocation keeps its vertices in an array of its own.
#include "base/error.h"
#include "interpreter/lower/stage_io.h"
#include "interpreter/semantics/arithmetic.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr uint32_t mostEmittedWords = 1 << 18;

const Type& arrayOf(Lowering& lowering, const Type& element, uint32_t count) {
    if (uint64_t{element.words} * count > mostEmittedWords)
        fail("too-large", "a geometry shader may emit at most {} KiB", mostEmittedWords / 256);
    return lowering.ownedTypes->emplace_back(
        Type{.kind = Type::Kind::Array, .element = &element, .count = count, .words = element.words * count});
}

// The array `emitted`, which has a member for each output.
void showEmittedVertices(Lowering& lowering, Emission& emission) {
    const Symbols& symbols = lowering.program.symbols;
    Type& vertex = lowering.ownedTypes->emplace_back(Type{.kind = Type::Kind::Struct, .name = "vertex"});
    for (const Handle<Symbol> global : symbols.globals) {
        const Symbol& symbol = symbols[global];
        if (!symbol.isOutput)
            continue;
        vertex.members.push_back({.name = symbol.name, .type = symbol.location.type, .word = vertex.words});
        vertex.words += symbol.location.type->words;
        emission.named.push_back(placeAt(lowering.builder, symbol.location));
    }
    if (vertex.members.empty())
        return;
    const Type& type = arrayOf(lowering, vertex, emission.records.type().count);
    emission.shown = newVariable(lowering.builder, type, Variable::Role::Result);
    store(*emission.shown, filled(lowering.builder, type, lowering.builder.undefined()));
    std::string name = "emitted";
    while (std::ranges::any_of(symbols.globals, [&](Handle<Symbol> id) { return symbols[id].name == name; }))
        name += '_';
    lowering.tracker.addGlobal(
        {.name = name, .location = emission.shown->location, .isOutput = true, .isImplicit = true});
}

// Outputs keep their values afterwards, which Vulkan does not promise but shaders rely on. A vertex past
// the most that the shader declares is out of bounds, and so is dropped.
void emitVertex(Lowering& lowering, const Emission& emission) {
    finishOutputs(lowering);
    const Rvalue count = load(emission.count);
    const Place record = partOf(emission.records, count);
    uint32_t word = 0;
    for (const StageWord& output : lowering.program.interface.outputs)
        store(partOf(record, word++),
              load(placeAt(lowering.builder, {.type = &uintType(), .offset = uint64_t{output.slot} * 4})));
    store(partOf(record, word), load(emission.strip));
    for (uint32_t member = 0; emission.shown && member < emission.named.size(); ++member)
        store(partOf(partOf(*emission.shown, count), member), load(emission.named[member]));
    store(emission.count,
          minimum(count + numberLike(count, 1), numberLike(count, emission.records.type().count)));
}

} // namespace

void prepareEmission(Lowering& lowering) {
    Builder& builder = lowering.builder;
    ShaderInterface& interface = lowering.program.interface;
    const auto most = interface.modes.find(spv::ExecutionModeOutputVertices);
    if (most == interface.modes.end() || most->second.empty())
        fail("invalid-module", "a geometry shader must declare how many vertices it may emit");
    const Type& record = arrayOf(lowering, uintType(), interface.outputs.size() + 1);
    Emission& emission = lowering.emission.emplace(
        Emission{.count = newVariable(builder, uintType(), Variable::Role::Result),
                 .strip = newVariable(builder, uintType(), Variable::Role::Named),
                 .records = newVariable(builder, arrayOf(lowering, record, std::max(most->second[0], 1U)),
                                        Variable::Role::Result)});
    store(emission.count, fromBits(builder, uintType(), 0));
    store(emission.strip, fromBits(builder, uintType(), 0));
    interface.emitted = {static_cast<Slot>(emission.count.location.offset / 4),
                         static_cast<Slot>(emission.records.location.offset / 4)};
    if (lowering.options.forStepping)
        showEmittedVertices(lowering, emission);
}

Rvalue lowerEmission(Lowering& lowering, const SpirvInstruction& instruction) {
    if (!lowering.emission)
        fail("invalid-module", "{} is only for geometry shaders", opcodeName(instruction.opcode));
    // Only stream 0 is rasterized.
    if (instruction.size() != 0 && lowering.constantWord(instruction[0]) != 0)
        return {};
    if (instruction.opcode == spv::OpEmitVertex || instruction.opcode == spv::OpEmitStreamVertex) {
        emitVertex(lowering, *lowering.emission);
    } else {
        const Rvalue strip = load(lowering.emission->strip);
        store(lowering.emission->strip, strip + numberLike(strip, 1));
    }
    return {};
}

} // namespace reticle
