#include "debugger/races/memory_operation.h"

#include "debugger/resources/written_layouts.h"
#include "interpreter/ops/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

uint32_t displacementOf(const Operation& operation) {
    return operation.opcode == Opcode::Atomic ? 0 : operation.immediate;
}

// An address, or an offset within a buffer or within shared memory.
uint64_t offsetIn(const Op& op, const Lanes& lanes, uint32_t lane) {
    const uint64_t second = lanes.operand(op, 1)[lane];
    return displacementOf(op.operation) +
           (op.operation.space == Space::Address ? second << 32 | lanes.operand(op, 0)[lane] : second);
}

const DescriptorUse* descriptorUseIn(const Op& op, const Lanes& lanes, uint32_t lane) {
    if (op.operation.space == Space::Address || op.operation.space == Space::Shared)
        return nullptr;
    for (const DescriptorUse& use : lanes.program->interface.descriptors)
        if (lanes.operand(op, 0)[lane] - use.first < use.count)
            return &use;
    return nullptr;
}

std::string nameOfTexel(const Op& op, const Lanes& lanes, uint32_t lane, const DescriptorUse& use) {
    const ImageTraits& image = use.type->image;
    const auto at = [&](size_t operand) { return lanes.operand(op, operand)[lane]; };
    std::string place = std::to_string(at(1));
    for (uint32_t axis = 1; axis < (image.dim == spv::DimCube ? 2 : image.coordinates()); ++axis)
        place += fmt::format(",{}", at(1 + axis));
    if (image.arrayed || image.dim == spv::DimCube)
        place += fmt::format(" in layer {}", at(4));
    return fmt::format("texel {} of {}", place, use.name.empty() ? "an image" : use.name);
}

// Several variables lie over one another where blocks alias. The first is as good as any.
std::optional<std::string> nameInSymbols(const Symbols& symbols, Space space, uint32_t descriptor,
                                         uint64_t offset) {
    for (const Handle<Symbol> global : symbols.globals) {
        const Symbol& symbol = symbols[global];
        if (symbol.location.space != space || symbol.location.descriptor != descriptor)
            continue;
        if (const std::optional<std::string> path = pathWithin(symbol.location, UINT32_MAX, offset))
            return symbol.name + *path;
    }
    return std::nullopt;
}

} // namespace

std::optional<AccessKind> accessKindOf(const Operation& operation) {
    if (!touchesCommonMemory(operation))
        return std::nullopt;
    switch (operation.opcode) {
    case Opcode::StoreMemory:
    case Opcode::WriteTexel: return AccessKind::Write;
    case Opcode::Atomic:
        return std::bit_cast<AtomicAction>(operation.immediate).kind == AtomicAction::Kind::Load
                   ? AccessKind::AtomicRead
                   : AccessKind::AtomicWrite;
    default: return AccessKind::Read;
    }
}

void findAddresses(const Op& op, const Lanes& lanes, LaneAddresses& found) {
    const Operation& operation = op.operation;
    LaneMask inside = 0;
    const auto note = [&](uint32_t lane, std::span<const std::byte> bytes) {
        found.addresses[lane] = reinterpret_cast<uintptr_t>(bytes.data());
        found.sizes[lane] = bytes.size();
        inside |= bytes.empty() ? 0 : laneBit(lane);
    };
    const uint32_t* const descriptors = lanes.operand(op, 0);
    const uint32_t* const offsets = lanes.operand(op, 1);
    if (reachesTexel(operation)) {
        forEachLane(lanes.writers(), [&](uint32_t lane) { note(lane, texelAt(op, lanes, lane)); });
    } else if (operation.space == Space::Address) {
        forEachLane(lanes.writers(), [&](uint32_t lane) {
            note(lane, memoryAt(*lanes.bindings, {}, Space::Address, 0, offsetIn(op, lanes, lane),
                                operation.bytes));
        });
    } else {
        const std::span<const BoundDescriptor> bound = lanes.bindings->descriptors;
        const bool isShared = operation.space == Space::Shared;
        const uint64_t displacement = displacementOf(operation);
        const uint32_t size = operation.bytes;
        const std::span<std::byte> shared = lanes.shared;
        forEachLane(lanes.writers(), [&](uint32_t lane) {
            if (!isShared && descriptors[lane] >= bound.size())
                return;
            const std::span<std::byte> memory = isShared ? shared : bound[descriptors[lane]].buffer;
            if (const uint64_t offset = offsets[lane] + displacement; offset + size <= memory.size())
                note(lane, memory.subspan(offset, size));
        });
    }
    found.lanes = inside;
}

std::array<std::byte, 32> storedBytes(const Op& op, const Lanes& lanes, uint32_t lane) {
    std::array<std::byte, 32> bytes{};
    if (op.operation.opcode == Opcode::StoreMemory) {
        std::memcpy(bytes.data(), lanes.operand(op, 2) + lane, sizeof(uint32_t));
        return bytes;
    }
    Texel texel{};
    for (size_t channel = 0; channel < texel.size(); ++channel)
        texel[channel] = lanes.operand(op, texelOperands + channel)[lane];
    encodeTexel(*lanes.bindings->descriptors[lanes.operand(op, 0)[lane]].texture.format, texel, bytes.data());
    return bytes;
}

bool isCoherentAccess(const Op& op, const Lanes& lanes) {
    const DescriptorUse* const use = descriptorUseIn(op, lanes, std::countr_zero(lanes.active));
    return op.operation.opcode == Opcode::Atomic || use == nullptr || use->isCoherent;
}

bool hasUsedResult(const Program& program, const Op& op) {
    const auto index = static_cast<uint32_t>(&op - program.ops.data());
    std::vector<Slot> live(program.results(op).begin(), program.results(op).end());
    const auto isLive = [&](Slot slot) { return std::ranges::find(live, slot) != live.end(); };
    for (auto block = std::ranges::upper_bound(program.blocks, index, {}, &Block::endOp);
         block != program.blocks.end() && !live.empty(); ++block) {
        for (uint32_t later = std::max(block->firstOp, index + 1); later < block->endOp; ++later) {
            if (std::ranges::any_of(program.operands(program.ops[later]), isLive))
                return true;
            for (const Slot result : program.results(program.ops[later]))
                std::erase(live, result);
        }
        if (block->exit == Exit::Branch && isLive(block->condition))
            return true;
    }
    return false;
}

std::string nameOfAccessed(const Op& op, const Lanes& lanes, uint32_t lane) {
    const DescriptorUse* const use = descriptorUseIn(op, lanes, lane);
    if (use != nullptr && reachesTexel(op.operation))
        return nameOfTexel(op, lanes, lane, *use);
    const Space space = op.operation.space;
    const uint64_t offset = offsetIn(op, lanes, lane);
    if (space == Space::Address)
        return fmt::format("address {:#x}", offset);
    const uint32_t descriptor = use != nullptr ? lanes.operand(op, 0)[lane] : 0;
    if (const std::optional<std::string> name =
            nameInSymbols(lanes.program->symbols, space, descriptor, offset))
        return *name;
    if (use == nullptr)
        return fmt::format("byte {} of shared memory", offset);
    const Location block{.type = use->type, .space = space, .explicitLayout = true};
    return fmt::format("{}{}{}", use->name,
                       use->count > 1 ? fmt::format("[{}]", descriptor - use->first) : "",
                       pathWithin(block, UINT32_MAX, offset).value_or(fmt::format(" at byte {}", offset)));
}

} // namespace reticle
