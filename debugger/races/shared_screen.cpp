#include "debugger/races/shared_screen.h"

#include <algorithm>

namespace reticle {

bool SharedScreen::suits(const Program& program) {
    return std::ranges::none_of(program.ops, [](const Op& op) {
        const Operation& operation = op.operation;
        if (operation.opcode == Opcode::Fence)
            return std::bit_cast<FenceAction>(operation.immediate).joinsSubgroup;
        return operation.space == Space::Shared &&
               (operation.opcode == Opcode::Atomic || operation.bytes != 4);
    });
}

void SharedScreen::passBarrier(size_t batches) {
    if (several_ > UINT32_MAX / 2) {
        std::ranges::fill(words_, Visitors{});
        several_ = 0;
    }
    several_ += invocationAt(batches, 1);
}

void SharedScreen::observe(const Op& op, size_t batch, const Lanes& lanes) {
    const uint32_t* const offsets = lanes.operand(op, 1);
    const uint64_t displacement = op.operation.immediate;
    const std::span<Visitors> words = words_;
    const uint32_t several = several_;
    const uint32_t first = several + 1 + invocationAt(batch, 0);
    bool isContested = false;
    const auto visit = [&](auto touch) {
        forEachLane(lanes.writers(), [&](uint32_t lane) {
            if (const uint64_t word = (offsets[lane] + displacement) / 4; word < words.size())
                touch(words[word], first + lane);
        });
    };
    const auto isOther = [several](uint32_t seen, uint32_t self) {
        return (seen == self ? 0 : seen) >= several;
    };
    if (op.operation.opcode == Opcode::LoadMemory)
        visit([&](Visitors& word, uint32_t self) {
            isContested |= isOther(word.writer, self);
            word.reader = isOther(word.reader, self) ? several : self;
        });
    else
        visit([&](Visitors& word, uint32_t self) {
            isContested |= isOther(word.writer, self);
            isContested |= isOther(word.reader, self);
            word.writer = self;
        });
    if (isContested)
        throw SharedMemoryContested();
}

} // namespace reticle
