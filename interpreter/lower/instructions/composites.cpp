// Constants and composites. These only rearrange words, so they cost nothing when the shader runs.
#include "interpreter/lower/instructions/rules.h"

#include <algorithm>

namespace reticle {
namespace {

uint64_t literalBits(const Operands& in) {
    return in.literal(0) | (in.size() > 1 ? uint64_t{in.literal(1)} << 32 : 0);
}

Rvalue specializedConstant(const Operands& in, uint64_t fallback) {
    const std::map<uint32_t, uint64_t>& given = in.lowering.options.specialization;
    const std::optional<uint32_t> id =
        in.lowering.module.decoration(in.instruction.id, spv::DecorationSpecId);
    return fromBits(in.builder(), in.type(), id && given.contains(*id) ? given.at(*id) : fallback);
}

Rvalue nullConstant(const Operands& in) {
    Builder& builder = in.builder();
    if (in.lowering.module.name(in.instruction.id) == "reticle_unset")
        return filled(builder, in.type(), builder.unset());
    // Descriptor 0 and offset 0 are a real place.
    const bool isLogicalPointer =
        in.type().kind == Type::Kind::Pointer && in.type().storage != spv::StorageClassPhysicalStorageBuffer;
    return filled(builder, in.type(), builder.constant(isLogicalPointer ? outOfBounds : 0));
}

Rvalue specConstantOperation(const Operands& in) {
    if (in.literal(0) < spv::OpAccessChain || in.literal(0) > spv::OpBitCount)
        fail("invalid-module", "opcode {} cannot compute a specialization constant", in.literal(0));
    const auto opcode = static_cast<spv::Op>(in.literal(0));
    lowerInstruction(in.lowering,
                     {opcode, in.instruction.type, in.instruction.id, in.instruction.operands.subspan(1)});
    return {};
}

Rvalue copyObject(const Operands& in) {
    in.lowering.define(in.instruction.id, in.lowering.entity(in.literal(0)));
    return {};
}

Rvalue replicate(const Operands& in) {
    const Rvalue part = in[0];
    Rvalue whole = filled(in.builder(), in.type(), in.builder().undefined());
    if (uint64_t{in.type().partCount()} * part.words.size() != whole.words.size())
        fail("invalid-module", "{} is not made of {}", toString(in.type()), toString(*part.type));
    for (size_t word = 0; word < whole.words.size(); ++word)
        whole.words[word] = part.words[word % part.words.size()];
    return whole;
}

// Whatever had no value gets one that stays.
Rvalue freeze(const Operands& in) {
    Rvalue value = in[0];
    std::ranges::replace(value.words, in.builder().undefined(), in.builder().constant(0));
    return value;
}

Rvalue compositeExtract(const Operands& in) {
    Rvalue value = in[0];
    for (size_t at = 1; at < in.size(); ++at)
        value = value.part(in.literal(at));
    return value;
}

Rvalue compositeInsert(const Operands& in) {
    Rvalue whole = in[1];
    const Type* type = whole.type;
    uint32_t first = 0;
    for (size_t at = 2; at < in.size(); ++at) {
        if (in.literal(at) >= type->partCount())
            fail("invalid-module", "OpCompositeInsert has an index out of range");
        first += type->firstWordOf(in.literal(at));
        type = &type->part(in.literal(at));
    }
    const Rvalue part = in[0].as(*type);
    std::copy(part.words.begin(), part.words.end(), whole.words.begin() + first);
    return whole;
}

Rvalue vectorShuffle(const Operands& in) {
    const Rvalue first = in[0];
    const Rvalue second = in[1];
    return generate(in.type(), in.size() - 2, [&](uint32_t index) {
        const uint32_t from = in.literal(index + 2);
        if (from == UINT32_MAX)
            return filled(in.builder(), first.scalar(), in.builder().undefined());
        return from < first.components() ? first[from] : second[from - first.components()];
    });
}

Rvalue extractDynamic(const Operands& in) {
    const Rvalue vector = in[0];
    const Rvalue index = in[1];
    // The checker blames the index, and not the missing component.
    const Word outside = isProbing(in.lowering) ? in.builder().constant(0) : in.builder().undefined();
    Rvalue value = filled(in.builder(), vector.scalar(), outside);
    for (uint32_t component = 0; component < vector.components(); ++component)
        value = select(equal(index, numberLike(index, component)), vector[component], value);
    return value;
}

Rvalue insertDynamic(const Operands& in) {
    const Rvalue vector = in[0];
    const Rvalue index = in[2];
    return generateVector(vector.components(), [&](uint32_t component) {
        return select(equal(index, numberLike(index, component)), in[1], vector[component]);
    });
}

} // namespace

Rules compositeRules() {
    using In = const Operands&;
    const Rule construct = [](In in) { return compose(in.type(), in.from(0)); };
    const Rule undefined = [](In in) { return filled(in.builder(), in.type(), in.builder().undefined()); };
    return {
        {spv::OpUndef, undefined},
        {newer::OpPoisonKHR, undefined},
        {newer::OpFreezeKHR, freeze},
        {spv::OpConstant, [](In in) { return fromBits(in.builder(), in.type(), literalBits(in)); }},
        {spv::OpConstantTrue, [](In in) { return fromBits(in.builder(), in.type(), 1); }},
        {spv::OpConstantFalse, [](In in) { return fromBits(in.builder(), in.type(), 0); }},
        {spv::OpConstantNull, nullConstant},
        {spv::OpSpecConstant, [](In in) { return specializedConstant(in, literalBits(in)); }},
        {spv::OpSpecConstantTrue, [](In in) { return specializedConstant(in, 1); }},
        {spv::OpSpecConstantFalse, [](In in) { return specializedConstant(in, 0); }},
        {spv::OpSpecConstantOp, specConstantOperation},
        {spv::OpConstantComposite, construct},
        {spv::OpSpecConstantComposite, construct},
        {spv::OpCompositeConstruct, construct},
        {newer::OpConstantCompositeReplicateEXT, replicate},
        {newer::OpSpecConstantCompositeReplicateEXT, replicate},
        {newer::OpCompositeConstructReplicateEXT, replicate},
        {spv::OpSampledImage, construct},
        {spv::OpCopyObject, copyObject},
        {spv::OpCopyLogical, [](In in) { return in[0]; }},
        {spv::OpCompositeExtract, compositeExtract},
        {spv::OpCompositeInsert, compositeInsert},
        {spv::OpVectorShuffle, vectorShuffle},
        {spv::OpVectorExtractDynamic, extractDynamic},
        {spv::OpVectorInsertDynamic, insertDynamic},
    };
}

} // namespace reticle
