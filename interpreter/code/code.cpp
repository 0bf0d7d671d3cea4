#include "interpreter/code/code.h"

#include "base/error.h"
#include "interpreter/ops/kernels.h"
#include "interpreter/probing/anomaly.h"

#include <algorithm>

namespace reticle {
namespace {

// Inlining can make a small module grow without bound.
constexpr size_t mostWords = 20'000'000;

void requireRoom(size_t size) {
    if (size > mostWords)
        fail("too-large", "the shader is too large: with its calls inlined it has over {} values", mostWords);
}

// The operand that an operation passes through unchanged, if there is one.
Word identityOperand(const Code& code, const Operation& operation, std::span<const Word> operands) {
    const auto is = [&](size_t index, uint32_t bits) {
        return code[operands[index]].isKnown() && code[operands[index]].bits == bits;
    };
    if (operation.domain != Domain::U32 && operation.domain != Domain::S32)
        return {};
    switch (operation.opcode) {
    case Opcode::Select: return is(0, ~0U) ? operands[1] : is(0, 0) ? operands[2] : Word{};
    case Opcode::AddSaturated: return is(0, 0) ? operands[1] : is(1, 0) ? operands[0] : Word{};
    default: return {};
    }
}

} // namespace

Word Code::add(WordInfo word) {
    words.push_back(word);
    return {static_cast<uint32_t>(words.size() - 1)};
}

Word Code::constant(uint32_t bits) {
    Word& word = constants[bits];
    if (!word)
        word = add({.isConstant = true, .bits = bits});
    return word;
}

uint32_t Code::addVariable(uint32_t cells, Variable::Role role) {
    const auto firstCell = static_cast<uint32_t>(cellOwners.size());
    requireRoom(cellOwners.size() + cells);
    cellOwners.resize(cellOwners.size() + std::max(cells, 1U), variables.size());
    variables.push_back({.role = role, .firstCell = firstCell, .cells = std::max(cells, 1U)});
    return firstCell;
}

Instruction Code::makeInstruction(const Operation& operation, std::span<const Word> operands,
                                  uint32_t results) {
    requireRoom(std::max(words.size(), operandLists.size()));
    const Instruction instruction{.operation = operation,
                                  .firstOperand = static_cast<uint32_t>(operandLists.size()),
                                  .operandCount = static_cast<uint32_t>(operands.size()),
                                  .result = {static_cast<uint32_t>(words.size())},
                                  .resultCount = results};
    operandLists.insert(operandLists.end(), operands.begin(), operands.end());
    words.resize(words.size() + results);
    return instruction;
}

std::optional<std::array<Word, 2>> Code::fold(const Operation& operation, std::span<const Word> operands) {
    if (const Word same = identityOperand(*this, operation, operands))
        return std::array{same, Word{}};
    // This lets a loop that counts an unsigned number down to `>= 0` be known as endless.
    if (operation.opcode == Opcode::LessOrEqual && operation.domain == Domain::U32 &&
        (*this)[operands[0]].isKnown() && (*this)[operands[0]].bits == 0)
        return std::array{constant(~0U), Word{}};
    std::array<uint32_t, 6> bits{};
    for (size_t index = 0; index < operands.size(); ++index) {
        if (!(*this)[operands[index]].isKnown())
            return std::nullopt;
        bits.at(index) = (*this)[operands[index]].bits;
    }
    std::array<uint32_t, 2> results{};
    computeScalar(operation, bits.data(), results.data());
    // The checker must see a NaN or an infinity being made.
    if (probes && mayBearAnomaly(operation)) {
        const uint32_t width = floatBitsOfResult(operation);
        if (classOfFloat(results[width / 64], width) >
            worstOfOperands(operation, std::span(bits).first(operands.size())))
            return std::nullopt;
    }
    return std::array{constant(results[0]), constant(results[1])};
}

void Code::eraseRemoved() {
    for (CodeBlock& block : blocks)
        std::erase_if(block.instructions, [](const Instruction& instruction) { return instruction.removed; });
}

bool accessesCell(Opcode opcode) {
    return (opcode >= Opcode::LoadCell && opcode <= Opcode::StoreIndexed) || opcode == Opcode::KeepAlive;
}

bool storesCell(Opcode opcode) {
    return opcode == Opcode::StoreCell || opcode == Opcode::StoreIndexed;
}

bool isPure(const Operation& operation) {
    const bool readOnly = operation.space == Space::Uniform || operation.space == Space::PushConstants;
    return isArithmetic(operation.opcode) || operation.opcode == Opcode::LoadTable ||
           operation.opcode == Opcode::Probe || (operation.opcode == Opcode::LoadMemory && readOnly);
}

} // namespace reticle
