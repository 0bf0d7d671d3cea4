#include "interpreter/ops/table.h"

#include "base/error.h"
#include "interpreter/run/printing.h"

#include <cstring>

namespace reticle {
namespace {

void printMessages(const Op& op, Lanes& lanes) {
    if (lanes.bindings->printLog != nullptr)
        lanes.bindings->printLog->add(op, lanes);
}

void passFirstOperand(const Op& op, Lanes& lanes) {
    std::memmove(lanes.result(op), lanes.operand(op, 0), lanes.width * sizeof(uint32_t));
}

KernelTable makeKernelTable() {
    KernelTable table;
    for (auto add : {addArithmetic, addTranscendentals, addVariables, addMemory, addImages, addCrossLane})
        add(table);
    const KernelSet marker = inEveryDomain([](const Op&, Lanes&) {});
    table.add({{Opcode::Stop, "stop", marker}, {Opcode::Produce, "produce", marker}});
    table.add({{Opcode::Assert, "assert", marker}, {Opcode::Fence, "fence", marker}});
    table.add({{Opcode::Probe, "probe", inEveryDomain(passFirstOperand)}});
    table.add({{Opcode::Print, "print", inEveryDomain(printMessages)}});
    return table;
}

} // namespace

void KernelTable::add(std::initializer_list<KernelEntry> entries) {
    for (const KernelEntry& entry : entries) {
        KernelSet& set = sets_[static_cast<size_t>(entry.opcode)];
        for (size_t domain = 0; domain < domainCount; ++domain) {
            if (entry.kernels[domain].kernel != nullptr)
                set[domain] = entry.kernels[domain];
            set[domain].name = entry.name;
        }
    }
}

const KernelInfo& KernelTable::find(const Operation& operation) const {
    const KernelSet& set = sets_[static_cast<size_t>(operation.opcode)];
    auto domain = static_cast<size_t>(operation.domain);
    // Where the sign makes no difference, only the unsigned kernel exists.
    if (set[domain].kernel == nullptr && (operation.domain == Domain::S32 || operation.domain == Domain::S64))
        --domain;
    if (set[domain].kernel == nullptr)
        fail("unsupported", "'{}' is not supported for operands of this type", set[domain].name);
    return set[domain];
}

const KernelInfo& kernelFor(const Operation& operation) {
    static const KernelTable table = makeKernelTable();
    return table.find(operation);
}

} // namespace reticle
