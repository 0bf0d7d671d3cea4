#include "base/error.h"
#include "interpreter/lower/lowering.h"
#include "interpreter/module/enumerant.h"

namespace reticle {
namespace {

// Types that are only ever in memory may be larger than any value.
uint32_t saturatedWords(uint64_t words) {
    return std::min<uint64_t>(words, UINT32_MAX / 4);
}

Type structType(Lowering& lowering, const SpirvInstruction& in) {
    const Module& module = lowering.module;
    Type type{.kind = Type::Kind::Struct, .name = module.name(in.id)};
    for (uint32_t index = 0; index < in.size(); ++index) {
        const std::string name = module.name(in.id, index);
        type.members.push_back(
            {.name = name.empty() ? fmt::format("_{}", index) : name,
             .type = &lowering.type(in[index]),
             .word = type.words,
             .offset = module.decoration(in.id, spv::DecorationOffset, index).value_or(0),
             .matrixStride = module.decoration(in.id, spv::DecorationMatrixStride, index).value_or(0),
             .rowMajor = module.decoration(in.id, spv::DecorationRowMajor, index).has_value()});
        type.words = saturatedWords(uint64_t{type.words} + type.members.back().type->words);
    }
    return type;
}

Type moduleType(Lowering& lowering, const SpirvInstruction& in) {
    using enum Type::Kind;
    switch (in.opcode) {
    case spv::OpTypeStruct: return structType(lowering, in);
    case spv::OpTypeArray: {
        const Type& element = lowering.type(in[0]);
        const uint32_t count = lowering.constantWord(in[1]);
        if (count == 0)
            fail("invalid-module", "an array has a length of 0");
        return {.kind = Array,
                .element = &element,
                .count = count,
                .words = saturatedWords(uint64_t{count} * element.words)};
    }
    case spv::OpTypeRuntimeArray: return {.kind = RuntimeArray, .element = &lowering.type(in[0])};
    case spv::OpTypePointer:
        return {.kind = Pointer,
                .element = &lowering.type(in[1]),
                .words = 2,
                .storage = enumerant<spv::StorageClass>(in[0])};
    case spv::OpTypeSampler: return {.kind = Sampler, .words = 1};
    case spv::OpTypeImage:
        if (in[1] > spv::DimSubpassData)
            fail("unsupported", "images of dimension {} are not supported", in[1]);
        return {.kind = Image,
                .element = &lowering.type(in[0]).scalar(),
                .words = 1,
                .image = {static_cast<spv::Dim>(in[1]), in[2] == 1, in[3] != 0, in[4] != 0, in[5] == 2}};
    case spv::OpTypeSampledImage: {
        const Type& image = lowering.type(in[0]);
        if (image.kind != Image)
            fail("invalid-module", "%{} is not an image type", in[0]);
        return {.kind = SampledImage, .element = image.element, .words = 2, .image = image.image};
    }
    default: fail("unsupported", "{} is not supported", opcodeName(in.opcode));
    }
}

const Type* sharedType(Lowering& lowering, const SpirvInstruction& in) {
    using enum Type::Kind;
    switch (in.opcode) {
    case spv::OpTypeVoid:
    case spv::OpTypeFunction: return &voidType();
    case spv::OpTypeBool: return &boolType();
    case spv::OpTypeInt: return &numericType(in[1] != 0 ? Signed : Unsigned, in[0]);
    case spv::OpTypeFloat:
        if (in.size() > 1)
            fail("unsupported", "floats of encodings other than IEEE 754 are not supported");
        return &numericType(Float, in[0]);
    case spv::OpTypeVector: return &vectorType(lowering.type(in[0]), in[1]);
    case spv::OpTypeMatrix: {
        const Type& column = lowering.type(in[0]);
        return &numericType(Float, column.scalar().bits, column.components(), in[1]);
    }
    default: return nullptr;
    }
}

} // namespace

void declareType(Lowering& lowering, const SpirvInstruction& in) {
    if (in.opcode == spv::OpTypeForwardPointer) {
        Type& pointer = lowering.ownedTypes->emplace_back(Type{.kind = Type::Kind::Pointer, .words = 2});
        lowering.types[in[0]] = lowering.forwardPointers[in[0]] = &pointer;
        return;
    }
    if (const Type* const shared = sharedType(lowering, in)) {
        lowering.types[in.id] = shared;
        return;
    }
    Type type = moduleType(lowering, in);
    type.id = in.id;
    type.arrayStride = lowering.module.decoration(in.id, spv::DecorationArrayStride).value_or(0);
    if (const auto forward = lowering.forwardPointers.find(in.id);
        forward != lowering.forwardPointers.end() && in.opcode == spv::OpTypePointer)
        *forward->second = std::move(type);
    else
        lowering.types[in.id] = &lowering.ownedTypes->emplace_back(std::move(type));
}

} // namespace reticle
