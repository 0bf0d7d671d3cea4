#include "debugger/divergence/log_functions.h"

#include "debugger/divergence/instrument.h"

#include <algorithm>
#include <cstddef>

namespace reticle {
namespace {

constexpr uint32_t headerWords = sizeof(LogHeader) / 4;
constexpr uint32_t recordWords = sizeof(LogRecord) / 4;
constexpr uint32_t never = UINT32_MAX;

class LogFunctionWriter {
public:
    LogFunctionWriter(glsl::Module& module, const Module& source, const EntryPoint& entry)
        : module_(module), source_(source), entry_(entry), code_(module), word_(code_.wordType()),
          bool_(module.type(spv::OpTypeBool)) {}

    LogFunctions write(uint32_t binding) {
        declareBuffer(binding);
        for (uint32_t* const variable : {&count_, &next_, &stride_, &cursor_, &end_})
            *variable = addVariable(spv::StorageClassPrivate, word_);
        const LogFunctions functions{writeBegin(), {writeLog(1), writeLog(2), writeLog(3), writeLog(4)}};
        keepOnlyEntry();
        return functions;
    }

private:
    bool isAtLeast(uint32_t minor) const { return source_.words()[1] >= (0x10000 | minor << 8); }
    uint32_t number(uint32_t value) { return module_.number(value); }
    uint32_t pointerTo(spv::StorageClass storage, uint32_t type) {
        return module_.type(spv::OpTypePointer, {static_cast<uint32_t>(storage), type});
    }
    void decorate(glsl::Words operands) {
        module_.decorations.push_back({spv::OpDecorate, std::move(operands)});
    }

    uint32_t addVariable(spv::StorageClass storage, uint32_t type) {
        const uint32_t id =
            module_.addGlobal(spv::OpVariable, pointerTo(storage, type), {static_cast<uint32_t>(storage)});
        if (storage == spv::StorageClassInput || isAtLeast(4))
            interface_.push_back(id);
        return id;
    }

    void declareBuffer(uint32_t binding) {
        storage_ = isAtLeast(3) ? spv::StorageClassStorageBuffer : spv::StorageClassUniform;
        const uint32_t words = module_.addGlobal(spv::OpTypeRuntimeArray, 0, {word_});
        const uint32_t block = module_.addGlobal(spv::OpTypeStruct, 0, {words});
        buffer_ = addVariable(storage_, block);
        decorate({words, spv::DecorationArrayStride, 4});
        decorate({block, isAtLeast(3) ? spv::DecorationBlock : spv::DecorationBufferBlock});
        module_.decorations.push_back({spv::OpMemberDecorate, {block, 0, spv::DecorationOffset, 0}});
        decorate({buffer_, spv::DecorationDescriptorSet, 0});
        decorate({buffer_, spv::DecorationBinding, binding});
    }

    void keepOnlyEntry() {
        bool isKept = false;
        std::erase_if(module_.head, [&](const glsl::Instruction& in) {
            if (in.op == spv::OpEntryPoint)
                return in[0] != entry_.stage || in[1] != entry_.function || in.text(2) != entry_.name ||
                       std::exchange(isKept, true);
            return (in.op == spv::OpExecutionMode || in.op == spv::OpExecutionModeId) &&
                   in[0] != entry_.function;
        });
        glsl::Words& operands =
            std::ranges::find(module_.head, spv::OpEntryPoint, &glsl::Instruction::op)->operands;
        operands.insert(operands.end(), interface_.begin(), interface_.end());
    }

    uint32_t load(uint32_t pointer) { return code_.value(spv::OpLoad, word_, {pointer}); }
    void store(uint32_t pointer, uint32_t value) { code_.add(spv::OpStore, {pointer, value}); }
    uint32_t sum(uint32_t a, uint32_t b) { return code_.value(spv::OpIAdd, word_, {a, b}); }
    uint32_t equal(uint32_t a, uint32_t b) { return code_.value(spv::OpIEqual, bool_, {a, b}); }
    uint32_t wordAt(uint32_t index) {
        return code_.value(spv::OpAccessChain, pointerTo(storage_, word_), {buffer_, number(0), index});
    }
    uint32_t field(size_t offset) { return wordAt(number(offset / 4)); }

    // Its code goes in the branch that `condition` guards, after which it returns.
    template <class Condition, class Guarded>
    uint32_t writeFunction(size_t parameterCount, const Condition& condition, const Guarded& guarded) {
        glsl::Words signature(parameterCount + 1, word_);
        signature.front() = code_.voidType();
        const uint32_t function =
            code_.value(spv::OpFunction, code_.voidType(), {0, module_.type(spv::OpTypeFunction, signature)});
        parameters_.clear();
        while (parameters_.size() < parameterCount)
            parameters_.push_back(code_.value(spv::OpFunctionParameter, word_, {}));
        code_.add(spv::OpLabel, {module_.newId()});
        const uint32_t holds = condition();
        const uint32_t inside = module_.newId();
        const uint32_t after = module_.newId();
        code_.add(spv::OpSelectionMerge, {after, 0});
        code_.add(spv::OpBranchConditional, {holds, inside, after});
        code_.add(spv::OpLabel, {inside});
        guarded();
        code_.add(spv::OpBranch, {after});
        code_.add(spv::OpLabel, {after});
        code_.add(spv::OpReturn);
        code_.add(spv::OpFunctionEnd);
        module_.functions.push_back(std::exchange(code_.instructions, {}));
        return function;
    }

