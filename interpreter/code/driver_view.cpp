// An estimate of the local rewrites that every GPU compiler makes. It changes no instruction.
#include "interpreter/code/passes.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <set>

namespace reticle {
namespace {

class DriverView {
public:
    DriverView(Code& code, const Flow& flow)
        : code_(code), flow_(flow), definitions_(code.words.size()), uses_(code.words.size()),
          divisorUses_(code.words.size()) {
        for (CodeBlock& block : code.blocks) {
            for (Instruction& instruction : block.instructions)
                noteUses(instruction);
            if (block.exit == Exit::Branch)
                ++uses_[block.condition.index];
        }
    }

    void run() {
        for (uint32_t index = 0; index < code_.blocks.size(); ++index) {
            std::set<uint32_t> divisors;
            Instruction* access = nullptr;
            for (Instruction& instruction : code_.blocks[index].instructions) {
                instruction.origin.block = index;
                instruction.origin.hoistedTo = hoistedPlace(instruction, index);
                if (isArithmetic(instruction.operation.opcode))
                    simplify(instruction, divisors);
                else if (access != nullptr && continues(*access, instruction))
                    absorbWord(*access, instruction);
                else
                    access = &instruction;
            }
        }
    }

private:
    void noteUses(Instruction& instruction) {
        for (const Word operand : code_.operands(instruction))
            ++uses_[operand.index];
        if (instruction.operation.opcode == Opcode::Divide)
            ++divisorUses_[code_.operands(instruction).back().index];
        std::fill_n(definitions_.begin() + instruction.result.index, instruction.resultCount, &instruction);
    }

    uint32_t hoistedPlace(const Instruction& instruction, uint32_t block) const {
        if (!isPure(instruction.operation))
            return block;
        uint32_t newest = 0;
        for (const Word operand : code_.operands(instruction))
            if (const Instruction* definition = definitions_[operand.index])
                newest = std::max(newest, definition->origin.hoistedTo);
        for (Handle<Loop> loop = flow_.loopOf(block); loop && newest < flow_[loop].header;
             loop = flow_[loop].parent)
            block = flow_[loop].header - 1;
        return block;
    }

    bool is(Word word, uint32_t bits) const { return code_[word].isKnown() && code_[word].bits == bits; }
    bool is(Word word, float number) const { return is(word, std::bit_cast<uint32_t>(number)); }

    // The instruction that computes the word for this one alone, if it is one of those.
    Instruction* feeder(Word word, const Instruction& user, std::initializer_list<Opcode> opcodes) const {
        Instruction* const definition = definitions_[word.index];
        const bool fits = definition != nullptr && uses_[word.index] == 1 &&
                          definition->origin.hoistedTo == user.origin.hoistedTo &&
                          definition->origin.compiled == Compiled::AsWritten &&
                          std::ranges::count(opcodes, definition->operation.opcode) != 0;
        return fits ? definition : nullptr;
    }

    void absorbOneFeeder(const Instruction& user, std::initializer_list<Opcode> opcodes) {
        for (const Word operand : code_.operands(user))
            if (Instruction* absorbed = feeder(operand, user, opcodes);
                absorbed != nullptr && !full_.contains(absorbed)) {
                absorbed->origin.compiled = Compiled::Absorbed;
                full_.insert(&user);
                return;
            }
    }

    // Negations, absolute values, bounds checks and the guards around `pow` take no instruction.
    bool isFree(const Instruction& instruction) const {
        const std::span<const Word> operands = code_.operands(instruction);
        const bool isFloat = instruction.operation.domain == Domain::F32;
        const Opcode opcode = instruction.operation.opcode;
        if (code_.origins[instruction.origin.origin].function == GLSLstd450Pow && opcode != Opcode::Pow)
            return true;
        switch (opcode) {
        case Opcode::AddSaturated: return true;
        case Opcode::Xor: return is(operands.back(), 0x80000000U) || is(operands.back(), ~0U);
        case Opcode::And: return is(operands.back(), 0x7fffffffU);
        case Opcode::Multiply: return isFloat && (is(operands[0], 1.0F) || is(operands[1], 1.0F));
        case Opcode::Add: return operands.size() == 2 && (is(operands[0], 0U) || is(operands[1], 0U));
        // The hardware has a reciprocal root, which the division is charged for.
        case Opcode::Sqrt:
            return isFloat && uses_[instruction.result.index] == divisorUses_[instruction.result.index];
        default: return false;
        }
    }

    void simplifyDivision(Instruction& instruction, std::set<uint32_t>& divisors) {
        const Word divisor = code_.operands(instruction).back();
        const Instruction* const definition = definitions_[divisor.index];
        const bool isInvariant = definition != nullptr &&
                                 definition->origin.hoistedTo < instruction.origin.hoistedTo &&
                                 flow_.loopAround(instruction.origin.hoistedTo, definition->origin.hoistedTo);
        const bool hasReciprocal = instruction.operation.domain == Domain::F32 &&
                                   (isInvariant || !divisors.insert(divisor.index).second);
        if (hasReciprocal || (code_[divisor].isKnown() && code_[code_.operands(instruction)[1]].isKnown()))
            instruction.origin.compiled = Compiled::Multiplied;
    }

    void simplify(Instruction& instruction, std::set<uint32_t>& divisors) {
        const std::span<const Word> operands = code_.operands(instruction);
        Compiled& compiled = instruction.origin.compiled;
        if (isFree(instruction)) {
            compiled = Compiled::Absorbed;
            return;
        }
        switch (instruction.operation.opcode) {
        case Opcode::Add:
        case Opcode::Subtract: return absorbOneFeeder(instruction, {Opcode::Multiply, Opcode::ShiftLeft});
        case Opcode::And:
        case Opcode::Or:
        case Opcode::Xor: return absorbOneFeeder(instruction, {Opcode::And, Opcode::Or, Opcode::Xor});
        case Opcode::Divide:
        case Opcode::Remainder: return simplifyDivision(instruction, divisors);
        case Opcode::Pow:
            if (is(operands[1], 1.0F) || is(operands[1], 2.0F) || is(operands[1], 4.0F))
                compiled = Compiled::Multiplied;
            return;
        case Opcode::Min:
            if (Instruction* lower = feeder(operands[0], instruction, {Opcode::Max});
                lower != nullptr && is(operands[1], 1.0F) && is(code_.operands(*lower)[1], 0U))
                compiled = lower->origin.compiled = Compiled::Absorbed;
            return;
        default: return;
        }
    }

    // Whether `next` reaches the word after those of `access`, within one vector.
    bool continues(const Instruction& access, const Instruction& next) const {
        const Opcode opcode = access.operation.opcode;
        if (opcode != Opcode::LoadMemory && opcode != Opcode::StoreMemory)
            return false;
        Operation following = access.operation;
        following.immediate += 4 * access.origin.words;
        return next.operation == following && access.origin.words < 4 &&
               std::ranges::equal(code_.operands(access).first(2), code_.operands(next).first(2));
    }

    static void absorbWord(Instruction& access, Instruction& next) {
        ++access.origin.words;
        next.origin.compiled = Compiled::Absorbed;
    }

    Code& code_;
    const Flow& flow_;
    std::vector<Instruction*> definitions_;
    std::vector<uint32_t> uses_;
    std::vector<uint32_t> divisorUses_;
    std::set<const Instruction*> full_; // Those that have absorbed another, and so stay.
};

} // namespace

void foreseeDriver(Code& code, const Flow& flow) {
    DriverView(code, flow).run();
}

} // namespace reticle
