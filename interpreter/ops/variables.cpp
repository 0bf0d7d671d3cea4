// Variables that live in registers. An indexed operation reaches a different slot in each lane.
#include "interpreter/ops/lanewise.h"

#include <optional>

namespace reticle {
namespace {

// The offset of every active lane, if they agree and are in bounds, as when a loop's counter is the index.
[[gnu::always_inline]] inline std::optional<uint32_t> commonOffset(const uint32_t* offsets,
                                                                   const Lanes& lanes) {
    const uint32_t offset = offsets[std::countr_zero(lanes.active)];
    return offset != outOfBounds && lanesAgree(offsets, lanes) ? std::optional(offset) : std::nullopt;
}

template <class Read>
void gatherWords(const Op& op, Lanes& lanes, const Read& read) {
    const uint32_t* const offsets = lanes.row(op.in[0]);
    uint32_t* const result = lanes.row(op.result);
    const size_t first = op.operation.immediate;
    forEachLane(lanes.active, [&](uint32_t lane) {
        result[lane] = offsets[lane] != outOfBounds ? read(first + offsets[lane] / 4, lane) : 0;
    });
}

template <bool ofHost>
struct RegisterLoad {
    [[gnu::always_inline]] static void run(const Op& op, Lanes& lanes) {
        const uint32_t* const registers = ofHost ? lanes.hostRegisters : lanes.registers;
        const size_t width = lanes.width;
        if (const std::optional<uint32_t> offset = commonOffset(lanes.row(op.in[0]), lanes)) {
            const uint32_t* const source = registers + (op.operation.immediate + *offset / 4) * width;
            fillRow(lanes.row(op.result), lanes, [=](size_t lane) { return source[lane]; });
        } else {
            gatherWords(op, lanes,
                        [=](size_t slot, uint32_t lane) { return registers[slot * width + lane]; });
        }
    }
};

struct TableLoad {
    [[gnu::always_inline]] static void run(const Op& op, Lanes& lanes) {
        const uint32_t* const table = lanes.program->tables.data();
        if (const std::optional<uint32_t> offset = commonOffset(lanes.row(op.in[0]), lanes)) {
            const uint32_t word = table[op.operation.immediate + *offset / 4];
            fillRow(lanes.row(op.result), lanes, [=](size_t) { return word; });
        } else {
            gatherWords(op, lanes, [=](size_t entry, uint32_t) { return table[entry]; });
        }
    }
};

struct RegisterStore {
    [[gnu::always_inline]] static void run(const Op& op, Lanes& lanes) {
        const uint32_t* const offsets = lanes.operand(op, 0);
        const uint32_t* const values = lanes.operand(op, 1);
        if (const std::optional<uint32_t> offset = commonOffset(offsets, lanes)) {
            const uint32_t* const active = lanes.row(activeSlot);
            uint32_t* const cell = lanes.row(op.operation.immediate + *offset / 4);
            fillRow(cell, lanes, [=](size_t lane) {
                return (active[lane] & values[lane]) | (~active[lane] & cell[lane]);
            });
            return;
        }
        forEachLane(lanes.active, [&](uint32_t lane) {
            if (offsets[lane] != outOfBounds)
                lanes.row(op.operation.immediate + offsets[lane] / 4)[lane] = values[lane];
        });
    }
};

} // namespace

void addVariables(KernelTable& table) {
    table.add({
        // Once slots are assigned, a load is a copy, and a store selects by the active lanes.
        {Opcode::LoadCell, "copy", lanewise<Word32>([](auto value) { return value; })},
        {Opcode::StoreCell, "store", lanewise<Word32>([](auto active, auto value, auto old) {
             return (active & value) | (~active & old);
         })},
        {Opcode::LoadIndexed, "load-indexed", inEveryDomain(Vectorized<RegisterLoad<false>>::kernel())},
        {Opcode::LoadHost, "load-host", inEveryDomain(Vectorized<RegisterLoad<true>>::kernel())},
        {Opcode::LoadTable, "load-table", inEveryDomain(Vectorized<TableLoad>::kernel())},
        {Opcode::StoreIndexed, "store-indexed", inEveryDomain(Vectorized<RegisterStore>::kernel())},
    });
}

} // namespace reticle
