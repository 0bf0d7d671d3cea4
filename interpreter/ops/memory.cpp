// Buffers, push constants and shared memory. Lanes take their turns in order, so results are repeatable.
#include "base/texel/half.h"
#include "interpreter/ops/lanewise.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace reticle {
namespace {

std::span<std::byte> regionOf(const Bindings& bindings, std::span<std::byte> shared, Space space,
                              uint32_t descriptor) {
    if (space == Space::Shared)
        return shared;
    // Lowering never stores to push constants.
    if (space == Space::PushConstants)
        return {const_cast<std::byte*>(bindings.pushConstants.data()), bindings.pushConstants.size()};
    return descriptor < bindings.descriptors.size() ? bindings.descriptors[descriptor].buffer
                                                    : std::span<std::byte>();
}

std::span<std::byte> within(std::span<std::byte> region, uint64_t offset, uint32_t size) {
    return offset < region.size() && size <= region.size() - offset ? region.subspan(offset, size)
                                                                    : std::span<std::byte>();
}

// Calls `visit` with each lane and its bytes, which are empty when out of bounds.
template <class Visit>
void forEachAccess(const Op& op, Lanes& lanes, LaneMask who, uint32_t displacement, const Visit& visit) {
    const Operation operation = op.operation;
    const uint32_t* const first = lanes.operand(op, 0);
    const uint32_t* const second = lanes.operand(op, 1);
    if (operation.space == Space::Texel) {
        forEachLane(
            who, [&](uint32_t lane) { visit(lane, within(texelAt(op, lanes, lane), 0, operation.bytes)); });
    } else if (operation.space == Space::Address) {
        forEachLane(who, [&](uint32_t lane) {
            const uint64_t address = (first[lane] | uint64_t{second[lane]} << 32) + displacement;
            visit(lane, memoryAt(*lanes.bindings, {}, Space::Address, 0, address, operation.bytes));
        });
    } else {
        uint32_t descriptor = 0;
        std::span<std::byte> region = regionOf(*lanes.bindings, lanes.shared, operation.space, descriptor);
        forEachLane(who, [&](uint32_t lane) {
            if (first[lane] != descriptor) {
                descriptor = first[lane];
                region = regionOf(*lanes.bindings, lanes.shared, operation.space, descriptor);
            }
            visit(lane, within(region, uint64_t{second[lane]} + displacement, operation.bytes));
        });
    }
}

WriteListener* listenerFor(const Op& op, const Lanes& lanes) {
    return op.operation.space == Space::Shared ? nullptr : lanes.bindings->listener;
}

void copyScalar(void* to, const void* from, size_t size) {
    if (size == 4)
        std::memcpy(to, from, 4);
    else if (size != 0)
        std::memcpy(to, from, size);
}

[[gnu::noinline]] void loadMemory(const Op& op, Lanes& lanes) {
    uint32_t* const result = lanes.result(op);
    forEachAccess(op, lanes, lanes.active, op.operation.immediate,
                  [=](uint32_t lane, std::span<std::byte> bytes) {
                      result[lane] = 0;
                      copyScalar(result + lane, bytes.data(), bytes.size());
                  });
}

[[gnu::noinline]] void storeMemory(const Op& op, Lanes& lanes) {
    const uint32_t* const values = lanes.operand(op, 2);
    WriteListener* const listener = listenerFor(op, lanes);
    forEachAccess(op, lanes, lanes.writers(), op.operation.immediate,
                  [=](uint32_t lane, std::span<std::byte> bytes) {
                      if (listener != nullptr && !bytes.empty())
                          listener->willWrite(bytes);
                      copyScalar(bytes.data(), values + lane, bytes.size());
                  });
}

// The commonest access: a whole word, in one region for all the active lanes.
struct WordRegion {
    std::byte* bytes = nullptr; // With the displacement. Null for any other access.
    uint32_t lastOffset = 0;
};

[[gnu::always_inline]] inline WordRegion wordRegionOf(const Op& op, const Lanes& lanes) {
    const Operation& operation = op.operation;
    const uint32_t* const descriptors = lanes.operand(op, 0);
    if (operation.bytes != 4 || operation.space == Space::Texel || operation.space == Space::Address ||
        (operation.space != Space::Shared && !lanesAgree(descriptors, lanes)))
        return {};
    const std::span<std::byte> region =
        regionOf(*lanes.bindings, lanes.shared, operation.space, descriptors[std::countr_zero(lanes.active)]);
    if (region.size() < uint64_t{operation.immediate} + 4 || region.size() > INT32_MAX)
        return {};
    return {region.data() + operation.immediate,
            static_cast<uint32_t>(region.size() - operation.immediate - 4)};
}

struct WordLoad {
    [[gnu::always_inline]] static void run(const Op& op, Lanes& lanes) {
        const WordRegion region = wordRegionOf(op, lanes);
        if (region.bytes == nullptr)
            return loadMemory(op, lanes);
        const uint32_t* const offsets = lanes.operand(op, 1);
        uint32_t* const result = lanes.result(op);
        const auto wordAt = [region](uint32_t offset) {
            uint32_t word = 0;
            if (offset <= region.lastOffset) [[likely]]
                std::memcpy(&word, region.bytes + offset, 4);
            return word;
        };
        if (lanesAgree(offsets, lanes))
            fillRow(result, lanes,
                    [word = wordAt(offsets[std::countr_zero(lanes.active)])](size_t) { return word; });
        else
            forEachLane(lanes.active, [=](uint32_t lane) { result[lane] = wordAt(offsets[lane]); });
    }
};

struct WordStore {
    [[gnu::always_inline]] static void run(const Op& op, Lanes& lanes) {
        const WordRegion region = wordRegionOf(op, lanes);
        if (region.bytes == nullptr || listenerFor(op, lanes) != nullptr)
            return storeMemory(op, lanes);
        const uint32_t* const offsets = lanes.operand(op, 1);
        const uint32_t* const values = lanes.operand(op, 2);
        forEachLane(lanes.writers(), [=](uint32_t lane) {
            if (offsets[lane] <= region.lastOffset) [[likely]]
                std::memcpy(region.bytes + offsets[lane], values + lane, 4);
        });
    }
};

void bufferSize(const Op& op, Lanes& lanes) {
    forEachLane(lanes.active, [&](uint32_t lane) {
        const size_t size =
            regionOf(*lanes.bindings, {}, op.operation.space, lanes.operand(op, 0)[lane]).size();
        lanes.result(op)[lane] = std::min<size_t>(size, UINT32_MAX);
    });
}

template <class T>
T combineStored(ScalarKernel combine, T old, T value) {
    if constexpr (sizeof(T) == 2) {
        const auto widened = [](T half) { return std::bit_cast<uint32_t>(halfToFloat(half)); };
        return floatToHalf(std::bit_cast<float>(combineStored(combine, widened(old), widened(value))));
    } else {
        const auto operands =
            std::bit_cast<std::array<uint32_t, sizeof(T) / 2>>(std::array<T, 2>{old, value});
        std::array<uint32_t, sizeof(T) / 4> result{};
        combine(operands.data(), result.data());
        return std::bit_cast<T>(result);
    }
}

template <class T>
T withoutSubnormal(T bits) {
    constexpr T sign = T{1} << (8 * sizeof(T) - 1);
    constexpr T smallestNormal = T{1} << (sizeof(T) == 2 ? 10 : sizeof(T) == 4 ? 23 : 52);
    return (bits & (sign - 1)) < smallestNormal ? bits & sign : bits;
}

template <class T>
T updateAtomically(T& memory, AtomicAction action, ScalarKernel combine, T value, T comparator) {
    const std::atomic_ref<T> cell(memory);
    switch (action.kind) {
    case AtomicAction::Kind::Load: return cell.load();
    case AtomicAction::Kind::Exchange: return cell.exchange(value);
    case AtomicAction::Kind::CompareExchange:
        cell.compare_exchange_strong(comparator, value);
        return comparator;
    case AtomicAction::Kind::Combine: break;
    }
    T old = cell.load();
    T updated{};
    do {
        updated = combineStored(combine, old, value);
    } while (
        !cell.compare_exchange_weak(old, action.flushesSubnormals ? withoutSubnormal(updated) : updated));
    return old;
}

// Its last operands are the value and the comparator.
template <class T>
void runAtomic(const Op& op, Lanes& lanes) {
    constexpr size_t words = (sizeof(T) + 3) / 4;
    const auto action = std::bit_cast<AtomicAction>(op.operation.immediate);
    const ScalarKernel combine = kernelFor({.opcode = action.combine, .domain = op.operation.domain}).scalar;
    const size_t valueAt = lanes.program->operands(op).size() - 2 * words;
    WriteListener* const listener = listenerFor(op, lanes);
    const auto read = [&](size_t first, uint32_t lane) {
        uint64_t bits = 0;
        for (size_t word = 0; word < words; ++word)
            bits |= uint64_t{lanes.operand(op, first + word)[lane]} << (32 * word);
        return static_cast<T>(bits);
    };
    forEachAccess(op, lanes, lanes.active, 0, [&](uint32_t lane, std::span<std::byte> bytes) {
        uint64_t old = 0;
        if (!bytes.empty() && reinterpret_cast<uintptr_t>(bytes.data()) % sizeof(T) == 0) {
            const bool writes =
                (lanes.writers() & laneBit(lane)) != 0 && action.kind != AtomicAction::Kind::Load;
            if (listener != nullptr && writes)
                listener->willWrite(bytes);
            old = updateAtomically(*reinterpret_cast<T*>(bytes.data()), writes ? action : AtomicAction{},
                                   combine, read(valueAt, lane), read(valueAt + words, lane));
        }
        for (size_t word = 0; word < words; ++word)
            lanes.result(op, word)[lane] = static_cast<uint32_t>(old >> (32 * word));
    });
}

void atomic(const Op& op, Lanes& lanes) {
    if (op.operation.bytes == 8)
        runAtomic<uint64_t>(op, lanes);
    else if (op.operation.bytes == 2)
        runAtomic<uint16_t>(op, lanes);
    else
        runAtomic<uint32_t>(op, lanes);
}

} // namespace

std::span<std::byte> memoryAt(const Bindings& bindings, std::span<std::byte> shared, Space space,
                              uint32_t descriptor, uint64_t offset, uint32_t size) {
    if (space != Space::Address)
        return within(regionOf(bindings, shared, space, descriptor), offset, size);
    for (const AddressedBuffer& buffer : bindings.addressed)
        if (const auto bytes = within(buffer.bytes, offset - buffer.address, size); !bytes.empty())
            return bytes;
    return {};
}

void addMemory(KernelTable& table) {
    table.add({
        {Opcode::LoadMemory, "load-memory", inEveryDomain(Vectorized<WordLoad>::kernel())},
        {Opcode::StoreMemory, "store-memory", inEveryDomain(Vectorized<WordStore>::kernel())},
        {Opcode::BufferSize, "buffer-size", inEveryDomain(bufferSize)},
        {Opcode::Atomic, "atomic", inEveryDomain(atomic)},
    });
}

} // namespace reticle
