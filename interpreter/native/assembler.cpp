#if defined(__x86_64__)
#include "interpreter/native/assembler.h"

namespace reticle {
namespace {

// The code is position-independent, and MachineCode copies it to where it runs.
struct PlainMemory : Xbyak::Allocator {
    bool useProtect() const override { return false; }
};

Xbyak::Allocator* plainMemory() {
    static PlainMemory memory;
    return &memory;
}

} // namespace

NativeAssembler::NativeAssembler(const NativePlan& source, uint32_t lanes)
    : CodeGenerator(Xbyak::DEFAULT_MAX_CODE_SIZE, Xbyak::AutoGrow, plainMemory()), plan(source), width(lanes),
      rowBytes(4 * lanes) {
    setDefaultJmpNEAR(true);
}

Xbyak::Address NativeAssembler::row(Slot slot) {
    const PlannedSlot& planned = plan.slots[slot];
    if (planned.bits)
        return constant(*planned.bits);
    // One vector of a uniform row serves for all, and takes less of the cache.
    return ptr[(planned.isUniform ? registers : vector) + size_t{slot} * rowBytes];
}

Xbyak::Address NativeAssembler::constant(const Words& words) {
    return ptr[rip + constants_[words]];
}

Xbyak::Address NativeAssembler::constant(uint32_t bits) {
    Words words;
    words.fill(bits);
    return constant(words);
}

const Xbyak::Label& NativeAssembler::outOfLine(std::function<void()> write) {
    return *postponed_.emplace_back(&newLabel(), std::move(write)).first;
}

void NativeAssembler::leaveAt(uint32_t block, uint32_t op) {
    static_assert(offsetof(BatchCursor, op) == offsetof(BatchCursor, block) + 4);
    mov(rax, uint64_t{op} << 32 | block);
    jmp(leave);
}

std::span<const uint8_t> NativeAssembler::finish() {
    for (; !postponed_.empty(); postponed_.pop_front()) {
        L(*postponed_.front().first);
        postponed_.front().second();
    }
    align(64);
    for (auto& [words, label] : constants_) {
        L(label);
        for (const uint32_t word : words)
            dd(word);
    }
    ready();
    return {getCode(), getSize()};
}

} // namespace reticle
#endif
