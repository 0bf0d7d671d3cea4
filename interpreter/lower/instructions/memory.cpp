// Pointers, loads, stores, atomics and barriers.
#include "interpreter/lower/instructions/rules.h"
#include "interpreter/lower/marking.h"

namespace reticle {
namespace {

void extendName(Pointer& pointer, const Rvalue& index) {
    const Type& type = pointer.place.type();
    const std::optional<uint64_t> known = index.knownBits();
    std::string& name = *pointer.name;
    if (known && type.kind == Type::Kind::Struct && *known < type.members.size()) {
        name += (name.empty() ? "" : ".") + type.members[*known].name;
    } else if (known && type.kind == Type::Kind::Vector && *known < 4) {
        name += {'.', "xyzw"[*known]};
    } else {
        name += "[]";
        pointer.indexes.push_back(convert(index, uintType()).words[0]);
    }
}

Rvalue defineChain(const Operands& in, Pointer pointer, size_t firstIndex) {
    for (const Rvalue& index : in.from(firstIndex)) {
        const Rvalue checked = probeIndex(in.lowering, pointer, index);
        if (pointer.name && (in.lowering.tracker.isStepping() || in.lowering.options.forChecking))
            extendName(pointer, index);
        pointer.place = partOf(pointer.place, checked);
    }
    in.lowering.define(in.instruction.id, std::move(pointer));
    return {};
}

// The distance between the things that an operand's pointer type points to.
uint32_t pointerStride(const Operands& in, const Place& place) {
    const Type& pointerType = in.lowering.type(in.lowering.module.definition(in.literal(0)).type);
    const Type& pointee = place.type();
    if (!place.location.explicitLayout)
        return std::max(pointee.words * 4, 1U);
    if (pointerType.arrayStride != 0)
        return pointerType.arrayStride;
    // OpPtrDiff needs no stride on the pointer's type. The elements are then taken to be tightly packed.
    if (pointee.kind == Type::Kind::Array)
        return std::max(pointee.count * pointee.arrayStride, 1U);
    if (pointee.kind == Type::Kind::Vector)
        return std::max(pointee.count * pointee.element->bits / 8, 1U);
    if (!pointee.isScalar())
        fail("unsupported", "arithmetic on a pointer to a struct or a matrix needs an ArrayStride");
    return std::max(pointee.bits / 8, 1U);
}

Rvalue pointerAccessChain(const Operands& in) {
    const Pointer base = in.pointer(0);
    const Place moved = advance(base.place, in[1], pointerStride(in, base.place));
    return defineChain(in, {.place = moved, .isVariable = base.isVariable}, 2);
}

Rvalue samePointer(const Operands& in) {
    const Type& pair = vectorType(uintType(), 2);
    return reduce(Opcode::And, equal(in[0].as(pair), in[1].as(pair)));
}

Rvalue pointerDifference(const Operands& in) {
    const auto position = [&](size_t index) {
        return in.pointer(index).place.location.space == Space::Address
                   ? in[index].as(numericType(Type::Kind::Signed, 64))
                   : in[index].as(vectorType(intType(), 2))[1];
    };
    const Rvalue first = position(0);
    const Rvalue bytes = first - position(1);
    return convert(bytes / numberLike(bytes, pointerStride(in, in.pointer(0).place)), in.type());
}

Rvalue loadThrough(const Operands& in) {
    const Pointer source = in.pointer(0);
    if (source.isHelperFlag)
        return fromResults(in.builder(), boolType(), in.builder().emit({.opcode = Opcode::IsHelper}, {}));
    return markLoad(in.lowering, in.instruction, probeLoaded(in.lowering, source, load(source.place)));
}

// A variable pointer may lead into any storage buffer.
void noteWriteThrough(Lowering& lowering, const Pointer& target) {
    if (!target.isVariable || target.place.location.space != Space::Storage) {
        lowering.noteWrite(target.place.location);
        return;
    }
    for (const SpirvInstruction& global : lowering.module.globals())
        if (global.opcode == spv::OpVariable && global[0] == spv::StorageClassStorageBuffer &&
            !lowering.module.decoration(global.id, spv::DecorationNonWritable))
            lowering.noteWrite(lowering.pointer(global.id).place.location);
}

Rvalue storeThrough(const Operands& in, const Rvalue& value) {
    const Pointer target = in.pointer(0);
    assignThrough(in.lowering, target, probeStored(in.lowering, target, value));
    noteWriteThrough(in.lowering, target);
    return {};
}

// The operands at `scopeAt` are a memory scope and its semantics.
void noteFence(const Operands& in, size_t scopeAt, bool joinsSubgroup = false) {
    if (!in.lowering.options.forChecking)
        return;
    const uint32_t scope = in.lowering.constantWord(in.literal(scopeAt));
    const uint32_t semantics = in.lowering.constantWord(in.literal(scopeAt + 1));
    const auto has = [&](uint32_t bits) { return (semantics & bits) != 0; };
    const bool onlyAcquires = has(spv::MemorySemanticsAcquireMask);
    const bool ordersResources = !onlyAcquires && has(uint32_t{spv::MemorySemanticsUniformMemoryMask} |
                                                      spv::MemorySemanticsImageMemoryMask);
    const FenceAction action{.ordersShared = !onlyAcquires && has(spv::MemorySemanticsWorkgroupMemoryMask),
                             .ordersResources = ordersResources,
                             .reachesDevice = ordersResources &&
                                              (scope <= spv::ScopeDevice || scope == spv::ScopeQueueFamily),
                             .joinsSubgroup = joinsSubgroup};
    if (const auto bits = std::bit_cast<uint32_t>(action); bits != 0)
        in.builder().emit({.opcode = Opcode::Fence, .immediate = bits}, {}, 0);
}

Rvalue memoryBarrier(const Operands& in) {
    noteFence(in, 0);
    return {};
}

Rvalue emitAtomic(const Operands& in, AtomicAction action, const Rvalue& value, const Rvalue& comparator) {
    const Pointer target = in.pointer(0);
    const Type& type = *value.type;
    if (!type.isScalar() || (type.bits < 32 && type.kind != Type::Kind::Float))
        fail("unsupported", "atomic operations on {} are not supported", toString(type));
    const Space space = target.texel.empty() ? target.place.location.space : Space::Texel;
    if (space == Space::Uniform || space == Space::PushConstants || space == Space::Descriptors)
        fail("invalid-module", "an atomic operation on read-only memory");
    std::vector<Word> operands = target.texel;
    if (operands.empty())
        for (const Word word : addressOf(target.place))
            operands.push_back(word);
    for (const Rvalue& operand : {value, comparator.as(type)})
        operands.insert(operands.end(), operand.words.begin(), operand.words.end());
    noteWriteThrough(in.lowering, target);
    noteFence(in, 1);
    action.flushesSubnormals =
        type.kind == Type::Kind::Float && in.builder().floatControls(type.bits).flushesSubnormals;
    const Operation operation{Opcode::Atomic, domainOfScalar(type), space,
                              static_cast<uint8_t>(type.bits / 8), std::bit_cast<uint32_t>(action)};
    Rvalue old = fromResults(in.builder(), type, in.builder().emit(operation, operands, type.words));
    if (target.name && in.lowering.tracker.isStepping() && action.kind != AtomicAction::Kind::Load) {
        const Rvalue written =
            action.kind == AtomicAction::Kind::Combine    ? apply(action.combine, {old, value})
            : action.kind == AtomicAction::Kind::Exchange ? value
                                                          : select(equal(old, comparator), value, old);
        if (!in.lowering.options.tracesValues)
            in.lowering.tracker.recordAssignment(target, written.as(target.place.type()));
        else if (in.lowering.tracker.canMark(ProductRole::Atomic, target))
            in.lowering.tracker.mark(ProductRole::Atomic, target, written);
    }
    return old;
}

Rvalue combineAtomically(const Operands& in, Opcode combine, const Rvalue& value) {
    return emitAtomic(in, {AtomicAction::Kind::Combine, combine}, value, value);
}

Rvalue atomicLoad(const Operands& in) {
    const Rvalue zero = fromBits(in.builder(), in.type(), 0);
    return emitAtomic(in, {AtomicAction::Kind::Load}, zero, zero);
}

Rvalue atomicExchange(const Operands& in) {
    return emitAtomic(in, {AtomicAction::Kind::Exchange}, in[3], in[3]);
}

Rvalue atomicStore(const Operands& in) {
    atomicExchange(in);
    return {};
}

// A subgroup's lanes are always in step, so only a workgroup's barrier has anything to do.
Rvalue controlBarrier(const Operands& in) {
    const bool isOfSubgroup = in.lowering.constantWord(in.literal(0)) == spv::ScopeSubgroup;
    noteFence(in, 1, isOfSubgroup);
    if (!isOfSubgroup) {
        in.builder().barrier();
        in.lowering.program.interface.usesBarriers = true;
    }
    return {};
}

} // namespace

Rules memoryRules() {
    using In = const Operands&;
    const Rule accessChain = [](In in) { return defineChain(in, in.pointer(0), 1); };
    const Rule add = [](In in) { return combineAtomically(in, Opcode::Add, in[3]); };
    const Rule signedMin = [](In in) { return combineAtomically(in, Opcode::Min, in.asSigned(3)); };
    const Rule signedMax = [](In in) { return combineAtomically(in, Opcode::Max, in.asSigned(3)); };
    return {
        {spv::OpAccessChain, accessChain},
        {spv::OpInBoundsAccessChain, accessChain},
        {spv::OpPtrAccessChain, pointerAccessChain},
        {spv::OpPtrEqual, samePointer},
        {spv::OpPtrNotEqual, [](In in) { return ~samePointer(in); }},
        {spv::OpPtrDiff, pointerDifference},
        {spv::OpArrayLength, [](In in) { return runtimeLength(partOf(in.pointer(0).place, in.literal(1))); }},
        {spv::OpLoad, loadThrough},
        {spv::OpStore, [](In in) { return storeThrough(in, in[1]); }},
        {spv::OpCopyMemory, [](In in) { return storeThrough(in, load(in.pointer(1).place)); }},
        {spv::OpControlBarrier, controlBarrier},
        {spv::OpMemoryBarrier, memoryBarrier},
        {spv::OpAtomicLoad, atomicLoad},
        {spv::OpAtomicStore, atomicStore},
        {spv::OpAtomicExchange, atomicExchange},
        {spv::OpAtomicCompareExchange,
         [](In in) { return emitAtomic(in, {AtomicAction::Kind::CompareExchange}, in[4], in[5]); }},
        {spv::OpAtomicIIncrement,
         [](In in) { return combineAtomically(in, Opcode::Add, fromBits(in.builder(), in.type(), 1)); }},
        {spv::OpAtomicIDecrement,
         [](In in) { return combineAtomically(in, Opcode::Subtract, fromBits(in.builder(), in.type(), 1)); }},
        {spv::OpAtomicIAdd, add},
        {spv::OpAtomicFAddEXT, add},
        {spv::OpAtomicISub, [](In in) { return combineAtomically(in, Opcode::Subtract, in[3]); }},
        {spv::OpAtomicSMin, signedMin},
        {spv::OpAtomicFMinEXT, signedMin},
        {spv::OpAtomicSMax, signedMax},
        {spv::OpAtomicFMaxEXT, signedMax},
        {spv::OpAtomicUMin, [](In in) { return combineAtomically(in, Opcode::Min, in.asUnsigned(3)); }},
        {spv::OpAtomicUMax, [](In in) { return combineAtomically(in, Opcode::Max, in.asUnsigned(3)); }},
        {spv::OpAtomicAnd, [](In in) { return combineAtomically(in, Opcode::And, in[3]); }},
        {spv::OpAtomicOr, [](In in) { return combineAtomically(in, Opcode::Or, in[3]); }},
        {spv::OpAtomicXor, [](In in) { return combineAtomically(in, Opcode::Xor, in[3]); }},
    };
}

} // namespace reticle
