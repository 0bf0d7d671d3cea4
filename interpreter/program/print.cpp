#include "interpreter/ops/kernels.h"
#include "interpreter/program/program.h"

#include <fmt/core.h>

namespace reticle {
namespace {

std::string printSlots(std::span<const Slot> slots) {
    std::string text;
    for (const Slot slot : slots)
        if (slot != activeSlot)
            text += fmt::format(" r{}", slot);
    return text;
}

std::string printOp(const Program& program, const Op& op) {
    constexpr std::array<const char*, domainCount> domains{"u32", "s32", "f32", "u64", "s64", "f64"};
    const Operation& operation = op.operation;
    const std::string results = printSlots(program.results(op));
    const std::string detail = isArithmetic(operation.opcode)
                                   ? fmt::format(".{}", domains[static_cast<size_t>(operation.domain)])
                                   : fmt::format("[{}]", operation.immediate);
    return fmt::format(" {}{} {}{}{}\n", results, results.empty() ? "" : " =", kernelFor(operation).name,
                       detail, printSlots(program.operands(op)));
}

std::string printExit(const Block& block) {
    switch (block.exit) {
    case Exit::Jump: return fmt::format("  jump b{}\n", block.target);
    case Exit::Branch:
        return fmt::format("  branch r{} b{} b{}\n", block.condition, block.target, block.otherwise);
    case Exit::Barrier: return fmt::format("  barrier b{}\n", block.target);
    default: return "  end\n";
    }
}

} // namespace

std::string toString(const Program& program) {
    std::string text = "once:\n";
    for (const ConstantSlot& constant : program.constants)
        text += constant.state == ConstantSlot::State::Undefined
                    ? fmt::format("  r{} = undefined\n", constant.slot)
                    : fmt::format("  r{} = {:#x}\n", constant.slot, constant.bits);
    uint32_t next = 0;
    for (size_t index = 0; index < program.blocks.size(); ++index) {
        const Block& block = program.blocks[index];
        for (; next < block.firstOp; ++next)
            text += printOp(program, program.ops[next]);
        text += fmt::format("b{}:\n", index);
        for (; next < block.endOp; ++next)
            text += printOp(program, program.ops[next]);
        text += printExit(block);
    }
    return text;
}

} // namespace reticle
