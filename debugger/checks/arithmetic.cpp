// How bad values are born in arithmetic and at probes, and how they pass on.
#include "debugger/checks/value_tracker.h"
#include "interpreter/probing/anomaly.h"
#include "interpreter/program/probes.h"

#include <spirv/unified1/GLSL.std.450.h>

namespace reticle {
namespace {

LaneMask lanesNotFinite(const Lanes& lanes, Slot slot, uint32_t bits) {
    const uint32_t exponent = bits == 16 ? 0x7c00 : bits == 32 ? 0x7f800000 : 0x7ff00000;
    return lanesThat(
        lanes, [exponent, row = lanes.row(slot)](size_t lane) { return (row[lane] & exponent) == exponent; });
}

// Negating, packing and the like are done on bits.
bool carriesInfinity(Opcode opcode, uint32_t word) {
    const auto is = [](uint32_t bits, uint32_t width) {
        return classOfFloat(bits, width) == FloatClass::Infinite;
    };
    return ((opcode >= Opcode::And && opcode <= Opcode::ShiftRight) || opcode == Opcode::Shuffle) &&
           (is(word, 32) || is(word, 64) || is(word, 16) || is(word >> 16, 16));
}

// isnan(x), isinf(x) and x != x are how a shader guards itself.
bool isGuard(const Op& op, std::span<const Slot> operands, const Origin& origin) {
    return op.operation.opcode == Opcode::Equal &&
           (origin.opcode == spv::OpIsNan || origin.opcode == spv::OpIsInf ||
            operands[0] == operands[wordsIn(op.operation.domain)]);
}

bool isOutsideDomain(const Birth& birth, const Origin& origin) {
    const Opcode opcode = birth.op->operation.opcode;
    if (origin.function == GLSLstd450InverseSqrt || origin.function == GLSLstd450Sqrt)
        return opcode != Opcode::PackHalf;
    if (opcode < Opcode::Sin || opcode > Opcode::Pow)
        return false;
    const bool isAtPole = opcode == Opcode::Log || opcode == Opcode::Log2 || opcode == Opcode::Atanh ||
                          (opcode == Opcode::Pow && birth.operands[0] << 1 == 0);
    return !birth.isWeak || isAtPole;
}

// The lanes whose first operand goes into this one's result.
LaneMask sourcesOfLane(const Op& op, const Lanes& lanes, uint32_t lane) {
    const uint32_t size = lanes.program->interface.subgroupSize;
    const auto cluster = [&](uint32_t count) { return firstLanes(count) << (lane / count * count); };
    switch (op.operation.opcode) {
    case Opcode::Derivative: {
        const auto kind = static_cast<DerivativeKind>(op.operation.immediate);
        const uint32_t along = kind == DerivativeKind::FineX || kind == DerivativeKind::CoarseX ? 1 : 2;
        const uint32_t from = kind >= DerivativeKind::CoarseX ? lane & ~3U : lane;
        return laneBit(from) | laneBit(from ^ along);
    }
    case Opcode::Shuffle: {
        const uint32_t from = lanes.operand(op, 1)[lane];
        return from < size ? laneBit(lane / size * size + from) : 0;
    }
    case Opcode::Scan: {
        const auto action = std::bit_cast<ScanAction>(op.operation.immediate);
        return cluster(action.cluster) & firstLanes(action.kind == ScanAction::Kind::Reduce      ? maxLanes
                                                    : action.kind == ScanAction::Kind::Inclusive ? lane + 1
                                                                                                 : lane);
    }
    default: return cluster(size);
    }
}

Finding::Kind kindOfProbe(Probe::Kind kind) {
    switch (kind) {
    case Probe::Kind::Domain: return Finding::Kind::Domain;
    case Probe::Kind::DivisionByZero: return Finding::Kind::DivisionByZero;
    case Probe::Kind::Overflow: return Finding::Kind::Overflow;
    case Probe::Kind::OutOfBounds: return Finding::Kind::OutOfBounds;
    case Probe::Kind::Unset:
    case Probe::Kind::UnsetOutput: return Finding::Kind::Uninitialized;
    default: return Finding::Kind::Nan;
    }
}

} // namespace

void ValueTracker::select(const Op& op, const Lanes& lanes) {
    const Slot condition = op.in[0];
    const Slot whenTrue = op.in[1];
    const Slot whenFalse = op.in[2];
    marks_->clear(op.result);
    const LaneMask inSides = marks_->marked(whenTrue) | marks_->marked(whenFalse);
    if ((inSides & lanes.active) != 0) {
        const LaneMask taken = lanesWhere(lanes.row(condition), lanes.width);
        marks_->copy(op.result, whenTrue, lanes.active & taken);
        marks_->copy(op.result, whenFalse, lanes.active & ~taken);
    }
    forEachLane(marks_->strong(condition) & lanes.active, [&](uint32_t lane) {
        if (lanes.row(whenTrue)[lane] == lanes.row(whenFalse)[lane] && (inSides & laneBit(lane)) == 0)
            return;
        Inflow inflow{marks_->at(condition, lane)};
        gather(inflow, marks_->at(op.result, lane));
        mark(op.result, lane, inflow.strong);
    });
}

// As in `false && x`, `x & 0` and `x * 0`.
bool ValueTracker::isSettledByOtherOperand(const Op& op, const Lanes& lanes, uint32_t lane,
                                           BirthId birth) const {
    const Opcode opcode = op.operation.opcode;
    if (op.result == Op::listed ||
        (opcode != Opcode::And && opcode != Opcode::Or && opcode != Opcode::Multiply))
        return false;
    const size_t sound = marks_->at(op.in[0], lane) == noBirth ? 0 : 1;
    if (marks_->at(op.in[sound], lane) != noBirth)
        return false;
    const uint32_t word = lanes.row(op.in[sound])[lane];
    if (op.operation.domain == Domain::F32)
        return lanes.row(op.result)[lane] << 1 == 0 && word << 1 == 0 && !births_.mayBeAnything(birth);
    // Where isnan may be optimized away, shaders look at the bits.
    const spv::Op written =
        program_.origins.all[program_.origins.ofOp[&op - program_.ops.data()].origin].opcode;
    if (written == spv::OpBitwiseAnd && (word == 0x7f800000 || word == 0x7fffffff))
        return classOfFloat(lanes.row(op.in[1 - sound])[lane], 32) == FloatClass::Nan;
    return word == (opcode == Opcode::Or ? ~0U : 0U);
}

void ValueTracker::compute(const Op& op, const Lanes& lanes, bool bears) {
    const std::span<const Slot> operands = program_.operands(op);
    const std::span<const Slot> results = program_.results(op);
    LaneMask odd = bears ? lanesNotFinite(lanes, results.back(), floatBitsOfResult(op.operation)) : 0;
    LaneMask marked = 0;
    LaneMask twice = 0;
    if (marks_->any()) {
        for (const Slot slot : operands) {
            twice |= marked & marks_->marked(slot);
            marked |= marks_->marked(slot) & lanes.active;
        }
        for (const Slot slot : results)
            marks_->clear(slot);
    }
    if ((marked | odd) == 0 ||
        isGuard(op, operands, program_.origins.all[program_.origins.ofOp[&op - program_.ops.data()].origin]))
        return;

    // Mostly one operand is bad, and the result is simply bad for the same reason.
    const Opcode opcode = op.operation.opcode;
    LaneMask doubtful = opcode == Opcode::And || opcode == Opcode::Or ? lanes.active : twice;
    if (opcode == Opcode::Multiply)
        doubtful |=
            lanesThat(lanes, [row = lanes.row(results[0])](size_t lane) { return row[lane] << 1 == 0; });
    for (const Slot slot : operands) {
        const LaneMask plain = marks_->strong(slot) & marked & ~doubtful;
        for (const Slot result : results)
            marks_->copy(result, slot, plain);
        marked &= ~plain;
        odd &= ~plain;
    }
    forEachLane(marked | odd, [&](uint32_t lane) {
        Inflow inflow;
        for (const Slot slot : operands)
            gather(inflow, marks_->at(slot, lane));
        if (inflow.strong == noBirth || !isSettledByOtherOperand(op, lanes, lane, inflow.strong))
            deliver(op, lanes, lane, inflow, bears);
    });
}

void ValueTracker::deliver(const Op& op, const Lanes& lanes, uint32_t lane, Inflow inflow, bool bears) {
    const std::span<const Slot> results = program_.results(op);
    const uint32_t word = lanes.row(results.back())[lane];
    const uint32_t bits = floatBitsOfResult(op.operation);
    const FloatClass outcome = bits != 0                                    ? classOfFloat(word, bits)
                               : carriesInfinity(op.operation.opcode, word) ? FloatClass::Infinite
                                                                            : FloatClass::Finite;
    BirthId birth = inflow.strong != noBirth || outcome == FloatClass::Finite ? inflow.strong : inflow.weak;
    const bool isNan = outcome == FloatClass::Nan;
    if (bears && inflow.strong == noBirth &&
        (isNan || (outcome == FloatClass::Infinite && birth == noBirth))) {
        // An infinity that has no birth is a constant, and so is what follows from it.
        const uint32_t each = wordsIn(op.operation.domain);
        const std::span<const Slot> operands = program_.operands(op);
        for (size_t index = each - 1; !isNan && index < operands.size(); index += each)
            if (operands[index] != activeSlot &&
                classOfFloat(lanes.row(operands[index])[lane], 32 * each) != FloatClass::Finite)
                return;
        Birth born = birthAt(op, lanes, lane, isNan ? Finding::Kind::Nan : Finding::Kind::Infinity);
        if (isOutsideDomain(born, program_.origins.all[born.place.origin]))
            born.kind = Finding::Kind::Domain;
        birth = bear(born);
    }
    for (const Slot slot : results)
        mark(slot, lane, birth);
}

void ValueTracker::crossLanes(const Op& op, const Lanes& lanes) {
    const Slot value = program_.operands(op)[wordsIn(op.operation.domain) - 1];
    const uint32_t bits = floatBitsOfResult(op.operation);
    const Slot chooser = op.operation.opcode == Opcode::Shuffle ? program_.operands(op)[1] : activeSlot;
    for (const Slot slot : program_.results(op))
        marks_->clear(slot);
    const LaneMask odd = bits != 0 ? lanesNotFinite(lanes, program_.results(op).back(), bits) : 0;
    if (((marks_->marked(value) | marks_->marked(chooser) | odd) & lanes.active) == 0)
        return;
    const LaneMask wereOdd = odd != 0 ? lanesNotFinite(lanes, value, bits) : 0;
    LaneMask lastSources = 0;
    Inflow inflow;
    forEachLane(lanes.active, [&](uint32_t lane) {
        const LaneMask sources = sourcesOfLane(op, lanes, lane) & lanes.active;
        if ((lastSources & ~sources) != 0) {
            inflow = {};
            lastSources = 0;
        }
        forEachLane(sources & ~std::exchange(lastSources, sources),
                    [&](uint32_t source) { gather(inflow, marks_->at(value, source)); });
        Inflow own = inflow;
        gather(own, marks_->at(chooser, lane));
        // A helper cannot be stepped, so the invocation that it helps answers for it.
        for (BirthId* const birth : {&own.strong, &own.weak}) {
            if (*birth == noBirth || (lanes.helpers & laneBit(lane)) != 0 || (sources & lanes.helpers) == 0)
                continue;
            for (Birth each : births_.listed(std::exchange(*birth, noBirth))) {
                if (std::exchange(each.isInHelper, false))
                    each.invocation = invocationOf(lane);
                *birth = births_.join(*birth, births_.add(each));
            }
        }
        const bool isNan =
            bits != 0 && classOfFloat(lanes.row(program_.results(op).back())[lane], bits) == FloatClass::Nan;
        deliver(op, lanes, lane, own, bits != 0 && (isNan || (sources & wereOdd) == 0));
    });
}

void ValueTracker::probe(const Op& op, const Lanes& lanes) {
    const std::span<const Slot> operands = program_.operands(op);
    const Slot result = program_.results(op)[0];
    marks_->clear(result);
    marks_->copy(result, operands[0], lanes.active);
    const Probe& probe = program_.origins.probes->all[op.operation.immediate];
    forEachLane(lanesWhere(lanes.row(operands[1]), lanes.width) & lanes.active, [&](uint32_t lane) {
        Inflow inflow;
        gather(inflow, marks_->at(operands[0], lane));
        for (const Slot detail : operands.subspan(2))
            gather(inflow, marks_->at(detail, lane));
        const bool isUnset = kindOfProbe(probe.kind) == Finding::Kind::Uninitialized;
        if (inflow.strong != noBirth && !isUnset)
            return mark(result, lane, inflow.strong);
        if (probe.kind == Probe::Kind::Loaded)
            return mark(result, lane, bearLoaded(op, lanes, lane));
        const FloatClass value = classOfFloat(lanes.row(result)[lane], probe.bits);
        const bool isWeak = probe.kind >= Probe::Kind::Attribute && value != FloatClass::Nan;
        if (isWeak && value == FloatClass::Infinite && inflow.weak != noBirth)
            return;
        Birth birth = birthAt(op, lanes, lane, isWeak ? Finding::Kind::Infinity : kindOfProbe(probe.kind));
        birth.isOnlyLarge = isWeak && value == FloatClass::Finite;
        birth.isSilent = isWeak && value == FloatClass::Infinite && probe.kind == Probe::Kind::Stored;
        mark(result, lane, bear(birth, probe.kind != Probe::Kind::UnsetOutput));
    });
}

} // namespace reticle
