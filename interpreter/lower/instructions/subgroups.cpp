// Subgroup operations, made of four primitives: the lane's index, a ballot, a shuffle and a scan.
#include "interpreter/lower/instructions/rules.h"
#include "interpreter/lower/stage_io.h"

#include <algorithm>
#include <limits>

namespace reticle {
namespace {

const Type& maskType() {
    return numericType(Type::Kind::Unsigned, 64);
}

Rvalue ownLane(Builder& builder) {
    return unsignedValue(builder, builder.emit({.opcode = Opcode::LaneIndex}, {}));
}

Rvalue ownBit(Builder& builder) {
    return fromBits(builder, maskType(), 1) << ownLane(builder);
}

Rvalue lanesBelow(Builder& builder) {
    return ownBit(builder) - fromBits(builder, maskType(), 1);
}

Rvalue wholeSubgroup(Lowering& lowering) {
    return fromBits(lowering.builder, maskType(), ~uint64_t{0} >> (64 - lowering.options.subgroupSize));
}

Rvalue ballotOf(const Rvalue& vote) {
    return fromResults(*vote.builder, maskType(),
                       vote.builder->emit({.opcode = Opcode::Ballot}, vote.as(boolType()).words, 2));
}

Rvalue asFourWords(const Rvalue& mask) {
    return compose(vectorType(uintType(), 4), std::array{mask, numberLike(mask, 0)});
}

Rvalue maskOperand(const Operands& in, size_t index) {
    return slice(in[index], 0, 2).as(maskType()) & wholeSubgroup(in.lowering);
}

Rvalue firstActiveLane(Builder& builder) {
    return apply(Opcode::LowestBit, {ballotOf(fromBits(builder, boolType(), 1))});
}

Rvalue shuffled(Rvalue value, const Rvalue& lane) {
    const Word from = convert(lane, uintType()).words[0];
    for (Word& word : value.words)
        word = value.builder->emit({.opcode = Opcode::Shuffle}, {word, from});
    return value;
}

Rvalue anyVote(const Rvalue& vote) {
    return convert(ballotOf(vote), boolType());
}

Rvalue anyVoteOfQuad(const Rvalue& vote) {
    const Rvalue first = ownLane(*vote.builder) & fromBits(*vote.builder, uintType(), ~3U);
    const Rvalue votes = ballotOf(vote) >> first;
    return convert(votes & numberLike(votes, 15), boolType());
}

Rvalue fromFirstLane(const Rvalue& value) {
    return shuffled(value, firstActiveLane(*value.builder));
}

Rvalue allEqual(const Rvalue& value) {
    return ~anyVote(~reduce(Opcode::And, equal(value, fromFirstLane(value))));
}

Rvalue countBallot(const Operands& in) {
    Rvalue mask = maskOperand(in, 2);
    if (in.literal(1) == spv::GroupOperationInclusiveScan)
        mask = mask & (lanesBelow(in.builder()) | ownBit(in.builder()));
    if (in.literal(1) == spv::GroupOperationExclusiveScan)
        mask = mask & lanesBelow(in.builder());
    return apply(Opcode::BitCount, {mask});
}

Rvalue relativeShuffle(const Operands& in, Opcode toSource) {
    return shuffled(in[1], apply(toSource, {ownLane(in.builder()), convert(in.asUnsigned(2), uintType())}));
}

// Takes from the lane at `index`, modulo the size, of the own aligned cluster.
Rvalue shuffleInCluster(const Rvalue& value, const Rvalue& index, uint32_t size) {
    const Rvalue within = fromBits(*value.builder, uintType(), size - 1);
    const Rvalue first = ownLane(*value.builder) & ~within;
    return shuffled(value, first | (convert(index, uintType()) & within));
}

Rvalue rotate(const Operands& in) {
    const uint32_t size =
        in.size() > 3 ? in.lowering.constantWord(in.literal(3)) : in.lowering.options.subgroupSize;
    return shuffleInCluster(in[1], ownLane(in.builder()) + convert(in.asUnsigned(2), uintType()), size);
}

Rvalue quadSwap(const Operands& in) {
    return shuffled(in[1], ownLane(in.builder()) ^ fromBits(in.builder(), uintType(),
                                                            in.lowering.constantWord(in.literal(2)) + 1));
}

Rvalue identityOf(Opcode combine, const Rvalue& model) {
    const Type& scalar = model.scalar();
    const uint64_t signBit = scalar.kind == Type::Kind::Signed ? uint64_t{1} << (scalar.bits - 1) : 0;
    const double infinity = std::numeric_limits<double>::infinity();
    const bool isFloat = scalar.kind == Type::Kind::Float;
    switch (combine) {
    case Opcode::Multiply: return numberLike(model, 1);
    case Opcode::And: return ~numberLike(model, 0);
    case Opcode::Min:
        return isFloat ? numberLike(model, infinity) : fromBits(*model.builder, scalar, ~signBit);
    case Opcode::Max:
        return isFloat ? numberLike(model, -infinity) : fromBits(*model.builder, scalar, signBit);
    default: return numberLike(model, 0);
    }
}

template <Opcode combine, Type::Kind sign = Type::Kind::Unsigned>
Rvalue scanned(const Operands& in) {
    const uint32_t how = in.literal(1);
    if (how > spv::GroupOperationClusteredReduce)
        fail("unsupported",
             "partitioned subgroup operations (SPV_NV_shader_subgroup_partitioned) are not supported");
    const bool clustered = how == spv::GroupOperationClusteredReduce;
    const uint32_t size = in.lowering.options.subgroupSize;
    const ScanAction action{
        clustered ? ScanAction::Kind::Reduce : static_cast<ScanAction::Kind>(how), combine,
        static_cast<uint16_t>(clustered ? std::clamp(in.lowering.constantWord(in.literal(3)), 1U, size)
                                        : size)};
    const Rvalue value = withSign(in[2], sign);
    const Rvalue identity = widen(identityOf(combine, value));
    const Operation operation{.opcode = Opcode::Scan,
                              .domain = domainOfScalar(*identity.type),
                              .immediate = std::bit_cast<uint32_t>(action)};
    return generateVector(value.components(), [&](uint32_t component) {
        std::vector<Word> operands = widen(value[component]).words;
        operands.insert(operands.end(), identity.words.begin(), identity.words.end());
        const Word first = in.builder().emit(operation, operands, identity.type->words);
        return flushed(convert(fromResults(in.builder(), *identity.type, first), value.scalar()));
    });
}

} // namespace

std::optional<Rvalue> laneBuiltIn(Lowering& lowering, spv::BuiltIn builtIn) {
    Builder& builder = lowering.builder;
    const auto upToOwn = [&] { return lanesBelow(builder) | ownBit(builder); };
    switch (builtIn) {
    case spv::BuiltInHelperInvocation:
        return fromResults(builder, boolType(), builder.emit({.opcode = Opcode::IsHelper}, {}));
    case spv::BuiltInSubgroupSize: return fromBits(builder, uintType(), lowering.options.subgroupSize);
    case spv::BuiltInSubgroupLocalInvocationId: return ownLane(builder);
    case spv::BuiltInSubgroupEqMask: return asFourWords(ownBit(builder));
    case spv::BuiltInSubgroupLtMask: return asFourWords(lanesBelow(builder));
    case spv::BuiltInSubgroupLeMask: return asFourWords(upToOwn());
    case spv::BuiltInSubgroupGeMask: return asFourWords(~lanesBelow(builder) & wholeSubgroup(lowering));
    case spv::BuiltInSubgroupGtMask: return asFourWords(~upToOwn() & wholeSubgroup(lowering));
    default: return std::nullopt;
    }
}

Rules subgroupRules() {
    using In = const Operands&;
    constexpr Type::Kind withItsSign = Type::Kind::Signed;
    const Rule shuffle = [](In in) { return shuffled(in[1], in[2]); };
    return {
        {spv::OpGroupNonUniformElect,
         [](In in) { return equal(ownLane(in.builder()), firstActiveLane(in.builder())); }},
        {spv::OpGroupNonUniformAny, [](In in) { return anyVote(in[1]); }},
        {spv::OpGroupNonUniformAll, [](In in) { return ~anyVote(~in[1]); }},
        {spv::OpGroupNonUniformAllEqual, [](In in) { return allEqual(in[1]); }},
        {spv::OpGroupNonUniformBroadcast, shuffle},
        {spv::OpGroupNonUniformShuffle, shuffle},
        {spv::OpGroupNonUniformBroadcastFirst, [](In in) { return fromFirstLane(in[1]); }},
        {spv::OpGroupNonUniformBallot, [](In in) { return asFourWords(ballotOf(in[1])); }},
        {spv::OpGroupNonUniformInverseBallot,
         [](In in) { return convert(maskOperand(in, 1) & ownBit(in.builder()), boolType()); }},
        {spv::OpGroupNonUniformBallotBitExtract,
         [](In in) {
             return convert(maskOperand(in, 1) >> in[2] & fromBits(in.builder(), maskType(), 1), boolType());
         }},
        {spv::OpGroupNonUniformBallotBitCount, countBallot},
        {spv::OpGroupNonUniformBallotFindLSB,
         [](In in) { return apply(Opcode::LowestBit, {maskOperand(in, 1)}); }},
        {spv::OpGroupNonUniformBallotFindMSB,
         [](In in) { return apply(Opcode::HighestBit, {maskOperand(in, 1)}); }},
        {spv::OpGroupNonUniformShuffleXor, [](In in) { return relativeShuffle(in, Opcode::Xor); }},
        {spv::OpGroupNonUniformShuffleUp, [](In in) { return relativeShuffle(in, Opcode::Subtract); }},
        {spv::OpGroupNonUniformShuffleDown, [](In in) { return relativeShuffle(in, Opcode::Add); }},
        {spv::OpGroupNonUniformRotateKHR, rotate},
        {spv::OpGroupNonUniformQuadBroadcast, [](In in) { return shuffleInCluster(in[1], in[2], 4); }},
        {spv::OpGroupNonUniformQuadSwap, quadSwap},
        {newer::OpGroupNonUniformQuadAnyKHR, [](In in) { return anyVoteOfQuad(in[0]); }},
        {newer::OpGroupNonUniformQuadAllKHR, [](In in) { return ~anyVoteOfQuad(~in[0]); }},
        {spv::OpSubgroupBallotKHR, [](In in) { return asFourWords(ballotOf(in[0])); }},
        {spv::OpSubgroupFirstInvocationKHR, [](In in) { return fromFirstLane(in[0]); }},
        {spv::OpSubgroupReadInvocationKHR, [](In in) { return shuffled(in[0], in[1]); }},
        {spv::OpSubgroupAnyKHR, [](In in) { return anyVote(in[0]); }},
        {spv::OpSubgroupAllKHR, [](In in) { return ~anyVote(~in[0]); }},
        {spv::OpSubgroupAllEqualKHR, [](In in) { return allEqual(in[0]); }},
        {spv::OpGroupNonUniformIAdd, scanned<Opcode::Add>},
        {spv::OpGroupNonUniformFAdd, scanned<Opcode::Add>},
        {spv::OpGroupNonUniformIMul, scanned<Opcode::Multiply>},
        {spv::OpGroupNonUniformFMul, scanned<Opcode::Multiply>},
        {spv::OpGroupNonUniformSMin, scanned<Opcode::Min, withItsSign>},
        {spv::OpGroupNonUniformUMin, scanned<Opcode::Min>},
        {spv::OpGroupNonUniformFMin, scanned<Opcode::Min>},
        {spv::OpGroupNonUniformSMax, scanned<Opcode::Max, withItsSign>},
        {spv::OpGroupNonUniformUMax, scanned<Opcode::Max>},
        {spv::OpGroupNonUniformFMax, scanned<Opcode::Max>},
        {spv::OpGroupNonUniformBitwiseAnd, scanned<Opcode::And>},
        {spv::OpGroupNonUniformLogicalAnd, scanned<Opcode::And>},
        {spv::OpGroupNonUniformBitwiseOr, scanned<Opcode::Or>},
        {spv::OpGroupNonUniformLogicalOr, scanned<Opcode::Or>},
        {spv::OpGroupNonUniformBitwiseXor, scanned<Opcode::Xor>},
        {spv::OpGroupNonUniformLogicalXor, scanned<Opcode::Xor>},
    };
}

} // namespace reticle
