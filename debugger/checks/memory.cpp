// How bad values pass through arrays and shared memory, and what they do to addresses, buffers and images.
#include "debugger/checks/value_tracker.h"
#include "debugger/races/memory_operation.h"
#include "interpreter/ops/table.h"
#include "interpreter/probing/anomaly.h"
#include "interpreter/program/probes.h"

namespace reticle {
namespace {

uint32_t bytesAhead(const Operation& operation) {
    return operation.opcode == Opcode::Atomic ? 0 : operation.immediate;
}

std::span<std::byte> bytesAt(const Bindings& bindings, Space space, uint32_t first, uint32_t second,
                             uint32_t displacement, uint32_t size) {
    const uint64_t start = space == Space::Address ? uint64_t{second} << 32 | first : second;
    return memoryAt(bindings, {}, space, first, start + displacement, size);
}

// A null descriptor is allowed, and reads as zero.
bool isUnbound(const Operation& operation, const Bindings& bindings, uint32_t descriptor) {
    if (operation.space == Space::Address || operation.space == Space::PushConstants)
        return false;
    if (descriptor >= bindings.descriptors.size())
        return true;
    const BoundDescriptor& bound = bindings.descriptors[descriptor];
    return reachesTexel(operation) ? bound.texture.format == nullptr : bound.buffer.data() == nullptr;
}

// All lanes but those that are plainly inside the first one's buffer, or the first level of its image.
LaneMask lanesPerhapsOutside(const Op& op, const Lanes& lanes) {
    const Operation& operation = op.operation;
    const uint32_t* const descriptors = lanes.operand(op, 0);
    const uint32_t descriptor = descriptors[std::countr_zero(lanes.active)];
    if (operation.space == Space::Address || operation.space == Space::PushConstants ||
        isUnbound(operation, *lanes.bindings, descriptor))
        return lanes.active;
    const BoundDescriptor& bound = lanes.bindings->descriptors[descriptor];
    const uint32_t* const x = lanes.operand(op, 1);
    if (!reachesTexel(operation)) {
        const uint64_t reach = uint64_t{bytesAhead(operation)} + operation.bytes;
        if (bound.buffer.size() < reach)
            return lanes.active;
        const uint32_t last = std::min<uint64_t>(bound.buffer.size() - reach, outOfBounds - 1);
        return lanesThat(lanes, [=](size_t lane) {
            return ((descriptors[lane] ^ descriptor) | (x[lane] > last ? 1U : 0U)) != 0;
        });
    }
    if (bound.texture.levels.empty())
        return lanes.active;
    const std::array<const uint32_t*, 5> rows{lanes.operand(op, 2), lanes.operand(op, 3),
                                              lanes.operand(op, 4), lanes.operand(op, 5),
                                              lanes.operand(op, 6)};
    const uint32_t width = bound.texture.levels[0].width;
    const uint32_t height = bound.texture.levels[0].height;
    return lanesThat(lanes, [=](size_t lane) {
        const uint32_t beyond = (x[lane] >= width ? 1U : 0U) | (rows[0][lane] >= height ? 1U : 0U);
        return ((descriptors[lane] ^ descriptor) | beyond | rows[1][lane] | rows[2][lane] | rows[3][lane] |
                rows[4][lane]) != 0;
    });
}

} // namespace

LaneMask lanesOutside(const Op& op, const Lanes& lanes) {
    const Operation& operation = op.operation;
    LaneMask outside = 0;
    forEachLane(lanesPerhapsOutside(op, lanes), [&](uint32_t lane) {
        const uint32_t first = lanes.operand(op, 0)[lane];
        const std::span<std::byte> bytes =
            reachesTexel(operation)
                ? texelAt(op, lanes, lane)
                : bytesAt(*lanes.bindings, operation.space, first, lanes.operand(op, 1)[lane],
                          bytesAhead(operation), operation.bytes);
        outside |= bytes.empty() && !isUnbound(operation, *lanes.bindings, first) ? laneBit(lane) : 0;
    });
    return outside;
}

ResourceId ValueTracker::resourceAt(Space space, uint32_t first, uint32_t second) const {
    const std::vector<Resource>& resources = command_.frame.resources;
    for (uint32_t index = 0; space == Space::Address && index < resources.size(); ++index)
        if (const Resource& each = resources[index];
            each.deviceAddress != 0 && (uint64_t{second} << 32 | first) - each.deviceAddress < each.size)
            return {index};
    if (space == Space::Address || space == Space::PushConstants)
        return {};
    for (const DescriptorUse& use : program_.interface.descriptors)
        for (const DescriptorBinding& binding : command_.inputs.descriptors)
            if (binding.set == use.set && binding.binding == use.binding &&
                first - use.first < std::min<size_t>(use.count, binding.elements.size())) {
                const Descriptor& element = binding.elements[first - use.first];
                return element.image.image ? element.image.image : element.buffer.buffer;
            }
    return {};
}

// A probe does not know which texels were read, so an image counts as a whole for those who can see the
// write.
uint64_t ValueTracker::keyOfWritten(Space space, uint32_t first, uint32_t second, uint32_t displacement,
                                    uint32_t lane) const {
    if (space != Space::Texel)
        return reinterpret_cast<uintptr_t>(bytesAt(bindings_, space, first, second, displacement, 1).data());
    return ~(uint64_t{resourceAt(space, first, 0).index} << 32 |
             (program_.interface.usesBarriers ? 0 : invocationOf(lane)));
}

BirthId ValueTracker::bearLoaded(const Op& op, const Lanes& lanes, uint32_t lane) {
    const Probe& probe = program_.origins.probes->all[op.operation.immediate];
    const std::span<const Slot> where = program_.operands(op).last(2);
    const uint32_t first = lanes.row(where[0])[lane];
    const uint32_t second = lanes.row(where[1])[lane];
    const ResourceId resource = resourceAt(probe.space, first, second);
    const bool isNan = classOfFloat(lanes.operand(op, 0)[lane], probe.bits) == FloatClass::Nan;
    // Filtering makes a NaN of an infinity.
    const uint8_t needed = isNan && probe.space != Space::Texel ? StainAny : StainInfinite;
    const bool isAnsweredFor =
        (resource && (command_.earlierStains[resource.index] & needed) == needed) ||
        written_.contains(keyOfWritten(probe.space, first, second, probe.bits / 64 * 4, lane));
    if (isAnsweredFor && !isNan)
        return noBirth;
    Birth birth = birthAt(op, lanes, lane, isNan ? Finding::Kind::Nan : Finding::Kind::Infinity);
    birth.isSilent = isAnsweredFor;
    birth.subject = resource ? &command_.frame[resource].label : nullptr;
    return bear(birth);
}

// Gives the lanes whose address is bad, and makes their results bad for the same reason. To read outside an
// array is harmless unless the result is used.
LaneMask ValueTracker::followAddress(const Op& op, const Lanes& lanes, size_t operands) {
    if (!marks_->any())
        return 0;
    const std::span<const Slot> address = program_.operands(op).first(operands);
    const std::span<const Slot> results = program_.results(op);
    const bool onlyReads = !results.empty() && op.operation.opcode != Opcode::Atomic;
    LaneMask bad = 0;
    for (const Slot slot : address)
        bad |= marks_->strong(slot) & lanes.active;
    for (const Slot slot : results)
        marks_->clear(slot);
    forEachLane(bad, [&](uint32_t lane) {
        Inflow inflow;
        for (const Slot slot : address)
            gather(inflow, marks_->at(slot, lane));
        const Birth* const only = births_.single(inflow.strong);
        const bool isIndexOutside = only != nullptr && only->kind == Finding::Kind::OutOfBounds;
        if ((lanes.helpers & laneBit(lane)) == 0 && !(onlyReads && isIndexOutside))
            reach(inflow.strong);
        for (const Slot slot : results)
            mark(slot, lane, inflow.strong);
    });
    return bad;
}

void ValueTracker::index(const Op& op, const Lanes& lanes) {
    const LaneMask bad = followAddress(op, lanes, 1);
    if (!marks_->any() || op.operation.opcode == Opcode::LoadTable)
        return;
    const uint32_t* const offsets = lanes.operand(op, 0);
    forEachLane(lanes.active & ~bad, [&](uint32_t lane) {
        if (offsets[lane] == outOfBounds)
            return;
        const Slot cell = op.operation.immediate + offsets[lane] / 4;
        if (op.operation.opcode == Opcode::LoadIndexed)
            marks_->copy(op.result, cell, laneBit(lane));
        else
            marks_->copy(cell, program_.operands(op)[1], laneBit(lane));
    });
}

void ValueTracker::access(const Op& op, const Lanes& lanes) {
    const Operation& operation = op.operation;
    if (operation.space == Space::Shared)
        return accessShared(op, lanes);
    const size_t addressWords = reachesTexel(operation) ? texelOperands : 2;
    const LaneMask bad = followAddress(op, lanes, addressWords);
    const LaneMask outside = lanesOutside(op, lanes);
    const bool onlyReads = operation.opcode == Opcode::LoadMemory || operation.opcode == Opcode::ReadTexel;
    forEachLane(outside & ~bad, [&](uint32_t lane) {
        const BirthId birth = bear(birthAt(op, lanes, lane, Finding::Kind::OutOfBounds));
        if (!onlyReads && (lanes.helpers & laneBit(lane)) == 0)
            reach(birth);
        for (const Slot slot : program_.results(op))
            mark(slot, lane, birth);
    });
    if (!onlyReads && marks_->any())
        store(op, lanes, addressWords, lanes.writers() & ~outside);
}

void ValueTracker::store(const Op& op, const Lanes& lanes, size_t firstValue, LaneMask inside) {
    const Operation& operation = op.operation;
    const Space space = reachesTexel(operation) ? Space::Texel : operation.space;
    const std::span<const Slot> values = program_.operands(op).subspan(firstValue);
    for (uint32_t channel = 0; channel < values.size(); ++channel)
        forEachLane(marks_->marked(values[channel]) & inside, [&](uint32_t lane) {
            const uint32_t first = lanes.operand(op, 0)[lane];
            const uint32_t second = lanes.operand(op, 1)[lane];
            const BirthId birth = marks_->at(values[channel], lane);
            if (isUnbound(operation, bindings_, first))
                return;
            uint8_t left = births_.isWeak(birth) ? StainInfinite : StainAny;
            if (operation.opcode != Opcode::WriteTexel)
                reach(birth);
            else if (const FormatInfo& format = *bindings_.descriptors[first].texture.format;
                     format.bits[channel] != 0)
                left = reachTexel(birth, lanes.row(values[channel])[lane], format, channel);
            else
                return;
            stain(resourceAt(space, first, second), left);
            written_.insert(keyOfWritten(space, first, second, bytesAhead(operation), lane));
        });
}

void ValueTracker::accessShared(const Op& op, const Lanes& lanes) {
    if (badSharedWords_ == 0 && !marks_->any())
        return;
    const Operation& operation = op.operation;
    const LaneMask good = lanes.active & ~followAddress(op, lanes, 2);
    const bool isAtomic = operation.opcode == Opcode::Atomic;
    const bool overwrites =
        operation.opcode == Opcode::StoreMemory ||
        (isAtomic && std::bit_cast<AtomicAction>(operation.immediate).kind == AtomicAction::Kind::Exchange);
    const Slot value = operation.opcode == Opcode::LoadMemory ? activeSlot : program_.operands(op)[2];
    const uint32_t* const offsets = lanes.operand(op, 1);
    const uint64_t ahead = bytesAhead(operation);
    forEachLane(good, [&](uint32_t lane) {
        const uint64_t word = (offsets[lane] + ahead) / 4;
        if (word >= shared_.size() || (shared_[word] == noBirth && marks_->at(value, lane) == noBirth))
            return;
        BirthId held = shared_[word];
        if (held == neverSet && operation.opcode != Opcode::StoreMemory)
            held = bear(birthAt(op, lanes, lane, Finding::Kind::Uninitialized), !overwrites);
        for (const Slot slot : program_.results(op))
            mark(slot, lane, held);
        if (operation.opcode == Opcode::LoadMemory)
            return;
        Inflow inflow;
        gather(inflow, overwrites ? noBirth : held);
        gather(inflow, marks_->at(value, lane));
        for (BirthId& each : std::span(shared_).subspan(
                 word, std::min<size_t>((operation.bytes + 3) / 4, shared_.size() - word))) {
            badSharedWords_ -= each != noBirth ? 1 : 0;
            each = inflow.strong != noBirth ? inflow.strong : inflow.weak;
            badSharedWords_ += each != noBirth ? 1 : 0;
        }
    });
}

} // namespace reticle
