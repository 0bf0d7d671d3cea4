#include "replay/gpu/worker/addresses/relocation.h"

#include "frame/encoding/instructions.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>

namespace reticle {
namespace {

using ModuleWords = std::vector<uint32_t>;

void appendInstruction(ModuleWords& to, spv::Op opcode, const ModuleWords& operands) {
    to.push_back(static_cast<uint32_t>(operands.size() + 1) << spv::WordCountShift | opcode);
    to.insert(to.end(), operands.begin(), operands.end());
}

// The places of the pointers through which an instruction reads or writes.
std::vector<size_t> followedPointers(const RawInstruction& instruction) {
    const uint32_t opcode = instruction.opcode();
    switch (opcode) {
    case spv::OpCopyMemory: return {1, 2};
    case spv::OpStore:
    case spv::OpAtomicStore: return {1};
    case spv::OpLoad:
    case spv::OpAtomicFAddEXT:
    case spv::OpAtomicFMinEXT:
    case spv::OpAtomicFMaxEXT: return {3};
    case spv::OpExtInst: return {6}; // Of Modf and Frexp; no other has a pointer there.
    default:
        return opcode >= spv::OpAtomicLoad && opcode <= spv::OpAtomicXor ? std::vector<size_t>{3}
                                                                         : std::vector<size_t>{};
    }
}

class PointerTranslation {
public:
    PointerTranslation(std::span<const uint32_t> module, const AddressTable& table)
        : table_(table), head_(module.begin(), module.begin() + spirvHeaderWords), nextId_(module[3]) {}

    void add(const RawInstruction& instruction) {
        note(instruction);
        ModuleWords words(instruction.words.begin(), instruction.words.end());
        for (const size_t place : followedPointers(instruction))
            if (isInFunctions_ && pointers_.contains(instruction[place]))
                words[place] = translated(instruction[place]);
        ModuleWords& section = isInFunctions_ ? functions_ : head_;
        section.insert(section.end(), words.begin(), words.end());
    }

    ModuleWords finish() {
        if (lookUp_ == 0)
            return {};
        addLookUp();
        if (!hasLongIntegers_)
            head_.insert(head_.begin() + spirvHeaderWords,
                         {2 << spv::WordCountShift | spv::OpCapability, spv::CapabilityInt64});
        head_[3] = nextId_;
        head_.insert(head_.end(), functions_.begin(), functions_.end());
        return std::move(head_);
    }

private:
    struct Pointer {
        RawInstruction definition;
        bool isDerived = false; // From the pointer that is its first operand.
    };

    void note(const RawInstruction& instruction) {
        const uint32_t opcode = instruction.opcode();
        isInFunctions_ |= opcode == spv::OpFunction;
        hasLongIntegers_ |= opcode == spv::OpCapability && instruction[1] == spv::CapabilityInt64;
        if (opcode == spv::OpTypePointer && instruction[2] == spv::StorageClassPhysicalStorageBuffer) {
            pointerTypes_.insert(instruction[1]);
        } else if (opcode == spv::OpTypeBool || opcode == spv::OpTypeInt || opcode == spv::OpTypeFunction) {
            ModuleWords key{opcode};
            for (size_t i = 2; i < instruction.words.size(); ++i)
                key.push_back(instruction[i]);
            types_[key] = instruction[1];
        } else if (instruction.words.size() > 2 && pointerTypes_.contains(instruction[1])) {
            const bool isStep = (opcode >= spv::OpAccessChain && opcode <= spv::OpPtrAccessChain) ||
                                opcode == spv::OpInBoundsPtrAccessChain || opcode == spv::OpCopyObject;
            pointers_.emplace(instruction[2],
                              Pointer{instruction, isStep && pointers_.contains(instruction[3])});
        }
    }

    // A module may declare most types only once.
    uint32_t type(spv::Op opcode, ModuleWords operands) {
        ModuleWords key = operands;
        key.insert(key.begin(), opcode);
        const auto [entry, isNew] = types_.try_emplace(key, nextId_);
        if (isNew) {
            operands.insert(operands.begin(), nextId_++);
            appendInstruction(head_, opcode, operands);
        }
        return entry->second;
    }

    uint32_t addressType() { return type(spv::OpTypeInt, {64, 0}); }

    uint32_t define(ModuleWords& section, spv::Op opcode, uint32_t resultType, ModuleWords operands) {
        operands.insert(operands.begin(), {resultType, nextId_});
        appendInstruction(section, opcode, operands);
        return nextId_++;
    }

