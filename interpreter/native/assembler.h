// Xbyak's assembler, with what all of a program's machine code shares: the use of registers, constants, and
// a place for code that seldom runs.
#pragma once

#include "interpreter/native/plan.h"

#include <xbyak/xbyak.h>

#include <map>
#include <utility>

namespace reticle {

class NativeAssembler : public Xbyak::CodeGenerator {
public:
    using Words = std::array<uint32_t, vectorLanes>;

    NativeAssembler(const NativePlan& source, uint32_t lanes);

    // Of the current vector.
    Xbyak::Address row(Slot slot);
    Xbyak::Address constant(const Words& words);
    Xbyak::Address constant(uint32_t bits);
    Xbyak::Address constant(float value) { return constant(std::bit_cast<uint32_t>(value)); }
    Xbyak::Address inCursor(size_t offset) { return ptr[cursor + offset]; }

    Xbyak::Label& newLabel() { return labels_.emplace_back(); }
    // The code is written after all the blocks, at the label that this gives.
    const Xbyak::Label& outOfLine(std::function<void()> write);
    // Returns to the interpreter, which goes on at this place.
    void leaveAt(uint32_t block, uint32_t op);
    std::span<const uint8_t> finish();

    const NativePlan& plan;
    const uint32_t width;
    const uint32_t rowBytes;
    Xbyak::Label leave; // Takes the place in rax.

    // rax, rdx and rsi are for any use.
    const Xbyak::Reg64 cursor = r15;
    const Xbyak::Reg64 log = r14;
    const Xbyak::Reg64 waiting = r13;
    const Xbyak::Reg64 active = r12;
    const Xbyak::Reg32 unassignedSteps = r11d;
    const Xbyak::Reg32 vectors = r10d;
    const Xbyak::Reg32 vectorsLeft = r9d;
    const Xbyak::Reg64 taken = r8;
    const Xbyak::Reg64 stepsSinceCheck = rbp;
    const Xbyak::Reg64 registers = rbx;
    const Xbyak::Reg64 firstLane = rcx; // Of the current vector,
    const Xbyak::Reg64 vector = rdi;    // and its place in slot 0.

private:
    std::deque<Xbyak::Label> labels_;
    std::map<Words, Xbyak::Label> constants_;
    std::deque<std::pair<Xbyak::Label*, std::function<void()>>> postponed_;
};

} // namespace reticle
