#include "debugger/checks/value_tracker.h"

#include "interpreter/probing/anomaly.h"
#include "interpreter/program/probes.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <cmath>
#include <limits>

namespace reticle {

ValueRole valueRoleOf(const Program& program, const Op& op) {
    using enum Opcode;
    // clang-format off
    switch (op.operation.opcode) {
    case LoadCell: return ValueRole::Copy;
    case StoreCell: return ValueRole::Store;
    case Select: return ValueRole::Select;
    case Probe: return ValueRole::Probe;
    case Derivative: case Ballot: case Shuffle: case Scan: return ValueRole::CrossLane;
    case LoadIndexed: case StoreIndexed: case LoadTable: return ValueRole::Indexed;
    case Sample: case Gather: case QueryLod: return ValueRole::Filter;
    case LoadMemory: case StoreMemory: case Atomic: case ReadTexel: case WriteTexel: return ValueRole::Access;
    case Produce: return ValueRole::Exit;
    default: break;
    }
    // clang-format on
    if (program.results(op).empty())
        return ValueRole::None;
    // It takes the root of a negative number on purpose, and drops it.
    const Origin& origin = program.origins.all[program.origins.ofOp[&op - program.ops.data()].origin];
    return mayBearAnomaly(op.operation) && origin.function != GLSLstd450Refract ? ValueRole::Bear
                                                                                : ValueRole::Compute;
}

Watch watchOfValues(const Program& program, const Op& op) {
    switch (valueRoleOf(program, op)) {
    case ValueRole::Probe: return Watch::IfSuspect;
    case ValueRole::Bear: return floatBitsOfResult(op.operation) == 32 ? Watch::IfSuspect : Watch::Always;
    case ValueRole::CrossLane: return mayBearAnomaly(op.operation) ? Watch::Always : Watch::Never;
    case ValueRole::Access: return Watch::Always;
    default: return Watch::Never;
    }
}

float largestIn(const FormatInfo& format, uint32_t channel) {
    const int bits = format.bits[channel];
    if (bits >= 32 || bits == 0)
        return std::numeric_limits<float>::max();
    // They all have five bits of exponent, which in one format the channels share.
    const int precision = format.format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32 ? 9 : bits == 16 ? 11 : bits - 4;
    return 65536.0F - std::ldexp(1.0F, 16 - precision);
}

ValueTracker::ValueTracker(const WatchedStage& stage, CheckedGroup& group, FaultLog& faults,
                           CommandMemory& command)
    : program_(*stage.program), bindings_(stage.bindings), group_(group), faults_(faults), command_(command),
      isStrict_(program_.origins.probes->keepsUnused) {}

bool ValueTracker::hasFaultyPrologue(Batch& batch) const {
    const Lanes lanes{.registers = batch.row(0),
                      .width = batch.width(),
                      .active = 1,
                      .program = &program_,
                      .bindings = &bindings_};
    const auto isFaulty = [&](const Op& op) {
        const uint32_t result = lanes.row(program_.results(op).back())[0];
        switch (valueRoleOf(program_, op)) {
        case ValueRole::Probe: return lanes.operand(op, 1)[0] != 0;
        case ValueRole::Bear:
            return classOfFloat(result, floatBitsOfResult(op.operation)) != FloatClass::Finite;
        case ValueRole::Access: return lanesOutside(op, lanes) != 0;
        default: return false;
        }
    };
    return std::any_of(program_.ops.begin(), program_.ops.begin() + program_.blocks.front().firstOp,
                       isFaulty);
}

void ValueTracker::restart(size_t batches) {
    if (batches_.size() != batches)
        batches_.assign(batches, BatchMarks(program_.slotCount));
    for (BatchMarks& marks : batches_)
        marks.clear();
    turnTo(0);
    births_.clear();
    if (!written_.empty())
        written_.clear();
    shared_.assign((program_.interface.sharedBytes + 3) / 4, neverSet);
    for (const auto& [offset, size] : program_.zeroedShared)
        std::fill_n(shared_.begin() + offset / 4, (size + 3) / 4, noBirth);
    badSharedWords_ = program_.zeroedShared.empty() ? shared_.size() : std::ranges::count(shared_, neverSet);
}

void ValueTracker::follow(const Op& op, const Lanes& lanes, ValueRole role) {
    switch (role) {
    case ValueRole::None: return;
    case ValueRole::Copy: marks_->clear(op.result); return marks_->copy(op.result, op.in[0], lanes.active);
    case ValueRole::Store: return marks_->copy(op.result, op.in[1], lanes.active);
    case ValueRole::Select: select(op, lanes); break;
    case ValueRole::Compute:
    case ValueRole::Bear: compute(op, lanes, role == ValueRole::Bear); break;
    case ValueRole::Probe: probe(op, lanes); break;
    case ValueRole::CrossLane: crossLanes(op, lanes); break;
    case ValueRole::Indexed: index(op, lanes); break;
    case ValueRole::Filter: followAddress(op, lanes, program_.operands(op).size()); break;
    case ValueRole::Access: access(op, lanes); break;
    case ValueRole::Exit:
        for (const Slot condition : program_.operands(op))
            reachWhereStrong(condition, lanes.writers());
    }
    if (births_.isCrowded())
        births_.compact([this](const std::function<void(BirthId&)>& visit) {
            for (BatchMarks& marks : batches_)
                marks.forEachBirth(visit);
            for (BirthId& birth : shared_)
                if (birth != neverSet)
                    visit(birth);
        });
}

Birth ValueTracker::birthAt(const Op& op, const Lanes& lanes, uint32_t lane, Finding::Kind kind) {
    const uint32_t origin = program_.origins.ofOp[&op - program_.ops.data()].origin;
    Birth birth{.kind = kind,
                .isWeak = kind == Finding::Kind::Infinity,
                .isInHelper = (lanes.helpers & laneBit(lane)) != 0,
                .invocation = invocationOf(lane),
                .place = {&program_, origin, group_.stepAt(origin, invocationOf(lane))},
                .op = &op,
                .bindings = &bindings_};
    const std::span<const Slot> slots = program_.operands(op);
    for (size_t index = 0; index < std::min(slots.size(), birth.operands.size()); ++index)
        birth.operands[index] = lanes.row(slots[index])[lane];
    return birth;
}

BirthId ValueTracker::bear(const Birth& birth, bool isFaultYet) {
    const BirthId id = births_.add(birth);
    if (isStrict_ && isFaultYet && !birth.isInHelper)
        reach(id);
    return id;
}

void ValueTracker::gather(Inflow& inflow, BirthId birth) {
    if (!births_.isWeak(birth))
        inflow.strong = births_.join(inflow.strong, birth);
    else if (inflow.weak == noBirth || births_.single(inflow.weak)->isSilent)
        inflow.weak = birth;
}

void ValueTracker::identify(Birth& birth) {
    if (!std::exchange(birth.isIdentified, true))
        birth.place.invocation = group_.identity(birth.invocation);
}

void ValueTracker::reach(BirthId birth) {
    if (birth == noBirth)
        return;
    if (const Birth* const only = births_.single(birth); only != nullptr && only->isOnlyLarge)
        return;
    births_.visitNew(birth, [this](Birth& each) {
        if (each.isSilent)
            return;
        identify(each);
        faults_.report(
            {each.kind, each.place}, [&] { return describeBirth(each); },
            each.place.program == &program_ ? each.place.invocation : group_.identity(each.invocation));
    });
}

void ValueTracker::reachWhereStrong(Slot slot, LaneMask lanes) {
    forEachLane(marks_->strong(slot) & lanes, [&](uint32_t lane) { reach(marks_->at(slot, lane)); });
}

// A normalized format clamps an infinity like any other large number.
Stain ValueTracker::reachTexel(BirthId birth, uint32_t word, const FormatInfo& format, uint32_t channel) {
    const auto number = std::bit_cast<float>(word);
    if (!births_.isWeak(birth)) {
        reach(birth);
        return StainAny;
    }
    if (!format.isInteger() && (!holdsFloats(format) || (format.kind == NumericKind::Ufloat && number < 0)))
        return StainNone;
    Birth& only = *births_.single(birth);
    if (!only.isOnlyLarge) {
        reach(birth);
        return StainInfinite;
    }
    const float largest = largestIn(format, channel);
    if (format.isInteger() || std::abs(number) <= largest)
        return StainNone;
    identify(only);
    faults_.report({only.kind, only.place}, [&] { return describeNarrowing(number, format, largest); });
    return StainInfinite;
}

void ValueTracker::stain(ResourceId resource, uint8_t stains) {
    if (!resource || stains == StainNone || (stains_[resource] & stains) == stains)
        return;
    stains_[resource] |= stains;
    const std::scoped_lock lock(command_.mutex);
    command_.newStains[resource] |= stains;
}

} // namespace reticle
