// Follows each value backwards, through words and through the stores that can reach a load.
#include "debugger/images/unset_reads.h"

#include <algorithm>
#include <set>
#include <utility>

namespace reticle {
namespace {

// Past this many, tracking during the run is the cheaper way.
constexpr size_t mostQuestions = 1'000'000;

class UnsetSearch {
public:
    explicit UnsetSearch(Code& code)
        : code_(code), definitions_(code.words.size()), stores_(code.cellOwners.size()),
          indexedStores_(code.variables.size()), predecessors_(code.blocks.size()) {
        for (uint32_t block = 0; block < code.blocks.size(); ++block) {
            const CodeBlock& each = code.blocks[block];
            for (uint32_t index = 0; index < each.instructions.size(); ++index)
                note(each.instructions[index], {block, index});
            if (each.exit != Exit::End)
                predecessors_[each.target].push_back(block);
            if (each.exit == Exit::Branch)
                predecessors_[each.otherwise].push_back(block);
        }
    }

    bool finds(std::span<const CellRead> reads, bool readsShared) {
        if (readsShared)
            askOfSharedStores();
        for (const CellRead& read : reads)
            askOfCells(read, true);
        while (!pending_.empty() && asked_.size() < mostQuestions) {
            const Question question = pending_.back();
            pending_.pop_back();
            if (!question.word)
                followCell(question);
            else if (isUnsetOrFollow(question.word, question.isCopy))
                return true;
        }
        return !pending_.empty();
    }

private:
    // Of a word, or else of a cell at a point. A dialect's zero counts as no value only in its plain copies.
    struct Question {
        Word word;
        uint32_t cell = 0;
        CodePoint point;
        bool isCopy = false;
    };

    void note(const Instruction& instruction, CodePoint point) {
        for (uint32_t result = 0; result < instruction.resultCount; ++result)
            definitions_[instruction.result.index + result] = point;
        if (instruction.operation.opcode == Opcode::StoreCell)
            stores_[instruction.operation.immediate].push_back(point);
        if (instruction.operation.opcode == Opcode::StoreIndexed)
            indexedStores_[code_.cellOwners[instruction.operation.immediate]].push_back(
                code_.operands(instruction).back());
        if (instruction.operation.space == Space::Shared &&
            instruction.operation.opcode != Opcode::LoadMemory)
            for (const Word operand : code_.operands(instruction))
                sharedOperands_.push_back(operand);
    }

    void askOfSharedStores() {
        for (const Word word : std::exchange(sharedOperands_, {}))
            ask({.word = word});
    }

    const Instruction& at(CodePoint point) const {
        return code_.blocks[point.block].instructions[point.index];
    }

    void ask(const Question& question) {
        if (asked_
                .insert({question.word.index, question.cell, question.point.block, question.point.index,
                         question.isCopy ? 1U : 0U})
                .second)
            pending_.push_back(question);
    }

    void askOfCells(const CellRead& read, bool isCopy) {
        for (uint32_t cell = read.first; cell < read.first + read.count && asked_.size() < mostQuestions;
             ++cell)
            ask({{}, cell, read.point, isCopy});
        for (const Word word : indexedStores_[code_.cellOwners[read.first]])
            ask({.word = word, .isCopy = isCopy});
    }

    // A cell that nothing stores to is an input.
    void followCell(const Question& question) {
        const std::vector<CodePoint>& stores = stores_[question.cell];
        const CodePoint point = question.point;
        if (stores.empty())
            return;
        const auto later = std::partition_point(stores.begin(), stores.end(), [&](CodePoint store) {
            return std::pair(store.block, store.index) < std::pair(point.block, point.index);
        });
        if (later != stores.begin() && std::prev(later)->block == point.block) {
            ask({.word = code_.operands(at(*std::prev(later))).front(), .isCopy = question.isCopy});
            return;
        }
        for (const uint32_t block : predecessors_[point.block])
            ask({{}, question.cell, {block, UINT32_MAX}, question.isCopy});
    }

    bool isUnsetOrFollow(Word word, bool isCopy) {
        using State = ConstantSlot::State;
        if (const WordInfo& info = code_[word]; info.isConstant)
            return info.state == State::Undefined || (isCopy && info.state == State::Unset);
        const CodePoint point = definitions_[word.index];
        const Operation& operation = at(point).operation;
        if (operation.opcode == Opcode::LoadCell)
            askOfCells({point, operation.immediate}, isCopy);
        if (operation.opcode == Opcode::LoadIndexed) {
            const Variable& variable = code_.ownerOf(operation.immediate);
            askOfCells({point, variable.firstCell, variable.cells}, isCopy);
        }
        for (const Word operand : code_.operands(at(point)))
            ask({.word = operand, .isCopy = isCopy && operation.opcode == Opcode::Select});
        if (operation.space == Space::Shared)
            askOfSharedStores();
        return false;
    }

    Code& code_;
    std::vector<CodePoint> definitions_;           // By word.
    std::vector<std::vector<CodePoint>> stores_;   // By cell, in order.
    std::vector<std::vector<Word>> indexedStores_; // By variable: what they store.
    std::vector<Word> sharedOperands_;             // Of the stores to shared memory, until they are asked.
    std::vector<std::vector<uint32_t>> predecessors_;
    std::set<std::array<uint32_t, 5>> asked_;
    std::vector<Question> pending_;
};

} // namespace

bool mayBeUnset(Code& code, std::span<const CellRead> reads, bool readsShared) {
    return (!reads.empty() || readsShared) && UnsetSearch(code).finds(reads, readsShared);
}

} // namespace reticle
