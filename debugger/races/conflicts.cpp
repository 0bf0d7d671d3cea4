// What RaceFinder does at a cell that another invocation has been at.
#include "debugger/races/race_finder.h"

#include <fmt/core.h>

#include <cstring>

namespace reticle {
namespace {

AccessMark markIn(const ShadowPage::Plane& plane, uint32_t cell) {
    return plane ? (*plane)[cell] : 0;
}

bool isAtomicAccess(AccessKind kind) {
    return kind == AccessKind::AtomicRead || kind == AccessKind::AtomicWrite;
}

const char* verbFor(AccessKind kind) {
    constexpr std::array verbs{"reads", "writes", "atomically reads", "atomically changes"};
    return verbs[static_cast<size_t>(kind)];
}

bool inOneWorkgroup(const ShaderInterface& shader, const LaneIdentity& one, const LaneIdentity& other) {
    for (size_t axis = 0; axis < 3; ++axis)
        if (one.id[axis] / shader.workgroupSize[axis] != other.id[axis] / shader.workgroupSize[axis])
            return false;
    return true;
}

} // namespace

bool RaceFinder::lacksCoherence(const Visit& visit, const AccessEvent& earlier) const {
    return earlier.run != order_.run() && isWriting(earlier.kind) &&
           !(earlier.isCoherent && (isWriting(visit.kind) || visit.ledger.log[visit.mark].isCoherent));
}

bool RaceFinder::isOrdered(const Visit& visit, const Cell& cell, AccessMark earlier) const {
    if (earlier < visit.ledger.log.floor())
        return true;
    const AccessEvent& event = visit.ledger.log[earlier];
    const uint32_t invocation = invocationAt(visit.batch, cell.lane);
    return order_.isInOrder(event, earlier % maxLanes, invocation) ||
           (hasHandOffs_ && order_.wasHandedOver(event, earlier % maxLanes, invocation) &&
            !lacksCoherence(visit, event));
}

AccessMark RaceFinder::rivalOfKind(const Visit& visit, const Cell& cell, AccessKind kind) const {
    if (!isWriting(kind) && !isWriting(visit.kind))
        return 0;
    // Two atomics never race, but what they return depends on which thread came first.
    const bool areAtomic = isAtomicAccess(kind) && isAtomicAccess(visit.kind);
    if (areAtomic && (options_.isOnOneThread || !seesOrderOfAtomics_))
        return 0;
    AccessMark rival = 0;
    for (const auto* planes : {&visit.page->earlier, &visit.page->latest}) {
        const AccessMark mark = markIn((*planes)[static_cast<size_t>(kind)], cell.index);
        if (mark < visit.ledger.log.floor())
            continue;
        if (!options_.isOnOneThread && visit.ledger.log[mark].run != order_.run())
            throw GroupsInteract();
        if (!areAtomic && !isOrdered(visit, cell, mark))
            rival = mark;
    }
    return rival;
}

// The lanes of this operation have not stored yet.
bool RaceFinder::storesSameValue(const Visit& visit, const Cell& cell) const {
    const AccessMark last = markIn(visit.page->latest[static_cast<size_t>(AccessKind::Write)], cell.index);
    const uint32_t lastLane = last % maxLanes;
    const uintptr_t offset = cell.address - now_.addresses[cell.lane];
    const size_t size =
        std::min<size_t>(size_t{1} << visit.region->cellShift(), now_.sizes[cell.lane] - offset);
    const auto mine = storedBytes(visit.op, visit.lanes, cell.lane);
    if (last - lastLane == visit.mark && lastLane < cell.lane && (now_.lanes & laneBit(lastLane)) != 0 &&
        now_.addresses[lastLane] == now_.addresses[cell.lane])
        return std::memcmp(&mine[offset], &storedBytes(visit.op, visit.lanes, lastLane)[offset], size) == 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return std::memcmp(&mine[offset], reinterpret_cast<const void*>(cell.address), size) == 0;
}

// The reader is itself among those that wrote the cell, so whether they agree has been judged already.
bool RaceFinder::readsOwnValue(const Visit& visit, const Cell& cell) {
    for (const auto* planes : {&visit.page->latest, &visit.page->earlier}) {
        const AccessMark mark = markIn((*planes)[static_cast<size_t>(AccessKind::Write)], cell.index);
        if (mark < visit.ledger.log.floor())
            continue;
        const AccessEvent& event = visit.ledger.log[mark];
        if (event.run != order_.run() || event.batch != visit.batch)
            continue;
        const uint32_t writer = mark % maxLanes;
        const Recent& store = recentOf(*event.op, visit.batch);
        const LaneMask both = laneBit(writer) | laneBit(cell.lane);
        if (writer == cell.lane ||
            ((store.lanes & both) == both && (*store.stored)[writer] == (*store.stored)[cell.lane]))
            return true;
    }
    return false;
}

void RaceFinder::touch(const Visit& visit, const Cell& cell) {
    AccessMark rival = rivalOfKind(visit, cell, AccessKind::Write);
    const bool isHarmless =
        rival != 0 && !options_.strict &&
        (visit.kind == AccessKind::Write ? storesSameValue(visit, cell)
                                         : !isWriting(visit.kind) && readsOwnValue(visit, cell));
    if (isHarmless)
        rival = 0;
    if (rival == 0)
        rival = rivalOfKind(visit, cell, AccessKind::AtomicWrite);
    // A reader that a repeated value could harm has been reported against the first write.
    for (const AccessKind kind : {AccessKind::Read, AccessKind::AtomicRead})
        if (rival == 0 && !isHarmless)
            rival = rivalOfKind(visit, cell, kind);
    if (rival != 0)
        report(visit, cell, rival);
    remember(visit, cell);
}

// Beside the latest access it keeps the one that is hardest to order with it. Whoever comes next and races
// with any of them races with one of these two.
void RaceFinder::remember(const Visit& visit, const Cell& cell) {
    const auto kind = static_cast<size_t>(visit.kind);
    const auto distance = [&](AccessMark mark) {
        if (isOrdered(visit, cell, mark))
            return 0;
        const AccessEvent& event = visit.ledger.log[mark];
        if (event.run != order_.run())
            return 3;
        const uint32_t subgroup = order_.subgroupOf(invocationAt(event.batch, mark % maxLanes));
        return subgroup != order_.subgroupOf(invocationAt(visit.batch, cell.lane)) ? 2 : 1;
    };
    const AccessMark last =
        std::exchange(ShadowPage::use(visit.page->latest[kind])[cell.index], visit.mark + cell.lane);
    const AccessMark earlier = markIn(visit.page->earlier[kind], cell.index);
    const int toLast = distance(last);
    const int toEarlier = distance(earlier);
    const AccessMark kept = toEarlier > toLast ? earlier : toLast != 0 ? last : 0;
    if (kept != earlier)
        ShadowPage::use(visit.page->earlier[kind])[cell.index] = kept;
}

void RaceFinder::report(const Visit& visit, const Cell& cell, AccessMark rival) {
    const AccessEvent& event = visit.ledger.log[rival];
    const uint32_t lane = rival % maxLanes;
    const Fault fault{Finding::Kind::Race,
                      group_.placeAt(originOfOp(program_, visit.op), invocationAt(visit.batch, cell.lane)),
                      FaultPlace{&program_, originOfOp(program_, *event.op), event.stepOf(lane),
                                 event.roster.distances ? event.roster[lane]
                                                        : group_.identity(invocationAt(event.batch, lane))}};
    group_.report(fault, [&] { return describe(visit, cell, rival, fault); });
}

std::string RaceFinder::describe(const Visit& visit, const Cell& cell, AccessMark rival,
                                 const Fault& fault) const {
    const AccessEvent& event = visit.ledger.log[rival];
    const ShaderInterface& shader = program_.interface;
    const bool isCompute = shader.stage == spv::ExecutionModelGLCompute;
    const bool isNear =
        &visit.ledger == &shared_ ||
        (isCompute && inOneWorkgroup(shader, fault.place.invocation, fault.other->invocation));
    const char* who = isCompute && !isNear                          ? "another workgroup"
                      : isCompute                                   ? "another thread of its workgroup"
                      : shader.stage == spv::ExecutionModelFragment ? "another fragment"
                      : shader.stage == spv::ExecutionModelVertex   ? "another vertex"
                                                                    : "another invocation";
    const char* why = isNear ? "with no barrier between them" : "and nothing orders the two";
    if (order_.isBeforeBarrier(event))
        why = "and the barrier between them does not order this memory without a memory barrier before it";
    else if (order_.wasHandedOver(event, rival % maxLanes, invocationAt(visit.batch, cell.lane)))
        why = "and the hand-off between them needs the memory to be `coherent`";
    const SourceLine here = program_.origins.all[fault.place.origin].place;
    const SourceLine there = program_.origins.all[fault.other->origin].place;
    const std::string where = there.file == here.file
                                  ? fmt::format("on line {}", there.line)
                                  : fmt::format("at {}:{}", program_.symbols.files[there.file], there.line);
    return fmt::format("this {} {}, which {} {} {}, {}", verbFor(visit.kind),
                       nameOfAccessed(visit.op, visit.lanes, cell.lane), who, verbFor(event.kind), where,
                       why);
}

} // namespace reticle
