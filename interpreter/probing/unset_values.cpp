#include "interpreter/probing/unset_values.h"

#include "interpreter/program/probes.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace reticle {
namespace {

constexpr uint32_t noCell = UINT32_MAX;
constexpr uint32_t inNoBlock = UINT32_MAX;

// What follows a variable's name to spell one of its words, as in "[2].normal.x".
std::string pathToWord(const Type& type, uint32_t word) {
    if (!type.hasParts() || type.partCount() == 0 || type.words == 0)
        return {};
    uint32_t index = 0;
    if (type.kind != Type::Kind::Struct)
        index = word / type.element->words;
    while (index + 1 < type.partCount() && type.firstWordOf(index + 1) <= word)
        ++index;
    const std::string step = type.kind == Type::Kind::Struct                ? "." + type.members[index].name
                             : type.kind == Type::Kind::Vector && index < 4 ? std::string{'.', "xyzw"[index]}
                                                                            : fmt::format("[{}]", index);
    return step + pathToWord(type.part(index), word - type.firstWordOf(index));
}

class UnsetTracker {
public:
    UnsetTracker(Code& code, const Flow& flow)
        : code_(code), flow_(flow), probes_(*code.probes), setIn_(code.cellOwners.size(), 0),
          twins_(code.variables.size(), noCell) {
        for (size_t index = 0; index < twins_.size(); ++index) {
            const Variable variable = code.variables[index];
            if (variable.role == Variable::Role::Input)
                continue;
            twins_[index] = code.addVariable(variable.cells, Variable::Role::Named);
            code.variables.back().isIndexed = variable.isIndexed;
        }
    }

    void run() {
        for (; block_ < code_.blocks.size(); ++block_) {
            CodeBlock& block = code_.blocks[block_];
            for (const Instruction& instruction : block.instructions)
                visit(instruction);
            origin_ = {.origin = block.exitOrigin};
            if (block.exit == Exit::Branch)
                block.condition = used(block.condition);
            block.instructions = std::exchange(rewritten_, {});
        }
    }

private:
    struct Doubt {
        Word isUnset;
        uint32_t cell = noCell; // That it was loaded from,
        Word offset;            // and how far beyond it, if it was indexed.
    };

    uint32_t twinOf(uint32_t cell) {
        const uint32_t first = twins_[code_.cellOwners[cell]];
        return first == noCell ? noCell : first + cell - code_.ownerOf(cell).firstCell;
    }

    bool isSet(uint32_t cell) const {
        return setIn_[cell] != inNoBlock && flow_.dominates(setIn_[cell], block_);
    }

    bool isBlank(Word word) const {
        const ConstantSlot::State state = code_[word].state;
        return state == ConstantSlot::State::Undefined ||
               (state == ConstantSlot::State::Unset && probes_.keepsUnused);
    }

    std::optional<Doubt> doubtOf(Word word) {
        if (isBlank(word))
            return Doubt{code_.constant(~0U)};
        const auto found = doubts_.find(word.index);
        return found == doubts_.end() ? std::nullopt : std::optional(found->second);
    }

    const Probes::NamedVariable* variableOf(uint32_t cell) {
        const auto found = probes_.variables.find(cell == noCell ? noCell : code_.ownerOf(cell).firstCell);
        return found == probes_.variables.end() ? nullptr : &found->second;
    }

    Word add(const Operation& operation, std::initializer_list<Word> operands, uint32_t results) {
        Instruction& added =
            rewritten_.emplace_back(code_.makeInstruction(operation, std::span(operands), results));
        added.origin = origin_;
        return added.result;
    }

    Word used(Word word) {
        const std::optional<Doubt> doubt = doubtOf(word);
        if (!doubt)
            return word;
        Probe probe{Probe::Kind::Unset, "a value is used that nothing has set"};
        const Operation operation{.opcode = Opcode::Probe,
                                  .immediate = static_cast<uint32_t>(probes_.all.size())};
        const Probes::NamedVariable* const variable = variableOf(doubt->cell);
        if (variable != nullptr) {
            const uint32_t within = doubt->cell - code_.ownerOf(doubt->cell).firstCell;
            probe.text = doubt->offset
                             ? fmt::format("an element of '{}' is read before it is set", variable->name)
                             : fmt::format("'{}{}' is read before it is set", variable->name,
                                           pathToWord(*variable->type, within));
        }
        probes_.all.push_back(std::move(probe));
        return add(operation, {word, doubt->isUnset}, 1);
    }

