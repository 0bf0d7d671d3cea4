#include "debugger/dependence/value_tracer.h"

#include "debugger/dependence/branch_ends.h"

namespace reticle {
namespace {

// The lanes whose operand goes into one lane's result.
LaneMask sourceLanes(const Op& op, const Lanes& lanes, uint32_t lane) {
    const Operation& operation = op.operation;
    const uint32_t subgroup = lanes.program->interface.subgroupSize;
    const auto cluster = [&](uint32_t size) { return firstLanes(size) << (lane - lane % size); };
    switch (operation.opcode) {
    case Opcode::Derivative: {
        const auto kind = static_cast<DerivativeKind>(operation.immediate);
        const uint32_t along = kind == DerivativeKind::FineX || kind == DerivativeKind::CoarseX ? 1 : 2;
        const uint32_t from = kind >= DerivativeKind::CoarseX ? lane & ~3U : lane & ~along;
        return laneBit(from) | laneBit(from + along);
    }
    case Opcode::Shuffle: {
        const uint32_t from = lanes.operand(op, 1)[lane];
        return from < subgroup ? laneBit(lane - lane % subgroup + from) : 0;
    }
    case Opcode::Scan: {
        const auto action = std::bit_cast<ScanAction>(operation.immediate);
        const uint32_t end = action.kind == ScanAction::Kind::Reduce      ? maxLanes
                             : action.kind == ScanAction::Kind::Inclusive ? lane + 1
                                                                          : lane;
        return cluster(action.cluster) & firstLanes(end);
    }
    default: return cluster(subgroup);
    }
}

} // namespace

ValueTracer::ValueTracer(const Program& program, std::span<const Batch> batches, std::optional<uint32_t> only)
    : program_(program), branchEnds_(branchEndsOf(program)),
      floatBitsOfProduct_(program.symbols.products.size()), sharedState_(initialSharedState(program)),
      followsAll_(!only) {
    for (uint32_t index = 0; index < batches.size(); ++index) {
        TracedBatch& added = batches_.emplace_back(program, batches[index].width());
        added.firstInvocation = index * maxLanes;
        if (only && *only / maxLanes != index)
            continue;
        added.followed = only ? laneBit(*only % maxLanes) : ~LaneMask{0};
        added.slots.resize(size_t{program.slotCount} * added.width);
        added.clock.emplace(program.symbols);
    }
}

TracedBatch& ValueTracer::addExpression(const Program& program, uint32_t invocation) {
    TracedBatch& host = batches_[invocation / maxLanes];
    TracedBatch& added = batches_.emplace_back(program, host.width);
    added.firstInvocation = host.firstInvocation;
    added.followed = host.followed;
    added.slots.resize(size_t{program.slotCount} * added.width);
    added.host = &host;
    return added;
}

uint32_t ValueTracer::originOf(const TracedBatch& batch, const Op& op) {
    return batch.host != nullptr ? 0 : batch.program.origins.ofOp[&op - batch.program.ops.data()].origin;
}

NodeId ValueTracer::decidingBranch(const TracedBatch& batch, uint32_t lane) {
    return batch.branches[lane].empty() ? noNode : batch.branches[lane].back().node;
}

uint32_t ValueTracer::addEvent(TracedEvent::Kind kind, const TracedStep& step) {
    const TracedBatch& batch = step.batch;
    const uint32_t origin = originOf(batch, step.op);
    const StatementClock& clock = *(batch.host != nullptr ? *batch.host : batch).clock;
    return graph_.add(
        TracedEvent{.kind = kind,
                    .isInExpression = batch.host != nullptr,
                    .invocation = batch.firstInvocation + step.lane,
                    .op = &step.op,
                    .origin = origin,
                    .statement = clock.statementOf(program_.origins.all[origin].call, step.lane)});
}

void ValueTracer::addOperands(uint32_t event, const TracedStep& step) {
    for (size_t index = 0; index < step.operands.size() && step.operands[index] != activeSlot; ++index) {
        const bool isUndefined =
            (step.batch.definedness[step.operands[index]].undefined >> step.lane & 1) != 0;
        graph_.addWord(event, {step.bits(index),
                               isUndefined ? ConstantSlot::State::Undefined : ConstantSlot::State::Known});
    }
}

NodeId ValueTracer::joinOperands(const TracedStep& step, size_t first, size_t end) {
    NodeId joined = noNode;
    for (size_t index = first; index < end; ++index)
        joined = graph_.join(joined, step.operand(index).node);
    return joined;
}

// A store with no mark is the compiler's own, as for `a ? b : c`. It too depends on what decided to run it.
Provenance ValueTracer::storedValue(const TracedStep& step, size_t value) {
    Provenance stored = step.operand(value);
    if (const Op* const mark = step.batch.lastMark;
        mark != nullptr && originOf(step.batch, *mark) == originOf(step.batch, step.op))
        return stored;
    if (stored.node == noNode &&
        (step.batch.definedness[step.operands[value]].undefined >> step.lane & 1) != 0)
        return {};
    stored.node = graph_.join(stored.node, decidingBranch(step.batch, step.lane));
    stored.node = graph_.join(stored.node, joinOperands(step, 0, value));
    return stored;
}

void ValueTracer::completeEvents(const TracedStep& step) {
    for (const uint32_t index : unfinished_) {
        TracedEvent& event = graph_.event(index);
        if (event.invocation != step.batch.firstInvocation + step.lane ||
            event.origin != originOf(step.batch, step.op) ||
            (event.kind == TracedEvent::Kind::Atomic) != (roleOf(step.op) == ProductRole::Atomic))
            continue;
        event.kind = event.kind == TracedEvent::Kind::Atomic ? TracedEvent::Kind::Mark : event.kind;
        event.op = &step.op;
        event.wordCount = 0;
        addOperands(index, step);
    }
}

void ValueTracer::mark(const TracedStep& step) {
    const ProductRole role = roleOf(step.op);
    if (role == ProductRole::Atomic || role == ProductRole::Operands) {
        completeEvents(step);
        return;
    }
    const Product& product = program_.symbols.products[step.op.operation.immediate];
    std::vector<uint8_t>& floatBits = floatBitsOfProduct_[step.op.operation.immediate];
    if (floatBits.empty())
        appendFloatBits(*product.type, floatBits);
    const uint32_t event = addEvent(TracedEvent::Kind::Mark, step);
    addOperands(event, step);
    const bool isInput = role == ProductRole::Input || !graph_.event(event).statement.site;
    const NodeId context =
        role == ProductRole::Assignment
            ? graph_.join(decidingBranch(step.batch, step.lane), joinOperands(step, 0, product.indexes))
            : noNode;
    for (size_t index = product.indexes; index < step.operands.size(); ++index) {
        Provenance& word = step.operand(index);
        // In an optimized module, several components may be one word.
        if (graph_[word.node].event == event)
            continue;
        const FloatClass kind = nonFiniteIn(step.bits(index), floatBits[index - product.indexes]);
        const bool beginsHere = word.birth == noNode
                                    ? isInput && kind != FloatClass::Finite
                                    : word.birth == word.node && role == ProductRole::Read &&
                                          graph_.eventOf(word.birth).kind == TracedEvent::Kind::Memory;
        word.node = graph_.add({word.node, context, event, 0, kind != FloatClass::Finite});
        if (kind == FloatClass::Finite && floatBits[index - product.indexes] != 0)
            word.birth = noNode;
        else if (beginsHere)
            word.birth = word.node;
        else if (word.birth == noNode && kind != FloatClass::Finite)
            word.birth = constantBirth(step, kind);
    }
}

void ValueTracer::acrossLanes(TracedBatch& batch, const Op& op, const Lanes& lanes) {
    const Opcode opcode = op.operation.opcode;
    const spv::Op instruction = program_.origins.all[originOf(batch, op)].opcode;
    // A sample's derivatives only choose its level, which its texels show.
    const bool isImplicit = opcode == Opcode::Derivative && batch.host == nullptr &&
                            (instruction < spv::OpDPdx || instruction > spv::OpFwidthCoarse);
    needsNeighbours_ |= !isImplicit && !followsAll_;
    const std::span<const Slot> operands = batch.program.operands(op);
    const uint32_t words = opcode == Opcode::Scan ? wordsIn(op.operation.domain) : 1;
    std::array<Provenance, maxLanes> results{};
    LaneMask joined = 0;
    Provenance all;
    forEachLane(isImplicit ? 0 : lanes.active & batch.followed, [&](uint32_t lane) {
        const LaneMask sources = sourceLanes(op, lanes, lane) & lanes.active;
        if ((joined & ~sources) != 0) {
            joined = 0;
            all = {};
        }
        forEachLane(sources & ~std::exchange(joined, sources), [&](uint32_t source) {
            for (uint32_t word = 0; word < words; ++word) {
                const Provenance& given = batch.at(operands[word], source);
                all = {graph_.join(all.node, given.node), all.birth != noNode ? all.birth : given.birth};
            }
        });
        results[lane] = all;
        if (opcode == Opcode::Shuffle)
            results[lane].node = graph_.join(all.node, batch.at(operands[1], lane).node);
    });
    for (const Slot slot : batch.program.results(op))
        forEachLane(lanes.active & batch.followed,
                    [&](uint32_t lane) { batch.at(slot, lane) = results[lane]; });
}

void ValueTracer::follow(const TracedStep& step) {
    const Operation& operation = step.op.operation;
    switch (operation.opcode) {
    case Opcode::Produce: mark(step); break;
    case Opcode::LoadCell: step.result() = step.operand(0); break;
    case Opcode::StoreCell: step.result() = storedValue(step, 1); break;
    case Opcode::StoreIndexed:
        if (step.bits(0) != outOfBounds)
            step.batch.at(operation.immediate + step.bits(0) / 4, step.lane) = storedValue(step, 1);
        break;
    case Opcode::LoadIndexed:
    case Opcode::LoadHost: {
        TracedBatch& holder = operation.opcode == Opcode::LoadHost ? *step.batch.host : step.batch;
        const Provenance element = step.bits(0) == outOfBounds
                                       ? Provenance{}
                                       : holder.at(operation.immediate + step.bits(0) / 4, step.lane);
        step.result() = {graph_.join(element.node, step.operand(0).node), element.birth};
        break;
    }
    case Opcode::LoadMemory:
    case Opcode::StoreMemory: accessMemory(step); break;
    case Opcode::Atomic: updateAtomically(step); break;
    case Opcode::Sample:
    case Opcode::Gather:
    case Opcode::ReadTexel: readTexture(step); break;
    case Opcode::WriteTexel: writeTexel(step); break;
    default:
        if (!step.results.empty())
            compute(step);
    }
}

void ValueTracer::followLanes(TracedBatch& batch, const Op& op, const Lanes& lanes, LaneMask followed) {
    const Opcode opcode = op.operation.opcode;
    if (opcode == Opcode::Stop) {
        batch.clock->arrive(op.operation.immediate, followed);
        return;
    }
    if (opcode == Opcode::Derivative || (opcode >= Opcode::Ballot && opcode <= Opcode::Scan)) {
        acrossLanes(batch, op, lanes);
        return;
    }
    // These read nothing that they write, so running them ahead of time shows their results.
    if (opcode == Opcode::Sample || opcode == Opcode::Gather || opcode == Opcode::ReadTexel) {
        Lanes ahead = lanes;
        op.kernel(op, ahead);
    }
    TracedStep step{batch, op, lanes, 0, batch.program.operands(op), batch.program.results(op)};
    forEachLane(followed, [&](uint32_t lane) {
        step.lane = lane;
        follow(step);
    });
    if (opcode == Opcode::Produce && roleOf(op) <= ProductRole::Parameter)
        batch.lastMark = &op;
}

void ValueTracer::observe(TracedBatch& batch, const Op& op, const Lanes& lanes) {
    const Opcode opcode = op.operation.opcode;
    const LaneMask followed = lanes.active & batch.followed;
    if (followed != 0)
        followLanes(batch, op, lanes, followed);
    if (opcode == Opcode::StoreMemory || opcode == Opcode::Atomic || opcode == Opcode::WriteTexel)
        noteForeignStores(op, lanes, lanes.writers() & ~followed);
    if (opcode < Opcode::Discard)
        batch.definedness.observe(op, lanes, sharedState_,
                                  batch.host != nullptr ? &batch.host->definedness : nullptr);
}

// A branch decides what runs until its ways meet (Xin and Zhang, "Efficient Online Detection of Dynamic
// Control Dependence").
void ValueTracer::leave(TracedBatch& batch, uint32_t block, const Lanes& lanes) {
    const Block& left = program_.blocks[block];
    forEachLane(left.exit == Exit::End ? 0 : lanes.active & batch.followed, [&](uint32_t lane) {
        std::vector<TracedBatch::OpenBranch>& open = batch.branches[lane];
        uint32_t next = left.target;
        if (left.exit == Exit::Branch) {
            const uint32_t condition = lanes.row(left.condition)[lane];
            const uint32_t origin = program_.origins.ofExit[block];
            const uint32_t event = graph_.add(
                TracedEvent{.kind = TracedEvent::Kind::Branch,
                            .invocation = batch.firstInvocation + lane,
                            .origin = origin,
                            .statement = batch.clock->statementOf(program_.origins.all[origin].call, lane)});
            graph_.addWord(event, {condition});
            const NodeId node =
                graph_.add({batch.at(left.condition, lane).node, decidingBranch(batch, lane), event});
            if (!open.empty() && open.back().end == branchEnds_[block])
                open.pop_back();
            open.push_back({branchEnds_[block], node});
            next = condition != 0 ? left.target : left.otherwise;
        }
        while (!open.empty() && open.back().end == next)
            open.pop_back();
    });
    unfinished_.clear();
    batch.lastMark = nullptr;
    if (graph_.isFull())
        prune();
}

void ValueTracer::prune() {
    graph_.prune([this](const std::function<void(NodeId&)>& visit) {
        const auto visitBoth = [&](Provenance& word) {
            if (word.node != noNode)
                visit(word.node);
            if (word.birth != noNode)
                visit(word.birth);
        };
        for (TracedBatch& batch : batches_) {
            for (Provenance& word : batch.slots)
                visitBoth(word);
            for (std::vector<TracedBatch::OpenBranch>& open : batch.branches)
                for (TracedBatch::OpenBranch& branch : open)
                    visit(branch.node);
        }
        for (auto& [key, word] : memory_)
            if (word)
                visitBoth(*word);
    });
}

} // namespace reticle
