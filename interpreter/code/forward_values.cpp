// Blocks are visited in their running order, remembering only the latest value of each cell and of each
// computation. That one is still right wherever its block dominates, unless a loop in between stores again.
#include "interpreter/code/passes.h"

#include <algorithm>
#include <unordered_map>

namespace reticle {
namespace {

struct Computation {
    Operation operation;
    std::array<Word, Op::inlineOperands> operands;

    bool operator==(const Computation&) const = default;
};

struct ComputationHash {
    size_t operator()(const Computation& computation) const {
        size_t hash =
            static_cast<size_t>(computation.operation.opcode) | size_t{computation.operation.immediate} << 8;
        for (const Word word : computation.operands)
            hash = (hash ^ word.index) * 0x9e3779b97f4a7c15U;
        return hash;
    }
};

class ValueForwarder {
public:
    ValueForwarder(Code& code, const Flow& flow)
        : code_(code), flow_(flow), replacements_(code.words.size()), cells_(code.cellOwners.size()) {
        for (uint32_t block = code.blocks.size(); block-- > 0;)
            for (const Instruction& instruction : code.blocks[block].instructions)
                if (instruction.operation.opcode == Opcode::StoreCell)
                    cells_[instruction.operation.immediate].storesAhead.push_back(block);
    }

    void run() {
        for (; block_ < code_.blocks.size(); ++block_) {
            CodeBlock& block = code_.blocks[block_];
            for (Instruction& instruction : block.instructions)
                visit(instruction);
            if (block.exit == Exit::Branch)
                resolve(block.condition);
        }
        code_.eraseRemoved();
    }

private:
    struct Known {
        Word word;
        uint32_t block = 0;
    };
    struct CellState {
        Known known;
        Instruction* store = nullptr;      // The one that gave `known`, if a store did.
        std::vector<uint32_t> storesAhead; // Their blocks, the nearest last.
    };

    void resolve(Word& word) const {
        if (word.index < replacements_.size() && replacements_[word.index])
            word = replacements_[word.index];
    }

    void replace(Instruction& instruction, const std::array<Word, 2>& words) {
        std::copy_n(words.begin(), instruction.resultCount, &replacements_[instruction.result.index]);
        instruction.removed = true;
    }

    bool reachesHere(const Known& known) const {
        return known.word && flow_.dominates(known.block, block_) && !flow_.leavesLoop(known.block, block_);
    }

    void visit(Instruction& instruction) {
        for (Word& operand : code_.operands(instruction))
            resolve(operand);
        const Operation& operation = instruction.operation;
        if (isPure(operation))
            reuse(instruction);
        else if (operation.opcode == Opcode::LoadCell && !code_.ownerOf(operation.immediate).isIndexed)
            load(instruction, cells_[operation.immediate]);
        else if (operation.opcode == Opcode::StoreCell && !code_.ownerOf(operation.immediate).isIndexed)
            store(instruction, cells_[operation.immediate]);
    }

    void reuse(Instruction& instruction) {
        const std::span<const Word> operands = code_.operands(instruction);
        if (instruction.operation.opcode == Opcode::Probe && code_[operands[1]].isKnown() &&
            code_[operands[1]].bits == 0) {
            replace(instruction, {operands[0]});
            return;
        }
        if (isArithmetic(instruction.operation.opcode))
            if (const auto folded = code_.fold(instruction.operation, operands)) {
                replace(instruction, *folded);
                return;
            }
        if (operands.size() > Op::inlineOperands || instruction.resultCount != 1)
            return;
        Computation computation{instruction.operation};
        std::ranges::copy(operands, computation.operands.begin());
        Known& known = computations_[computation];
        if (reachesHere(known))
            replace(instruction, {known.word});
        else
            known = {instruction.result, block_};
    }

    void load(Instruction& instruction, CellState& cell) {
        const Handle<Loop> loop = flow_.loopAround(block_, cell.known.block);
        const bool storedInLoop =
            loop && !cell.storesAhead.empty() && cell.storesAhead.back() <= flow_[loop].last;
        if (reachesHere(cell.known) && !storedInLoop) {
            replace(instruction, {cell.known.word});
        } else {
            cell.known = {instruction.result, block_};
            cell.store = nullptr;
        }
    }

    void store(Instruction& instruction, CellState& cell) {
        if (cell.store != nullptr && cell.known.block == block_ &&
            !code_.ownerOf(instruction.operation.immediate).isWatched())
            cell.store->removed = true;
        cell.known = {code_.operands(instruction)[0], block_};
        cell.store = &instruction;
        cell.storesAhead.pop_back();
    }

    Code& code_;
    const Flow& flow_;
    uint32_t block_ = 0;
    std::vector<Word> replacements_;
    std::vector<CellState> cells_;
    std::unordered_map<Computation, Known, ComputationHash> computations_;
};

} // namespace

void forwardValues(Code& code, const Flow& flow) {
    ValueForwarder(code, flow).run();
}

} // namespace reticle
