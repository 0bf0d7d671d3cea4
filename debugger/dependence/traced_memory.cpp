// How values pass through shared memory, buffers and images.
#include "debugger/dependence/value_tracer.h"
#include "debugger/writers/element.h"

#include <cstring>

namespace reticle {
namespace {

uint32_t wordIn(std::span<const std::byte> bytes) {
    uint32_t word = 0;
    if (!bytes.empty())
        std::memcpy(&word, bytes.data(), std::min(bytes.size(), sizeof word));
    return word;
}

// A 64-bit atomic operation has two.
std::span<const std::byte> wordOfAccess(std::span<const std::byte> bytes, size_t word) {
    return bytes.empty() ? bytes : bytes.subspan(4 * word, std::min<size_t>(bytes.size(), 4));
}

bool onlyLoads(const Operation& operation) {
    return operation.opcode == Opcode::Atomic &&
           std::bit_cast<AtomicAction>(operation.immediate).kind == AtomicAction::Kind::Load;
}

} // namespace

const Provenance* ValueTracer::stored(const std::byte* bytes, uint32_t channel) const {
    const auto found = memory_.find(keyOf(bytes, channel));
    return found == memory_.end() || !found->second ? nullptr : &*found->second;
}

Provenance ValueTracer::load(const TracedStep& step, std::span<const std::byte> bytes, uint32_t channel,
                             NodeId address, uint32_t bits) {
    if (bytes.empty())
        return {address};
    if (const auto found = memory_.find(keyOf(bytes.data(), channel)); found != memory_.end()) {
        needsNeighbours_ |= !found->second;
        const Provenance written = found->second.value_or(Provenance{});
        return {graph_.join(written.node, address), written.birth};
    }
    if (step.op.operation.space == Space::Shared)
        return {address};
    const uint32_t event = addEvent(TracedEvent::Kind::Memory, step);
    const uint64_t place = reinterpret_cast<uintptr_t>(bytes.data());
    for (const uint64_t word : {place, place >> 32, uint64_t{bytes.size()}})
        graph_.addWord(event, {static_cast<uint32_t>(word)});
    const NodeId node =
        graph_.add({.first = address, .event = event, .channel = static_cast<uint16_t>(channel)});
    return {node, mayHoldNonFinite(bits) ? node : noNode};
}

void ValueTracer::accessMemory(const TracedStep& step) {
    const std::span<const std::byte> bytes = bytesReachedBy(step.op, step.lanes, step.lane);
    if (step.op.operation.opcode == Opcode::LoadMemory)
        step.result() = load(step, bytes, 0, joinOperands(step, 0, 2), wordIn(bytes));
    else if (!bytes.empty() && (step.lanes.writers() & laneBit(step.lane)) != 0)
        memory_[keyOf(bytes.data(), 0)] = storedValue(step, 2);
}

// Each lane's write must be there before the next lane reads, so its event cannot wait for its Produce.
void ValueTracer::updateAtomically(const TracedStep& step) {
    const std::span<const std::byte> bytes = bytesReachedBy(step.op, step.lanes, step.lane);
    const size_t words = step.results.size();
    const size_t valueAt = step.operands.size() - 2 * words;
    const NodeId address = joinOperands(step, 0, valueAt);
    const NodeId given = joinOperands(step, valueAt, step.operands.size());
    const NodeId givenBirth = step.operand(valueAt + words - 1).birth;
    std::array<Provenance, 2> old{};
    for (size_t word = 0; word < words; ++word)
        old[word] = load(step, wordOfAccess(bytes, word), 0, address, wordIn(wordOfAccess(bytes, word)));
    for (size_t word = 0; word < words; ++word)
        step.result(word) = old[word];
    // A lane before this one may be about to write there.
    needsNeighbours_ |= !followsAll_ && (step.lanes.writers() & firstLanes(step.lane)) != 0;
    if (bytes.empty() || onlyLoads(step.op.operation) || (step.lanes.writers() & laneBit(step.lane)) == 0)
        return;

    const bool replaces =
        std::bit_cast<AtomicAction>(step.op.operation.immediate).kind == AtomicAction::Kind::Exchange;
    const uint32_t event = addEvent(TracedEvent::Kind::Atomic, step);
    unfinished_.push_back(event);
    for (size_t word = 0; word < words; ++word) {
        const NodeId operands = graph_.join(replaces ? address : old[word].node, given);
        memory_[keyOf(wordOfAccess(bytes, word).data(), 0)] =
            Provenance{graph_.add({operands, decidingBranch(step.batch, step.lane), event}),
                       replaces || old[word].birth == noNode ? givenBirth : old[word].birth};
    }
}

void ValueTracer::readTexture(const TracedStep& step) {
    const bool isFiltered = step.op.operation.opcode != Opcode::ReadTexel;
    const NodeId place = joinOperands(step, 0, step.operands.size());
    const auto bitsOf = [&](uint32_t channel) { return step.lanes.row(step.results[channel])[step.lane]; };
    std::array<Provenance, 4> sources{};
    for (uint32_t channel = 0; channel < 4; ++channel)
        sources[channel] = isFiltered ? Provenance{place}
                                      : load(step, bytesReachedBy(step.op, step.lanes, step.lane), channel,
                                             place, bitsOf(channel));
    const uint32_t event = addEvent(TracedEvent::Kind::Texture, step);
    addOperands(event, step);
    for (uint16_t channel = 0; channel < 4; ++channel) {
        graph_.addWord(event, {bitsOf(channel)});
        const bool isNonFinite = nonFiniteIn(bitsOf(channel), 32) != FloatClass::Finite;
        const NodeId node = graph_.add({sources[channel].node, noNode, event, channel, isNonFinite});
        const bool isFromOutside =
            isFiltered || graph_.eventOf(sources[channel].node).kind == TracedEvent::Kind::Memory;
        const NodeId birth =
            isFromOutside || sources[channel].birth == noNode ? node : sources[channel].birth;
        step.result(channel) = {node, isNonFinite ? birth : noNode};
    }
}

void ValueTracer::writeTexel(const TracedStep& step) {
    const std::span<const std::byte> bytes = bytesReachedBy(step.op, step.lanes, step.lane);
    if (bytes.empty() || (step.lanes.writers() & laneBit(step.lane)) == 0)
        return;
    const NodeId context =
        graph_.join(decidingBranch(step.batch, step.lane), joinOperands(step, 0, texelOperands));
    const uint32_t event = addEvent(TracedEvent::Kind::Texture, step);
    addOperands(event, step);
    for (uint16_t channel = 0; channel < 4; ++channel) {
        const Provenance value = step.operand(texelOperands + channel);
        const FloatClass kind = nonFiniteIn(step.bits(texelOperands + channel), 32);
        const NodeId node = graph_.add({value.node, context, event, channel, kind != FloatClass::Finite});
        const NodeId birth = kind == FloatClass::Finite ? noNode
                             : value.birth != noNode    ? value.birth
                                                        : constantBirth(step, kind);
        memory_[keyOf(bytes.data(), channel)] = Provenance{node, birth};
    }
}

void ValueTracer::noteForeignStores(const Op& op, const Lanes& lanes, LaneMask foreign) {
    const bool isTexel = op.operation.opcode == Opcode::WriteTexel;
    forEachLane(onlyLoads(op.operation) ? 0 : foreign, [&](uint32_t lane) {
        const std::span<const std::byte> bytes = bytesReachedBy(op, lanes, lane);
        const size_t parts = isTexel && !bytes.empty() ? 4 : (bytes.size() + 3) / 4;
        for (uint32_t part = 0; part < parts; ++part)
            memory_[isTexel ? keyOf(bytes.data(), part) : keyOf(wordOfAccess(bytes, part).data(), 0)].reset();
    });
}

} // namespace reticle
