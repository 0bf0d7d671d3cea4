// Variables that live in registers. An indexed operation reaches a different slot in each lane.
#include "interpreter/ops/lanewise.h"

namespace reticle {
namespace {

template <class Read>
void gatherWords(const Op& op, Lanes& lanes, const Read& read) {
    const uint32_t* const offsets = lanes.row(op.in[0]);
    uint32_t* const result = lanes.row(op.result);
    const size_t first = op.operation.immediate;
    forEachLane(lanes.active, [&](uint32_t lane) {
        result[lane] = offsets[lane] != outOfBounds ? read(first + offsets[lane] / 4, lane) : 0;
    });
}

void gatherRegisters(const Op& op, Lanes& lanes, const uint32_t* registers) {
    const size_t width = lanes.width;
    gatherWords(op, lanes, [=](size_t slot, uint32_t lane) { return registers[slot * width + lane]; });
}

void loadTable(const Op& op, Lanes& lanes) {
    const uint32_t* const table = lanes.program->tables.data();
    gatherWords(op, lanes, [=](size_t entry, uint32_t) { return table[entry]; });
}

void storeIndexed(const Op& op, Lanes& lanes) {
    const uint32_t* const offsets = lanes.operand(op, 0);
    const uint32_t* const values = lanes.operand(op, 1);
    forEachLane(lanes.active, [&](uint32_t lane) {
        if (offsets[lane] != outOfBounds)
            lanes.row(op.operation.immediate + offsets[lane] / 4)[lane] = values[lane];
    });
}

} // namespace

void addVariables(KernelTable& table) {
    table.add({
        // Once slots are assigned, a load is a copy, and a store selects by the active lanes.
        {Opcode::LoadCell, "copy", lanewise<Word32>([](auto value) { return value; })},
        {Opcode::StoreCell, "store", lanewise<Word32>([](auto active, auto value, auto old) {
             return (active & value) | (~active & old);
         })},
        {Opcode::LoadIndexed, "load-indexed",
         inEveryDomain([](const Op& op, Lanes& lanes) { gatherRegisters(op, lanes, lanes.registers); })},
        {Opcode::LoadHost, "load-host",
         inEveryDomain([](const Op& op, Lanes& lanes) { gatherRegisters(op, lanes, lanes.hostRegisters); })},
        {Opcode::LoadTable, "load-table", inEveryDomain(loadTable)},
        {Opcode::StoreIndexed, "store-indexed", inEveryDomain(storeIndexed)},
    });
}

} // namespace reticle