    // The words of the pixel, or of the global id.
    glsl::Words identity() {
        const bool isFragment = entry_.stage == spv::ExecutionModelFragment;
        const uint32_t builtIn = isFragment ? spv::BuiltInFragCoord : spv::BuiltInGlobalInvocationId;
        const auto own = std::ranges::find_if(entry_.interface, [&](uint32_t id) {
            return source_.decoration(id, spv::DecorationBuiltIn) == builtIn;
        });
        uint32_t variable = own != entry_.interface.end() ? *own : 0;
        if (variable == 0) {
            variable =
                addVariable(spv::StorageClassInput,
                            module_.type(spv::OpTypeVector,
                                         isFragment ? glsl::Words{module_.type(spv::OpTypeFloat, {32}), 4}
                                                    : glsl::Words{word_, 3}));
            decorate({variable, spv::DecorationBuiltIn, builtIn});
        }
        const uint32_t vector = (*module_.global((*module_.global(variable))[0]))[2];
        const uint32_t component = (*module_.global(vector))[1];
        const uint32_t whole = code_.value(spv::OpLoad, vector, {variable});
        glsl::Words words;
        for (uint32_t axis = 0; axis < (isFragment ? 2 : 3); ++axis) {
            const uint32_t part = code_.value(spv::OpCompositeExtract, component, {whole, axis});
            words.push_back(component == word_ ? part
                                               : code_.value(isFragment ? spv::OpConvertFToU : spv::OpBitcast,
                                                             word_, {part}));
        }
        return words;
    }

    uint32_t writeBegin() {
        const auto isWanted = [&] {
            store(count_, number(0));
            store(next_, number(never));
            const glsl::Words own = identity();
            uint32_t all = 0;
            for (size_t axis = 0; axis < own.size(); ++axis) {
                const uint32_t same =
                    equal(own[axis], load(field(offsetof(LogHeader, invocation) + 4 * axis)));
                all = axis == 0 ? same : code_.value(spv::OpLogicalAnd, bool_, {all, same});
            }
            return all;
        };
        return writeFunction(0, isWanted, [&] {
            // Vulkan's memory model has the device's scope only with a capability.
            const bool isVulkanModel =
                (*std::ranges::find(module_.head, spv::OpMemoryModel, &glsl::Instruction::op))[1] ==
                spv::MemoryModelVulkan;
            const uint32_t slot =
                code_.value(spv::OpAtomicIIncrement, word_,
                            {field(offsetof(LogHeader, claimed)),
                             number(isVulkanModel ? spv::ScopeQueueFamily : spv::ScopeDevice), number(0)});
            const uint32_t words = code_.value(
                spv::OpIMul, word_, {load(field(offsetof(LogHeader, capacity))), number(recordWords)});
            const uint32_t start = sum(number(headerWords), code_.value(spv::OpIMul, word_, {slot, words}));
            const uint32_t fits =
                code_.value(spv::OpULessThan, bool_, {slot, load(field(offsetof(LogHeader, slots)))});
            store(stride_, load(field(offsetof(LogHeader, stride))));
            store(cursor_, start);
            store(end_, sum(start, words));
            store(next_, code_.value(spv::OpSelect, word_,
                                     {fits, load(field(offsetof(LogHeader, first))), number(never)}));
        });
    }

    // A driver inlines it at each site, so it stores no more words than it must.
    uint32_t writeLog(uint32_t words) {
        uint32_t count = 0;
        const auto isDue = [&] {
            count = load(count_);
            store(count_, sum(count, number(1)));
            return equal(count, load(next_));
        };
        return writeFunction(1 + words, isDue, [&] {
            const uint32_t cursor = load(cursor_);
            for (uint32_t word = 0; word < parameters_.size(); ++word)
                store(wordAt(sum(cursor, number(word))), parameters_[word]);
            const uint32_t moved = sum(cursor, number(recordWords));
            store(cursor_, moved);
            store(next_, code_.value(spv::OpSelect, word_,
                                     {equal(moved, load(end_)), number(never), sum(count, load(stride_))}));
        });
    }

    glsl::Module& module_;
    const Module& source_;
    const EntryPoint& entry_;
    SpirvWriter code_;
    uint32_t word_;
    uint32_t bool_;
    spv::StorageClass storage_ = spv::StorageClassUniform;
    uint32_t buffer_ = 0;
    // Private variables: how many values have come, which is the next to write, and the words that are left.
    uint32_t count_ = 0;
    uint32_t next_ = 0;
    uint32_t stride_ = 0;
    uint32_t cursor_ = 0;
    uint32_t end_ = 0;
    glsl::Words interface_;
    glsl::Words parameters_;
};

} // namespace

LogFunctions addLogFunctions(glsl::Module& module, const Module& source, const EntryPoint& entry,
                             uint32_t binding) {
    return LogFunctionWriter(module, source, entry).write(binding);
}

} // namespace reticle
