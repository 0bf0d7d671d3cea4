// An offset is sound where it is computed. But a lane can come to its use without passing there: a discarded
// one that lingers, or any in a module that nothing has validated. It then finds whatever the slot last held.
#include "interpreter/code/passes.h"

#include <unordered_map>

namespace reticle {
namespace {

class IndexConfiner {
public:
    IndexConfiner(Code& code, const Flow& flow) : code_(code), flow_(flow) {}

    void run() {
        for (; block_ < code_.blocks.size(); ++block_) {
            std::vector<Instruction>& instructions = code_.blocks[block_].instructions;
            std::vector<std::pair<size_t, Instruction>> checks;
            for (size_t at = 0; at < instructions.size(); ++at)
                if (const std::optional<Instruction> check = visit(instructions[at]))
                    checks.emplace_back(at, *check);
            if (!checks.empty())
                instructions = merged(instructions, checks);
        }
    }

private:
    static constexpr uint64_t anything = uint64_t{1} << 32;

    struct Reach {
        uint64_t most = 0;
        uint32_t block = 0;
    };

    // The largest value that it can have here, apart from `outOfBounds`.
    uint64_t mostOf(Word word) const {
        if (code_[word].isConstant)
            return code_[word].bits == outOfBounds ? 0 : code_[word].bits;
        const auto found = reaches_.find(word.index);
        return found != reaches_.end() && flow_.dominates(found->second.block, block_) ? found->second.most
                                                                                       : anything;
    }

    // Gives the check that must come before it.
    std::optional<Instruction> visit(const Instruction& instruction) {
        const Opcode opcode = instruction.operation.opcode;
        const std::span<const Word> in = code_.operands(instruction);
        const auto note = [&](uint64_t most) {
            reaches_[instruction.result.index] = {std::min(most, anything), block_};
        };
        if (opcode == Opcode::ScaleIndex && code_[in[1]].isConstant && code_[in[2]].isConstant)
            note(uint64_t{std::max(code_[in[1]].bits, 1U) - 1} * code_[in[2]].bits);
        else if (opcode == Opcode::AddSaturated)
            note(mostOf(in[0]) + mostOf(in[1]));
        if (opcode != Opcode::LoadIndexed && opcode != Opcode::StoreIndexed)
            return std::nullopt;

        const Variable& variable = code_.ownerOf(instruction.operation.immediate);
        const uint32_t room = (variable.firstCell + variable.cells - instruction.operation.immediate) * 4;
        if (mostOf(in[0]) < room)
            return std::nullopt;
        const std::array operands{in[0], code_.constant(room), code_.constant(1)};
        Instruction check = code_.makeInstruction({.opcode = Opcode::ScaleIndex}, operands, 1);
        check.origin = instruction.origin;
        code_.operands(instruction)[0] = check.result;
        return check;
    }

    static std::vector<Instruction> merged(const std::vector<Instruction>& instructions,
                                           const std::vector<std::pair<size_t, Instruction>>& checks) {
        std::vector<Instruction> all;
        auto check = checks.begin();
        for (size_t at = 0; at < instructions.size(); ++at) {
            if (check != checks.end() && check->first == at)
                all.push_back((check++)->second);
            all.push_back(instructions[at]);
        }
        return all;
    }

    Code& code_;
    const Flow& flow_;
    uint32_t block_ = 0;
    std::unordered_map<uint32_t, Reach> reaches_; // By word.
};

} // namespace

void confineIndexes(Code& code, const Flow& flow) {
    IndexConfiner(code, flow).run();
}

} // namespace reticle
