// How each family of operations enters the table of kernels.
#pragma once

#include "interpreter/ops/kernels.h"

#include <initializer_list>

namespace reticle {

// One opcode's kernels, by domain.
using KernelSet = std::array<KernelInfo, domainCount>;

struct KernelEntry {
    Opcode opcode;
    std::string_view name;
    KernelSet kernels;
};

class KernelTable {
public:
    void add(std::initializer_list<KernelEntry> entries);
    const KernelInfo& find(const Operation& operation) const;

private:
    std::array<KernelSet, opcodeCount> sets_;
};

// For an operation that is not arithmetic.
inline KernelSet inEveryDomain(Kernel kernel) {
    KernelSet set;
    set.fill({.kernel = kernel});
    return set;
}

void addArithmetic(KernelTable& table);
void addTranscendentals(KernelTable& table);
void addVariables(KernelTable& table);
void addMemory(KernelTable& table);
void addImages(KernelTable& table);
void addCrossLane(KernelTable& table);

// Where a texel operation's operands point, in one lane.
std::span<std::byte> texelAt(const Op& op, const Lanes& lanes, uint32_t lane);

} // namespace reticle