    uint32_t constant(uint64_t value) {
        return define(head_, spv::OpConstant, addressType(),
                      {static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)});
    }

    uint32_t compute(spv::Op opcode, ModuleWords operands) {
        return define(functions_, opcode, addressType(), std::move(operands));
    }

    // The access chain is built again on a moved base, since only it knows how a matrix is laid out.
    uint32_t translated(uint32_t pointer) {
        if (lookUp_ == 0)
            lookUp_ = nextId_++;
        std::vector<RawInstruction> steps;
        uint32_t base = pointer;
        for (; pointers_.at(base).isDerived; base = steps.back()[3])
            steps.push_back(pointers_.at(base).definition);
        const uint32_t address = compute(spv::OpConvertPtrToU, {pointer});
        const uint32_t shift =
            compute(spv::OpISub, {compute(spv::OpFunctionCall, {lookUp_, address}), address});
        const uint32_t start = compute(spv::OpIAdd, {compute(spv::OpConvertPtrToU, {base}), shift});
        uint32_t moved = define(functions_, spv::OpConvertUToPtr, pointers_.at(base).definition[1], {start});
        std::reverse(steps.begin(), steps.end());
        for (const RawInstruction& step : steps) {
            ModuleWords operands(step.words.begin() + 3, step.words.end());
            operands[0] = moved;
            moved = define(functions_, static_cast<spv::Op>(step.opcode()), step[1], std::move(operands));
        }
        return moved;
    }

    uint32_t fieldOf(uint32_t span, size_t offset) {
        const uint32_t pointerType =
            type(spv::OpTypePointer, {spv::StorageClassPhysicalStorageBuffer, addressType()});
        const uint32_t field = define(functions_, spv::OpConvertUToPtr, pointerType,
                                      {compute(spv::OpIAdd, {span, constant(offset)})});
        return compute(spv::OpLoad, {field, spv::MemoryAccessAlignedMask, sizeof(uint64_t)});
    }

    uint32_t isBelow(uint32_t left, uint32_t right) {
        return define(functions_, spv::OpULessThan, type(spv::OpTypeBool, {}), {left, right});
    }

    // A binary search with no loop, since some drivers ration an invocation's passes.
    void addLookUp() {
        const uint32_t signature = type(spv::OpTypeFunction, {addressType(), addressType()});
        appendInstruction(functions_, spv::OpFunction,
                          {addressType(), lookUp_, spv::FunctionControlMaskNone, signature});
        const uint32_t address = compute(spv::OpFunctionParameter, {});
        appendInstruction(functions_, spv::OpLabel, {nextId_++});
        uint32_t span = constant(table_.address);
        for (uint64_t step = table_.spans / 2; step != 0; step /= 2) {
            const uint32_t later = compute(spv::OpIAdd, {span, constant(step * sizeof(AddressSpan))});
            span = compute(spv::OpSelect,
                           {isBelow(address, fieldOf(later, offsetof(AddressSpan, first))), span, later});
        }
        const uint32_t offset = compute(spv::OpISub, {address, fieldOf(span, offsetof(AddressSpan, first))});
        const uint32_t moved = compute(spv::OpIAdd, {fieldOf(span, offsetof(AddressSpan, moved)), offset});
        const uint32_t isInside = isBelow(offset, fieldOf(span, offsetof(AddressSpan, size)));
        const uint32_t found = compute(spv::OpSelect, {isInside, moved, constant(table_.nowhere)});
        appendInstruction(functions_, spv::OpReturnValue, {found});
        appendInstruction(functions_, spv::OpFunctionEnd, {});
    }

    AddressTable table_;
    ModuleWords head_; // All before the first function.
    ModuleWords functions_;
    uint32_t nextId_;
    uint32_t lookUp_ = 0;
    bool isInFunctions_ = false;
    bool hasLongIntegers_ = false;
    std::map<ModuleWords, uint32_t> types_; // By opcode and operands.
    std::set<uint32_t> pointerTypes_;
    std::map<uint32_t, Pointer> pointers_;
};

} // namespace

std::vector<uint32_t> withTranslatedPointers(std::span<const uint32_t> module, const AddressTable& table) {
    const std::vector<RawInstruction> instructions = instructionsOf(module, "a shader");
    PointerTranslation translation(module, table);
    for (const RawInstruction& instruction : instructions)
        translation.add(instruction);
    return translation.finish();
}

} // namespace reticle
