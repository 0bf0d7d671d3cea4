// A program while it is being built and optimized. A word is assigned once. What changes lives in the
// cells of variables, which are stored to only in the active lanes; so there are no phis.
#pragma once

#include "interpreter/program/program.h"

namespace reticle {

struct WordInfo {
    bool isConstant = false;
    ConstantSlot::State state = ConstantSlot::State::Known;
    uint32_t bits = 0;

    bool isKnown() const { return isConstant && state != ConstantSlot::State::Undefined; }
};
using Word = Handle<WordInfo>;

struct Instruction {
    Operation operation;
    uint32_t firstOperand = 0; // In Code::operandLists.
    uint32_t operandCount = 0;
    Word result; // The first of `resultCount` consecutive words.
    uint32_t resultCount = 0;
    bool removed = false;
    OpOrigin origin;
};

struct CodeBlock {
    std::vector<Instruction> instructions;
    Exit exit = Exit::End;
    Word condition;
    uint32_t target = 0; // Labels while building, then blocks.
    uint32_t otherwise = 0;
    uint32_t steps = 0;
    SourceLine loopPlace; // Of a loop's header.
    uint32_t exitOrigin = 0;
};

struct Variable {
    enum class Role : uint8_t {
        Temporary, // The compiler's own.
        Named,     // The user's.
        Inspected, // The debugger may read it at any stop until its KeepAlive.
        Input,     // The caller writes it before the run.
        Result,    // The caller or the debugger reads it at any time.
    };
    Role role = Role::Temporary;
    uint32_t firstCell = 0;
    uint32_t cells = 0;
    bool isIndexed = false;

    bool isWatched() const { return role == Role::Inspected || role == Role::Result; }
};

struct Code {
    std::vector<WordInfo> words;
    std::vector<Word> operandLists;
    std::vector<Instruction> prologue;
    std::vector<CodeBlock> blocks;
    std::vector<Variable> variables;
    std::vector<uint32_t> cellOwners;
    std::vector<uint32_t> tables;
    std::map<uint32_t, Word> constants; // The known ones, by their bits.
    // Empty unless they are kept. The first is for generated code, and the last is the current one.
    std::vector<Origin> origins;
    std::vector<StatementOrigin> statements;
    std::shared_ptr<Probes> probes; // Null unless the program is for checking.

    const WordInfo& operator[](Word word) const { return words[word.index]; }
    std::span<Word> operands(const Instruction& instruction) {
        return {operandLists.data() + instruction.firstOperand, instruction.operandCount};
    }
    Variable& ownerOf(uint32_t cell) { return variables[cellOwners[cell]]; }

    uint32_t currentOrigin() const { return origins.empty() ? 0 : origins.size() - 1; }

    Word add(WordInfo word);
    Word constant(uint32_t bits);
    // Gives its first cell.
    uint32_t addVariable(uint32_t cells, Variable::Role role);
    // With fresh words for its results. It is in no block yet.
    Instruction makeInstruction(const Operation& operation, std::span<const Word> operands, uint32_t results);
    // The results of an arithmetic operation that need not run, if so. The second is for 64-bit results.
    std::optional<std::array<Word, 2>> fold(const Operation& operation, std::span<const Word> operands);
    void eraseRemoved();
};

bool accessesCell(Opcode opcode);
bool storesCell(Opcode opcode);
// Whether equal operands always give an equal result, in any lane and at any time.
bool isPure(const Operation& operation);

} // namespace reticle
