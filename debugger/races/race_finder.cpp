#include "debugger/races/race_finder.h"

#include <algorithm>

namespace reticle {
namespace {

bool isInterlocked(const ShaderInterface& shader) {
    const auto mode = shader.modes.lower_bound(spv::ExecutionModePixelInterlockOrderedEXT);
    return mode != shader.modes.end() && mode->first <= spv::ExecutionModeShadingRateInterlockUnorderedEXT;
}

// Most accesses are to a known descriptor, and many of those to one that nothing writes.
bool mayBeWritten(const Program& program, const Op& op, const ResourceShadow& shadow) {
    if (op.operation.space == Space::Shared)
        return true;
    if (shadow.empty() || isInterlocked(program.interface))
        return false;
    const auto known = std::ranges::find(program.constants, program.operands(op)[0], &ConstantSlot::slot);
    return op.operation.space == Space::Address || known == program.constants.end() ||
           shadow.covers(known->bits);
}

const AccessMark* marksIn(const ShadowPage::Plane& plane) {
    static const ShadowPage::Plane::element_type none{};
    return plane ? plane->data() : none.data();
}

} // namespace

RaceFinder::RaceFinder(const Program& program, StageAccesses& stage, CheckedGroup& group,
                       const BarrierRoll& roll, const RaceOptions& options)
    : program_(program), stage_(stage), group_(group), roll_(roll), options_(options),
      siteOfOp_(program.ops.size(), noSite),
      order_(program, options.isOnOneThread ? stage.handOffs : ownHandOffs_, options.strict) {
    bool hasFences = false;
    for (size_t index = 0; index < program.ops.size(); ++index) {
        const Op& op = program.ops[index];
        hasFences |= op.operation.opcode == Opcode::Fence;
        const std::optional<AccessKind> kind = accessKindOf(op.operation);
        // Before a tessellation control shader begins, each invocation clears all the patch's outputs.
        if (!kind || originOfOp(program, op) == 0 || !mayBeWritten(program, op, stage.shadow))
            continue;
        siteOfOp_[index] = sites_.size();
        sites_.push_back({*kind, op.operation.opcode == Opcode::Atomic && hasUsedResult(program, op)});
        seesOrderOfAtomics_ |= sites_.back().acquires && op.operation.space != Space::Shared;
    }
    if (!options.followsShared && !options.strict && SharedScreen::suits(program))
        screen_.emplace(program);
    hasHandOffs_ = hasFences && std::ranges::any_of(sites_, &Site::acquires);
}

bool RaceFinder::wants(const Op& op) const {
    // The screen counts every barrier as one for shared memory.
    if (screen_ && op.operation.opcode == Opcode::Fence &&
        !std::bit_cast<FenceAction>(op.operation.immediate).ordersResources)
        return false;
    return op.operation.opcode == Opcode::Fence ? !sites_.empty()
                                                : siteOfOp_[&op - program_.ops.data()] != noSite;
}

void RaceFinder::restart(size_t batches) {
    order_.restart(++stage_.runs, batches);
    if (ownHandOffs_.lastStamp != 0)
        ownHandOffs_ = {};
    recent_.resize(batches * sites_.size());
    rosters_.resize(batches);
    rosterRuns_.resize(batches);
    resources_.turnStart = resources_.cursor.next;
    forgetShared();
}

void RaceFinder::forgetShared() {
    if (screen_)
        screen_->passBarrier(rosters_.size());
    if (!sharedLog_.forgetAll(shared_.cursor) && sharedShadow_)
        sharedShadow_->erase();
    shared_.turnStart = shared_.cursor.next;
}

void RaceFinder::passBarrier() {
    if (order_.passBarrier())
        forgetShared();
}

RaceFinder::Recent& RaceFinder::recentOf(const Op& op, size_t batch) {
    return recent_[batch * sites_.size() + siteOfOp_[&op - program_.ops.data()]];
}

AccessMark RaceFinder::markFor(const Op& op, size_t batch, const Lanes& lanes, Ledger& ledger) {
    if (std::exchange(ledger.turnBatch, batch) != batch)
        ledger.turnStart = ledger.cursor.next;
    Recent& recent = recentOf(op, batch);
    // A loop that spins on an atomic and a memory barrier must not fill the log.
    const uint32_t since = op.operation.opcode == Opcode::Atomic ? order_.lastBarrier() : order_.now();
    const bool isCurrent = recent.run == order_.run() && recent.time >= since;
    if (isCurrent && (lanes.active & ~recent.lanes) == 0)
        return recent.mark;

    AccessEvent event{.op = &op,
                      .run = order_.run(),
                      .time = order_.timeOfEvent(),
                      .batch = static_cast<uint16_t>(batch),
                      .kind = sites_[siteOfOp_[&op - program_.ops.data()]].kind};
    std::array<uint32_t, maxLanes> steps{};
    group_.stepsAt(originOfOp(program_, op), batch, steps);
    event.step = steps[std::countr_zero(lanes.active)];
    uint32_t differences = 0;
    forEachLane(lanes.active, [&](uint32_t lane) { differences |= steps[lane] ^ event.step; });
    if (differences != 0)
        event.steps = std::make_unique<std::array<uint32_t, maxLanes>>(steps);
    if (&ledger == &resources_) {
        if (std::exchange(rosterRuns_[batch], order_.run()) != order_.run())
            rosters_[batch].fill(program_.interface, group_, batch, roll_.started(batch));
        event.roster = rosters_[batch];
        event.isCoherent = isCoherentAccess(op, lanes);
    }
    const bool startsChunk = ledger.cursor.next == ledger.cursor.end;
    recent.mark = ledger.log.add(ledger.cursor, std::move(event));
    recent.run = order_.run();
    recent.time = order_.now();
    recent.lanes = lanes.active;
    if (startsChunk)
        ledger.turnStart = recent.mark;
    return recent.mark;
}

void RaceFinder::observe(const Op& op, size_t batch, const Lanes& lanes) {
    if (op.operation.opcode == Opcode::Fence) {
        const uint32_t index = &op - program_.ops.data();
        const Block& block = *std::ranges::upper_bound(program_.blocks, index, {}, &Block::endOp);
        const bool isLast = std::none_of(&op + 1, program_.ops.data() + block.endOp, [](const Op& later) {
            return touchesCommonMemory(later.operation);
        });
        order_.fence(std::bit_cast<FenceAction>(op.operation.immediate), batch, lanes.active,
                     block.exit == Exit::Barrier && isLast);
        return;
    }
    if (screen_ && op.operation.space == Space::Shared) {
        screen_->observe(op, batch, lanes);
        return;
    }
    findAddresses(op, lanes, now_);
    if (now_.lanes == 0)
        return;
    const Site& site = sites_[siteOfOp_[&op - program_.ops.data()]];
    const bool isShared = op.operation.space == Space::Shared;
    Ledger& ledger = isShared ? shared_ : resources_;
    Visit visit{op, lanes, ledger, batch, site.kind, markFor(op, batch, lanes, ledger)};
    if (isShared) {
        const auto start = reinterpret_cast<uintptr_t>(lanes.shared.data());
        if (!sharedShadow_ || sharedShadow_->start() != start)
            sharedShadow_.emplace(start, start + lanes.shared.size(),
                                  narrowestAccess(program_, {Space::Shared}));
        visit.region = &*sharedShadow_;
    }
    visitCells(visit, site);
    if (site.kind == AccessKind::Write) {
        auto& stored = recentOf(op, batch).stored;
        if (!stored)
            stored = std::make_unique<std::array<uintptr_t, maxLanes>>();
        *stored = now_.addresses;
    }
}

// The usual case, in a tight loop: only this invocation has been at the cell. It stops at a lane that needs
// more, and gives those that are left.
template <AccessKind kind>
LaneMask RaceFinder::touchUncontested(const Visit& visit, LaneMask lanes, uintptr_t pageStart) {
    ShadowPage& page = *visit.page;
    constexpr auto reads = static_cast<size_t>(AccessKind::Read);
    constexpr auto writes = static_cast<size_t>(AccessKind::Write);
    AccessMark* const own = ShadowPage::use(page.latest[static_cast<size_t>(kind)]);
    const AccessMark* const opposite = marksIn(page.latest[kind == AccessKind::Read ? writes : reads]);
    const AccessMark* const earlierReads = marksIn(page.earlier[reads]);
    const AccessMark* const earlierWrites = marksIn(page.earlier[writes]);
    const AccessMark* const atomicReads = marksIn(page.latest[static_cast<size_t>(AccessKind::AtomicRead)]);
    const AccessMark* const atomicWrites = marksIn(page.latest[static_cast<size_t>(AccessKind::AtomicWrite)]);
    const AccessMark floor = visit.ledger.log.floor();
    const AccessMark turnStart = visit.ledger.turnStart;
    const uint32_t turnLength = visit.ledger.cursor.next - turnStart;
    const uint32_t shift = visit.region->cellShift();
    const uintptr_t end = std::min<uintptr_t>(visit.region->end() - pageStart, ShadowPage::cells << shift);
    const AccessMark mark = visit.mark;
    for (; lanes != 0; lanes &= lanes - 1) {
        const uint32_t lane = std::countr_zero(lanes);
        const uintptr_t offset = now_.addresses[lane] - pageStart;
        const uintptr_t cell = offset >> shift;
        if (offset >= end || (offset + now_.sizes[lane] - 1) >> shift != cell)
            break;
        const auto isOthers = [&](AccessMark seen) {
            return (seen >= floor) & ((seen - turnStart >= turnLength) | (seen % maxLanes != lane));
        };
        AccessMark rare = std::max(earlierWrites[cell], atomicWrites[cell]);
        if constexpr (kind == AccessKind::Write)
            rare = std::max({rare, earlierReads[cell], atomicReads[cell]});
        if ((rare >= floor) | isOthers(opposite[cell]))
            break;
        if (isOthers(own[cell])) {
            // Two readers in one batch stand for any number of them, unless a subgroup's barrier parts them.
            const bool isNeighbours = own[cell] - turnStart < turnLength;
            if (kind == AccessKind::Write || !isNeighbours || earlierReads[cell] < floor ||
                program_.interface.usesSubgroups || !isOthers(earlierReads[cell]) ||
                visit.ledger.log[earlierReads[cell]].time < order_.lastBarrier())
                break;
        }
        own[cell] = mark + lane;
    }
    return lanes;
}

void RaceFinder::visitCells(Visit& visit, const Site& site) {
    const bool isShared = &visit.ledger == &shared_;
    const bool isAtomic = visit.op.operation.opcode == Opcode::Atomic;
    std::unique_lock<std::mutex> lock;
    // Gives where the page starts.
    const auto turnTo = [&](uintptr_t address) {
        ShadowRegion& region = *visit.region;
        const size_t index = ((address - region.start()) >> region.cellShift()) / ShadowPage::cells;
        if (ShadowPage* const page = &region.page(index); std::exchange(visit.page, page) != page) {
            lock = {};
            if (!isShared && !options_.isOnOneThread)
                lock = std::unique_lock(page->mutex);
        }
        return region.start() + (index * ShadowPage::cells << region.cellShift());
    };
    for (LaneMask rest = now_.lanes; rest != 0;) {
        const uint32_t lane = std::countr_zero(rest);
        const uintptr_t address = now_.addresses[lane];
        if (visit.region == nullptr || address < visit.region->start() || address >= visit.region->end())
            visit.region = stage_.shadow.regionAt(address);
        if (visit.region != nullptr && !isAtomic) {
            const uintptr_t pageStart = turnTo(address);
            const LaneMask left = site.kind == AccessKind::Read
                                      ? touchUncontested<AccessKind::Read>(visit, rest, pageStart)
                                      : touchUncontested<AccessKind::Write>(visit, rest, pageStart);
            if (std::exchange(rest, left) != left)
                continue;
        }
        rest &= rest - 1;
        if (visit.region == nullptr)
            continue;
        const uint32_t invocation = invocationAt(visit.batch, lane);
        if (hasHandOffs_ && site.acquires)
            order_.acquire(invocation, address);
        const uint32_t shift = visit.region->cellShift();
        const uintptr_t end = std::min(address + now_.sizes[lane], visit.region->end());
        for (uintptr_t at = address; at < end; at += uintptr_t{1} << shift)
            touch(visit, {static_cast<uint32_t>((at - turnTo(at)) >> shift), lane, at});
        if (hasHandOffs_ && site.kind == AccessKind::AtomicWrite)
            order_.release(invocation, address);
    }
}

} // namespace reticle