    void visit(const Instruction& instruction) {
        origin_ = instruction.origin;
        const Operation& operation = instruction.operation;
        const auto operand = [&](size_t index) -> Word& { return code_.operands(instruction)[index]; };
        if (operation.opcode == Opcode::Xor && code_[operand(1)].state == ConstantSlot::State::Undefined) {
            // A declaration in a loop makes a new variable.
            doubts_[instruction.result.index] = {code_.constant(~0U)};
        } else if (operation.opcode == Opcode::Probe &&
                   probes_.all[operation.immediate].kind == Probe::Kind::UnsetOutput) {
            if (const std::optional<Doubt> doubt = doubtOf(operand(0)))
                operand(1) = doubt->isUnset;
        } else {
            const bool stores = storesCell(operation.opcode);
            for (size_t index = 0; index < instruction.operandCount; ++index)
                if (!stores || index + 1 < instruction.operandCount ||
                    isUse(operand(index), operation.immediate)) {
                    const Word probed = used(operand(index));
                    operand(index) = probed;
                }
            if (stores)
                store(instruction);
            else if (operation.opcode == Opcode::LoadCell || operation.opcode == Opcode::LoadIndexed)
                load(instruction);
        }
        rewritten_.push_back(instruction);
    }

    // To assign a part of a vector, some compilers load and store all of it.
    bool isUse(Word word, uint32_t target) {
        const std::optional<Doubt> doubt = doubtOf(word);
        if (!doubt || doubt->cell == target)
            return false;
        const Probes::NamedVariable* const source = variableOf(doubt->cell);
        const Type* const type = source != nullptr ? source->type : nullptr;
        const bool isOutput = code_.ownerOf(target).role == Variable::Role::Result;
        return twinOf(target) == noCell ||
               (type != nullptr && (type->isNumeric() || doubt->offset ||
                                    (isOutput && code_.ownerOf(doubt->cell).role != Variable::Role::Result)));
    }

    void load(const Instruction& instruction) {
        const uint32_t cell = instruction.operation.immediate;
        const uint32_t twin = twinOf(cell);
        if (twin == noCell)
            return;
        if (instruction.operation.opcode == Opcode::LoadCell) {
            if (!isSet(cell))
                doubts_[instruction.result.index] = {
                    add({.opcode = Opcode::LoadCell, .immediate = twin}, {}, 1), cell};
            return;
        }
        const Variable& variable = code_.ownerOf(cell);
        uint32_t each = variable.firstCell;
        while (each < variable.firstCell + variable.cells && isSet(each))
            ++each;
        const Word offset = code_.operands(instruction)[0];
        if (each != variable.firstCell + variable.cells)
            doubts_[instruction.result.index] = {
                add({.opcode = Opcode::LoadIndexed, .immediate = twin}, {offset}, 1), cell, offset};
    }

    void store(const Instruction& instruction) {
        const uint32_t cell = instruction.operation.immediate;
        const uint32_t twin = twinOf(cell);
        if (twin == noCell)
            return;
        const std::optional<Doubt> doubt = doubtOf(code_.operands(instruction).back());
        const Word isUnset = doubt ? doubt->isUnset : code_.constant(0);
        if (instruction.operation.opcode == Opcode::StoreIndexed) {
            add({.opcode = Opcode::StoreIndexed, .immediate = twin},
                {code_.operands(instruction)[0], isUnset}, 0);
            if (const Variable& variable = code_.ownerOf(cell); doubt)
                std::fill_n(setIn_.begin() + variable.firstCell, variable.cells, inNoBlock);
            return;
        }
        add({.opcode = Opcode::StoreCell, .immediate = twin}, {isUnset}, 0);
        if (doubt || !isSet(cell))
            setIn_[cell] = doubt ? inNoBlock : block_;
    }

    Code& code_;
    const Flow& flow_;
    Probes& probes_;
    std::vector<uint32_t> setIn_; // By cell: it has a value in the blocks that this one dominates.
    std::vector<uint32_t> twins_; // By variable: its twin's first cell.
    std::unordered_map<uint32_t, Doubt> doubts_; // By word.
    std::vector<Instruction> rewritten_;
    uint32_t block_ = 0;
    OpOrigin origin_;
};

} // namespace

void probeUnsetValues(Code& code, const Flow& flow) {
    UnsetTracker(code, flow).run();
}

void markExits(Code& code) {
    for (uint32_t index = 0; index < code.blocks.size(); ++index) {
        CodeBlock& block = code.blocks[index];
        if (index != 0 && block.exit != Exit::Branch && block.exit != Exit::Barrier)
            continue;
        const std::span<const Word> operands(&block.condition, block.exit == Exit::Branch ? 1 : 0);
        block.instructions
            .emplace_back(code.makeInstruction({.opcode = Opcode::Produce, .immediate = index}, operands, 0))
            .origin.origin = block.exitOrigin;
    }
}

} // namespace reticle
