// Images, and the fragment stage's own instructions.
#include "interpreter/semantics/images.h"
#include "interpreter/lower/instructions/rules.h"
#include "interpreter/lower/stage_io.h"

namespace reticle {
namespace {

struct ParsedAccess : ImageAccess {
    std::optional<Rvalue> gatherOffsets;
};

// The optional operands follow their mask, in the order of its bits.
ParsedAccess parseAccess(const Operands& in, size_t maskAt) {
    ParsedAccess access{{.image = in[0], .coordinate = in[1]}};
    const uint32_t mask = maskAt < in.size() ? in.literal(maskAt) : 0;
    size_t next = maskAt + 1;
    const auto take = [&](spv::ImageOperandsMask bit, std::optional<Rvalue>& operand) {
        if ((mask & bit) != 0)
            operand = in[next++];
    };
    std::optional<Rvalue> scope;
    take(spv::ImageOperandsBiasMask, access.bias);
    take(spv::ImageOperandsLodMask, access.lod);
    take(spv::ImageOperandsGradMask, access.dx);
    take(spv::ImageOperandsGradMask, access.dy);
    take(spv::ImageOperandsConstOffsetMask, access.offset);
    take(spv::ImageOperandsOffsetMask, access.offset);
    take(spv::ImageOperandsConstOffsetsMask, access.gatherOffsets);
    take(spv::ImageOperandsSampleMask, access.sample);
    take(spv::ImageOperandsMinLodMask, access.minLod);
    take(spv::ImageOperandsMakeTexelAvailableMask, scope);
    take(spv::ImageOperandsMakeTexelVisibleMask, scope);
    take(spv::ImageOperandsOffsetsMask, access.gatherOffsets);
    return access;
}

// The first components of a texel, as wide as the instruction wants them. A sparse instruction's result
// starts with a residency code.
Rvalue asResult(const Operands& in, const Rvalue& texel) {
    const bool isSparse = in.type().kind == Type::Kind::Struct;
    const Type& type = isSparse ? in.type().part(1) : in.type();
    const Rvalue value = convert(slice(texel, 0, type.components()), type.scalar());
    return isSparse ? compose(in.type(), std::array{fromBits(in.builder(), in.type().part(0), 0), value})
                    : value;
}

Rvalue asRead(const Operands& in, const Rvalue& texel) {
    return asResult(in, probeTexelRead(in.lowering, in[0], texel));
}

template <bool compares, bool projective>
Rvalue sample(const Operands& in) {
    ParsedAccess access = parseAccess(in, compares ? 3 : 2);
    access.projective = projective;
    access.implicitLod = access.lod || access.dx ? LodSource::None : LodSource::Quad;
    if (compares)
        access.reference = in[2];
    return asRead(in, filterImage(Opcode::Sample, access));
}

template <bool compares>
Rvalue gather(const Operands& in) {
    ParsedAccess access = parseAccess(in, 3);
    (compares ? access.reference : access.component) = in[2];
    if (!access.gatherOffsets)
        return asRead(in, filterImage(Opcode::Gather, access));
    // Each offset gives the texel at the origin of its own footprint, which a gather returns last.
    return asRead(in, generateVector(4, [&](uint32_t index) {
                      access.offset = access.gatherOffsets->part(index);
                      return filterImage(Opcode::Gather, access)[3];
                  }));
}

Rvalue queryLod(const Operands& in) {
    return asResult(in, filterImage(Opcode::QueryLod,
                                    {.image = in[0], .coordinate = in[1], .implicitLod = LodSource::Quad}));
}

Rvalue read(const Operands& in) {
    ParsedAccess access = parseAccess(in, 2);
    if (access.image.type->image.dim == spv::DimSubpassData)
        aimAtFragment(in.lowering, access.image, access.coordinate);
    return asRead(in, readTexel(access));
}

Rvalue write(const Operands& in) {
    writeTexel(parseAccess(in, 3), probeTexelWritten(in.lowering, in[2]));
    const SpirvInstruction& image = in.lowering.module.definition(in.literal(0));
    if (image.opcode == spv::OpLoad) {
        in.lowering.noteWrite(in.lowering.pointer(image[0]).place.location);
        return {};
    }
    // It may be any of them.
    in.lowering.program.interface.writesMemory = true;
    for (const DescriptorUse& use : in.lowering.program.interface.descriptors)
        if (use.type->kind == Type::Kind::Image && use.type->image.storage)
            in.lowering.noteWrite({.space = Space::Texel, .descriptor = use.first});
    return {};
}

Rvalue texelPointer(const Operands& in) {
    Pointer pointer{in.pointer(0).place};
    pointer.texel = texelAddress({.image = load(pointer.place), .coordinate = in[1], .sample = in[2]});
    in.lowering.define(in.instruction.id, std::move(pointer));
    return {};
}

Rvalue demote(const Operands& in) {
    in.builder().emit({.opcode = Opcode::Discard}, {}, 0);
    in.lowering.program.interface.discards = true;
    return {};
}

} // namespace

Rules imageRules() {
    using In = const Operands&;
    using enum DerivativeKind;
    const Rule fineX = [](In in) { return derivative(in[0], FineX); };
    const Rule fineY = [](In in) { return derivative(in[0], FineY); };
    const Rule fineWidth = [](In in) { return derivativeWidth(in[0], FineX, FineY); };
    return {
        {spv::OpImageSampleImplicitLod, sample<false, false>},
        {spv::OpImageSampleExplicitLod, sample<false, false>},
        {spv::OpImageSampleDrefImplicitLod, sample<true, false>},
        {spv::OpImageSampleDrefExplicitLod, sample<true, false>},
        {spv::OpImageSampleProjImplicitLod, sample<false, true>},
        {spv::OpImageSampleProjExplicitLod, sample<false, true>},
        {spv::OpImageSampleProjDrefImplicitLod, sample<true, true>},
        {spv::OpImageSampleProjDrefExplicitLod, sample<true, true>},
        {spv::OpImageGather, gather<false>},
        {spv::OpImageDrefGather, gather<true>},
        {spv::OpImageFetch, read},
        {spv::OpImageRead, read},
        {spv::OpImageSparseSampleImplicitLod, sample<false, false>},
        {spv::OpImageSparseSampleExplicitLod, sample<false, false>},
        {spv::OpImageSparseSampleDrefImplicitLod, sample<true, false>},
        {spv::OpImageSparseSampleDrefExplicitLod, sample<true, false>},
        {spv::OpImageSparseSampleProjImplicitLod, sample<false, true>},
        {spv::OpImageSparseSampleProjExplicitLod, sample<false, true>},
        {spv::OpImageSparseSampleProjDrefImplicitLod, sample<true, true>},
        {spv::OpImageSparseSampleProjDrefExplicitLod, sample<true, true>},
        {spv::OpImageSparseGather, gather<false>},
        {spv::OpImageSparseDrefGather, gather<true>},
        {spv::OpImageSparseFetch, read},
        {spv::OpImageSparseRead, read},
        // A frame's images are whole.
        {spv::OpImageSparseTexelsResident, [](In in) { return fromBits(in.builder(), boolType(), 1); }},
        {spv::OpImageWrite, write},
        {spv::OpImageTexelPointer, texelPointer},
        {spv::OpImage, [](In in) { return in[0].as(vectorType(uintType(), 2))[0]; }},
        {spv::OpImageQueryLod, queryLod},
        {spv::OpImageQuerySize, [](In in) { return asResult(in, imageSize(in[0], std::nullopt)); }},
        {spv::OpImageQuerySizeLod, [](In in) { return asResult(in, imageSize(in[0], in[1])); }},
        {spv::OpImageQueryLevels, [](In in) { return asResult(in, imageFact(in[0], ImageLevels)); }},
        {spv::OpImageQuerySamples, [](In in) { return asResult(in, imageFact(in[0], ImageSamples)); }},
        {spv::OpDPdx, fineX},
        {spv::OpDPdxFine, fineX},
        {spv::OpDPdy, fineY},
        {spv::OpDPdyFine, fineY},
        {spv::OpFwidth, fineWidth},
        {spv::OpFwidthFine, fineWidth},
        {spv::OpDPdxCoarse, [](In in) { return derivative(in[0], CoarseX); }},
        {spv::OpDPdyCoarse, [](In in) { return derivative(in[0], CoarseY); }},
        {spv::OpFwidthCoarse, [](In in) { return derivativeWidth(in[0], CoarseX, CoarseY); }},
        {spv::OpDemoteToHelperInvocation, demote},
        {spv::OpIsHelperInvocationEXT,
         [](In in) { return *laneBuiltIn(in.lowering, spv::BuiltInHelperInvocation); }},
    };
}

} // namespace reticle
