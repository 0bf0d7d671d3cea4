#if defined(__x86_64__)
#include "interpreter/native/vector_writer.h"

#include <cmath>

namespace reticle {
namespace {

// The immediates of vroundps, which raise no exception.
enum RoundMode : uint8_t { RoundToEven = 8, RoundDown, RoundUp, RoundToZero };

bool isComparison(Opcode opcode) {
    return opcode == Opcode::Equal || opcode == Opcode::Less || opcode == Opcode::LessOrEqual;
}

bool isLogic(Opcode opcode) {
    return opcode == Opcode::And || opcode == Opcode::Or || opcode == Opcode::Xor;
}

bool isConversion(Opcode opcode) {
    return opcode == Opcode::ToU32 || opcode == Opcode::ToS32 || opcode == Opcode::ToF32;
}

// Only a power of two has one that is exact.
std::optional<float> exactReciprocal(std::optional<uint32_t> bits) {
    const auto value = std::bit_cast<float>(bits.value_or(0));
    if ((bits.value_or(0) & 0x7fffffU) != 0 || !std::isnormal(value) || !std::isnormal(1 / value))
        return std::nullopt;
    return 1 / value;
}

} // namespace

const Xbyak::Operand& VectorWriter::any(size_t operand) {
    if (const std::optional<Xbyak::Ymm> found = cache_.find(op_->in[operand]))
        return heldRegisters_.emplace_back(*found);
    return heldRows_.emplace_back(code_.row(op_->in[operand]));
}

void VectorWriter::write(uint32_t index) {
    if (isMarker(code_.plan.program.ops[index]))
        return;
    const PlannedOp& planned = code_.plan.ops[index];
    op_ = &planned.op;
    // Choosing a register must not evict an operand.
    for (const Slot operand : op_->in)
        cache_.find(operand);
    result_ = cache_.vacant();
    const Opcode opcode = op_->operation.opcode;
    if (opcode == Opcode::LoadCell || opcode == Opcode::Probe)
        code_.vmovups(result_, any(0));
    else if (opcode == Opcode::StoreCell || opcode == Opcode::Select)
        writeSelect();
    else if (opcode == Opcode::LoadIndexed || opcode == Opcode::LoadTable)
        writeIndexedLoad();
    else if (opcode == Opcode::ShiftLeft || opcode == Opcode::ShiftRight)
        writeShift();
    else if (isConversion(opcode))
        writeConversion();
    else if (op_->operation.domain == Domain::F32)
        writeFloat();
    else
        writeInteger();

    if (planned.isGuarded)
        writeGuard();
    const bool isTruth = isComparison(opcode) ||
                         (isLogic(opcode) && cache_.holdsTruth(op_->in[0]) && cache_.holdsTruth(op_->in[1]));
    cache_.endOperation(planned, result_, isTruth);
    if (commonOffset_ == op_->result)
        commonOffset_.reset();
    heldRegisters_.clear();
    heldRows_.clear();
}

void VectorWriter::writeFloat() {
    switch (op_->operation.opcode) {
    case Opcode::Add: return code_.vaddps(result_, loaded(0), any(1));
    case Opcode::Subtract: return code_.vsubps(result_, loaded(0), any(1));
    case Opcode::Multiply: return code_.vmulps(result_, loaded(0), any(1));
    case Opcode::Divide:
        if (const std::optional<float> reciprocal = exactReciprocal(known(1)))
            return code_.vmulps(result_, loaded(0), code_.constant(*reciprocal));
        return code_.vdivps(result_, loaded(0), any(1));
    case Opcode::Fma: code_.vmovups(result_, any(2)); return code_.vfmadd231ps(result_, loaded(0), any(1));
    case Opcode::Equal: return code_.vcmpeqps(result_, loaded(0), any(1));
    case Opcode::Less: return code_.vcmpltps(result_, loaded(0), any(1));
    case Opcode::LessOrEqual: return code_.vcmpleps(result_, loaded(0), any(1));
    case Opcode::Floor: return code_.vroundps(result_, any(0), RoundDown);
    case Opcode::Ceil: return code_.vroundps(result_, any(0), RoundUp);
    case Opcode::Trunc: return code_.vroundps(result_, any(0), RoundToZero);
    case Opcode::RoundEven: return code_.vroundps(result_, any(0), RoundToEven);
    case Opcode::Sqrt: return code_.vsqrtps(result_, any(0));
    default: return writeFloatExtreme();
    }
}

// The instructions give their second operand when either is NaN or both are zeros.
void VectorWriter::writeFloatExtreme() {
    const auto extreme = [&](size_t left, size_t right) {
        if (op_->operation.opcode == Opcode::Min)
            code_.vminps(result_, loaded(left), any(right));
        else
            code_.vmaxps(result_, loaded(left), any(right));
    };
    if (std::isnormal(std::bit_cast<float>(known(1).value_or(0))))
        return extreme(0, 1);
    extreme(1, 0);
    if (known(0) && !std::isnan(std::bit_cast<float>(*known(0))))
        return;
    code_.vcmpunordps(first_, loaded(0), loaded(0));
    code_.vblendvps(result_, result_, loaded(1), first_);
}

void VectorWriter::writeInteger() {
    const bool isSigned = op_->operation.domain == Domain::S32;
    const Xbyak::Ymm a = loaded(0);
    const Xbyak::Operand& b = any(1);
    const auto least = [&] { isSigned ? code_.vpminsd(result_, a, b) : code_.vpminud(result_, a, b); };
    const auto most = [&] { isSigned ? code_.vpmaxsd(result_, a, b) : code_.vpmaxud(result_, a, b); };
    switch (op_->operation.opcode) {
    case Opcode::Add: return code_.vpaddd(result_, a, b);
    case Opcode::Subtract: return code_.vpsubd(result_, a, b);
    case Opcode::Multiply: return code_.vpmulld(result_, a, b);
    case Opcode::And: return code_.vpand(result_, a, b);
    case Opcode::Or: return code_.vpor(result_, a, b);
    case Opcode::Xor: return code_.vpxor(result_, a, b);
    case Opcode::Min: return least();
    case Opcode::Max: return most();
    case Opcode::Equal: return code_.vpcmpeqd(result_, a, b);
    case Opcode::LessOrEqual: least(); return code_.vpcmpeqd(result_, result_, a);
    case Opcode::Less:
        if (isSigned)
            return code_.vpcmpgtd(result_, loaded(1), a);
        most();
        code_.vpcmpeqd(result_, result_, a);
        return code_.vpxor(result_, result_, code_.constant(~0U));
    case Opcode::ScaleIndex:
        code_.vpmaxud(first_, a, b);
        code_.vpcmpeqd(first_, first_, a);
        code_.vpmulld(result_, a, any(2));
        return code_.vpor(result_, result_, first_);
    default: // AddSaturated
        code_.vpxor(result_, a, code_.constant(~0U));
        code_.vpminud(result_, result_, b);
        return code_.vpaddd(result_, result_, a);
    }
}

void VectorWriter::writeShift() {
    const bool isLeft = op_->operation.opcode == Opcode::ShiftLeft;
    const bool isSigned = op_->operation.domain == Domain::S32;
    const Xbyak::Ymm a = loaded(0);
    if (const std::optional<uint32_t> bits = known(1)) {
        const uint8_t amount = *bits % 32;
        return isLeft     ? code_.vpslld(result_, a, amount)
               : isSigned ? code_.vpsrad(result_, a, amount)
                          : code_.vpsrld(result_, a, amount);
    }
    code_.vpand(first_, loaded(1), code_.constant(31U));
    return isLeft     ? code_.vpsllvd(result_, a, first_)
           : isSigned ? code_.vpsravd(result_, a, first_)
                      : code_.vpsrlvd(result_, a, first_);
}

// vcvttps2dq gives 0x80000000 for whatever does not fit.
void VectorWriter::writeConversion() {
    const Opcode opcode = op_->operation.opcode;
    const Domain from = op_->operation.domain;
    const Xbyak::Ymm a = loaded(0);
    if ((opcode == Opcode::ToF32) == (from == Domain::F32)) {
        code_.vmovups(result_, a);
    } else if (from == Domain::S32) {
        code_.vcvtdq2ps(result_, a);
    } else if (from == Domain::U32) {
        // Each half converts exactly, so only the sum rounds.
        code_.vpsrld(first_, a, 16);
        code_.vpand(result_, a, code_.constant(0xffffU));
        code_.vcvtdq2ps(first_, first_);
        code_.vcvtdq2ps(result_, result_);
        code_.vfmadd231ps(result_, first_, code_.constant(0x1p16F));
    } else if (opcode == Opcode::ToS32) {
        code_.vcvttps2dq(result_, a);
        code_.vcmpgeps(first_, a, code_.constant(0x1p31F));
        code_.vcmpordps(second_, a, a);
        code_.vpxor(result_, result_, first_);
        code_.vpand(result_, result_, second_);
    } else {
        code_.vmaxps(first_, a, code_.constant(0U));
        code_.vcvttps2dq(result_, first_);
        code_.vsubps(first_, first_, code_.constant(0x1p31F));
        code_.vcvttps2dq(first_, first_);
        code_.vpsrad(second_, result_, 31);
        code_.vpand(first_, first_, second_);
        code_.vcmpgeps(second_, a, code_.constant(0x1p32F));
        code_.vpor(result_, result_, first_);
        code_.vpor(result_, result_, second_);
    }
}

void VectorWriter::writeSelect() {
    const Xbyak::Ymm mask = loaded(0);
    if (cache_.holdsTruth(op_->in[0])) {
        const Xbyak::Ymm otherwise = loaded(2);
        return code_.vblendvps(result_, otherwise, any(1), mask);
    }
    code_.vpand(first_, mask, any(1));
    code_.vpandn(result_, mask, any(2));
    code_.vpor(result_, result_, first_);
}

void VectorWriter::findCommonOffset() {
    const Slot offsets = op_->in[0];
    if (std::exchange(commonOffset_, offsets) == offsets)
        return;
    NativeAssembler& code = code_;
    cache_.writeBack(offsets);
    const Xbyak::Ymm flags = cache_.load(activeSlot);
    const Xbyak::RegExp leader = code.vector + code.rdx * 4 + size_t{offsets} * code.rowBytes;
    code.shrx(code.rdx, code.active, code.firstLane);
    code.tzcnt(code.rdx, code.rdx);
    code.mov(code.esi, code.ptr[leader]);
    code.vpbroadcastd(first_, code.ptr[leader]);
    code.vpxor(first_, first_, any(0));
    code.vptest(first_, flags);
    Xbyak::Label& after = code.newLabel();
    code.jnz(code.outOfLine([&code, &after] {
        code.mov(code.esi, outOfBounds);
        code.jmp(after);
    }));
    code.L(after);
}

// Lanes often agree on an index, as when it is a loop's counter, and a gather is slow.
void VectorWriter::writeIndexedLoad() {
    NativeAssembler& code = code_;
    const bool isTable = op_->operation.opcode == Opcode::LoadTable;
    const uint32_t stride = isTable ? 4 : code.rowBytes;
    const size_t start = size_t{op_->operation.immediate} * stride;
    const Xbyak::Reg64 base = isTable ? code.rax : code.vector;
    findCommonOffset();
    if (isTable)
        code.mov(code.rax, code.inCursor(offsetof(BatchCursor, tables)));

    Xbyak::Label& after = code.newLabel();
    const auto gather = [=, &code, &after, result = result_, offsets = loaded(0), mask = first_,
                         places = second_] {
        code.vpcmpeqd(mask, offsets, code.constant(outOfBounds));
        code.vpandn(mask, mask, code.row(activeSlot));
        code.vpsrld(places, offsets, 2);
        if (!isTable) {
            code.vpmulld(places, places, code.constant(code.width));
            code.vpaddd(places, places, code.constant({0, 1, 2, 3, 4, 5, 6, 7}));
        }
        code.vpxor(result, result, result);
        code.vpgatherdd(result, code.ptr[base + places * 4 + start], mask);
        code.jmp(after);
    };
    code.cmp(code.esi, outOfBounds);
    code.je(code.outOfLine(gather));
    code.mov(code.edx, code.esi);
    code.shr(code.edx, 2);
    if (isTable) {
        code.vpbroadcastd(result_, code.ptr[base + code.rdx * 4 + start]);
    } else {
        code.imul(code.edx, code.edx, static_cast<int>(stride));
        code.vmovups(result_, code.ptr[base + code.rdx + start]);
    }
    code.L(after);
}

void VectorWriter::suspect(const Xbyak::Ymm& lanes) {
    if (std::exchange(hasSuspects_, true))
        code_.vpor(suspects_, suspects_, lanes);
    else
        code_.vmovups(suspects_, lanes);
}

void VectorWriter::writeGuard() {
    const Opcode opcode = op_->operation.opcode;
    const bool ofFloat = op_->operation.domain == Domain::F32;
    if (isComparison(opcode) || isLogic(opcode))
        return suspect(result_);
    if (opcode == Opcode::Probe)
        return suspect(loaded(1));
    if (opcode == Opcode::ShiftLeft || opcode == Opcode::ShiftRight) {
        code_.vpand(first_, loaded(1), code_.constant(~31U));
    } else if (opcode == Opcode::ScaleIndex || opcode == Opcode::AddSaturated) {
        code_.vpcmpeqd(first_, result_, code_.constant(outOfBounds));
    } else if (opcode == Opcode::LoadIndexed || opcode == Opcode::LoadTable) {
        code_.vpcmpeqd(first_, loaded(0), code_.constant(outOfBounds));
        code_.vsubps(second_, result_, result_);
        code_.vpor(first_, first_, second_);
    } else if (ofFloat && (opcode == Opcode::ToS32 || opcode == Opcode::ToU32)) {
        const bool isSigned = opcode == Opcode::ToS32;
        code_.vcmpnltps(first_, loaded(0), code_.constant(isSigned ? 0x1p31F : 0x1p32F));
        code_.vcmpltps(second_, loaded(0), code_.constant(isSigned ? -0x1p31F : 0.0F));
        code_.vpor(first_, first_, second_);
    } else if (ofFloat || opcode == Opcode::Select || !isArithmetic(opcode)) {
        // This is 0 unless the result is NaN or infinite.
        code_.vsubps(first_, result_, result_);
    } else {
        return;
    }
    suspect(first_);
}

void VectorWriter::testSuspects() {
    if (hasSuspects_)
        code_.vptest(suspects_, code_.row(activeSlot));
    else
        code_.xor_(code_.eax, code_.eax);
}

void VectorWriter::collectCondition(Slot condition) {
    code_.vmovmskps(code_.eax, cache_.load(condition));
    code_.shlx(code_.rax, code_.rax, code_.firstLane);
    code_.or_(code_.taken, code_.rax);
}

} // namespace reticle
#endif
