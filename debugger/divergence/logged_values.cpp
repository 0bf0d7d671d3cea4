#include "debugger/divergence/logged_values.h"

#include "interpreter/module/debug_info.h"
#include "interpreter/module/debug_info/debug_operands.h"
#include "interpreter/module/function_blocks.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle {
namespace {

// Null for any type that is not made of numbers alone.
const Type* numericTypeOf(const Module& module, uint32_t id) {
    if (id == 0)
        return nullptr;
    const SpirvInstruction& in = module.definition(id);
    const Type* const part = in.opcode == spv::OpTypeVector || in.opcode == spv::OpTypeMatrix
                                 ? numericTypeOf(module, in[0])
                                 : nullptr;
    switch (in.opcode) {
    case spv::OpTypeBool: return &boolType();
    case spv::OpTypeInt: return &numericType(in[1] != 0 ? Type::Kind::Signed : Type::Kind::Unsigned, in[0]);
    case spv::OpTypeFloat: return &numericType(Type::Kind::Float, in[0]);
    case spv::OpTypeVector: return part != nullptr && in[1] <= 4 ? &vectorType(*part, in[1]) : nullptr;
    case spv::OpTypeMatrix: return &numericType(Type::Kind::Float, part->scalar().bits, part->count, in[1]);
    default: return nullptr;
    }
}

bool isAccessChain(spv::Op opcode) {
    return opcode == spv::OpAccessChain || opcode == spv::OpInBoundsAccessChain;
}

class LoggedValueFinder {
public:
    explicit LoggedValueFinder(const Module& module) : module_(module), info_(readDebugInfo(module)) {}

    std::vector<LoggedValue> find() {
        for (const SpirvInstruction& in : module_.instructions())
            if (in.opcode == spv::OpFunction)
                addFunction(in.id);
        std::ranges::stable_sort(values_, {}, &LoggedValue::before);
        return std::move(values_);
    }

private:
    struct Placed {
        const SpirvInstruction* in = nullptr;
        SourceLine place;
        uint32_t statement = 0;
    };

    void addFunction(uint32_t function) {
        std::vector<Placed> code;
        Placed current;
        statementOf_.clear();
        wanted_.clear();
        for (const SpirvBlock& block : orderedBlocks(module_, function)) {
            for (const SpirvInstruction& in : block.instructions) {
                if (const SourceMark* const mark = info_.markAt(in);
                    mark != nullptr && !mark->frames.empty()) {
                    current.statement +=
                        mark->stops != 0 || mark->frames.back().place != current.place ? 1 : 0;
                    current.place = mark->frames.back().place;
                }
                current.in = &in;
                statementOf_[in.id] = current.statement;
                if (!onlyDescribes(module_, in))
                    code.push_back(current);
            }
        }
        if (const auto locals = info_.locals.find(function); locals != info_.locals.end())
            for (const DebugLocal& local : locals->second)
                for (const DebugUpdate& update : local.updates)
                    if (!update.isPointer)
                        want(update.value, update.indexes.empty() ? local.name : "a part of " + local.name);
        for (const Placed& placed : code)
            noteUses(placed);
        for (size_t index = code.size(); index-- > 0;)
            passOnIfPartial(*code[index].in);
        for (const Placed& placed : code)
            if (placed.place.line != 0)
                add(placed);
    }

    void want(uint32_t id, const std::string& name) {
        std::string& known = wanted_[id];
        if (known.empty() && !name.starts_with("reticle_"))
            known = name;
    }

    // A literal may be taken for an id, which only logs one value more.
    void noteUses(const Placed& user) {
        const SpirvInstruction& in = *user.in;
        if (in.opcode == spv::OpStore)
            want(in[1], nameOfPointer(in[0]));
        if (in.opcode == spv::OpReturnValue)
            want(in[0], "return");
        if (in.opcode == spv::OpBranchConditional || in.opcode == spv::OpSwitch ||
            in.opcode == spv::OpSelectionMerge || in.opcode == spv::OpLoopMerge)
            return;
        const bool keepsItsOperands = numericTypeOf(module_, in.type) != nullptr &&
                                      in.opcode != spv::OpFunctionCall && in.opcode != spv::OpPhi;
        for (const uint32_t operand : in.operands)
            if (const auto made = statementOf_.find(operand);
                made != statementOf_.end() && (!keepsItsOperands || made->second != user.statement))
                want(operand, {});
    }

    // The part that it keeps of a variable may never have been set.
    void passOnIfPartial(const SpirvInstruction& in) {
        const auto wanted = wanted_.find(in.id);
        if (wanted == wanted_.end() ||
            (in.opcode != spv::OpCompositeInsert && in.opcode != spv::OpVectorShuffle) || in[0] == in[1])
            return;
        const std::string name = wanted->second;
        wanted_.erase(wanted);
        for (const uint32_t operand : {in[0], in[1]})
            want(operand, name.empty() || name.starts_with("a part of ") ? name : "a part of " + name);
    }

    spv::StorageClass storageOf(uint32_t pointer) const {
        const SpirvInstruction& type = module_.definition(module_.definition(pointer).type);
        return type.opcode == spv::OpTypePointer ? static_cast<spv::StorageClass>(type[0])
                                                 : spv::StorageClassMax;
    }

    std::string nameOfPointer(uint32_t pointer) const {
        const SpirvInstruction& in = module_.definition(pointer);
        if (const auto declared = info_.declared.find(pointer); declared != info_.declared.end())
            return declared->second;
        if (!isAccessChain(in.opcode))
            return in.opcode == spv::OpVariable && storageOf(pointer) != spv::StorageClassFunction
                       ? module_.name(pointer)
                       : "";
        std::string name = nameOfPointer(in[0]);
        const spv::StorageClass storage = storageOf(pointer);
        if (name.empty() && (storage == spv::StorageClassFunction || storage == spv::StorageClassMax))
            return name;
        uint32_t type = module_.definition(module_.definition(in[0]).type)[1];
        for (const uint32_t index : in.operands.subspan(1)) {
            const SpirvInstruction& outer = module_.definition(type);
            const SpirvInstruction& number = module_.definition(index);
            const bool isKnown = number.opcode == spv::OpConstant;
            if (outer.opcode == spv::OpTypeStruct)
                name += (name.empty() ? "" : ".") + module_.name(type, number[0]);
            else if (outer.opcode == spv::OpTypeVector && isKnown && number[0] < 4)
                name += fmt::format(".{}", "xyzw"[number[0]]);
            else
                name += isKnown ? fmt::format("[{}]", number[0]) : "[]";
            type = outer[outer.opcode == spv::OpTypeStruct ? number[0] : 0];
        }
        return name;
    }

    bool isCopy(const SpirvInstruction& in) const {
        if (in.opcode != spv::OpLoad)
            return in.opcode == spv::OpPhi || in.opcode == spv::OpUndef || in.opcode == spv::OpFunctionCall;
        const spv::StorageClass storage = storageOf(in[0]);
        return storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate ||
               storage == spv::StorageClassOutput || storage == spv::StorageClassPushConstant;
    }

    void add(const Placed& placed) {
        const SpirvInstruction& in = *placed.in;
        const size_t index = &in - module_.instructions().data();
        LoggedValue value{index + 1,        in.id, in.type, nullptr, info_.files[placed.place.file],
                          placed.place.line};
        if (in.opcode == spv::OpBranchConditional || in.opcode == spv::OpSwitch) {
            // Nothing may come between a branch and the instruction that names its merge block.
            size_t before = index - 1;
            while (onlyDescribes(module_, module_.instructions()[before]))
                --before;
            const spv::Op previous = module_.instructions()[before].opcode;
            value.before = previous == spv::OpSelectionMerge || previous == spv::OpLoopMerge ? before : index;
            value.id = in[0];
            value.typeId = module_.definition(in[0]).type;
            value.isBranch = true;
        } else if (in.opcode == spv::OpLoad && storageOf(in[0]) == spv::StorageClassInput) {
            value.name = nameOfPointer(in[0]);
            value.isInput = true;
        } else if (const auto wanted = wanted_.find(in.id); wanted != wanted_.end() && !isCopy(in)) {
            value.name = wanted->second;
        } else {
            return;
        }
        value.type = numericTypeOf(module_, value.typeId);
        if (value.type != nullptr)
            values_.push_back(std::move(value));
    }

    const Module& module_;
    DebugInfo info_;
    std::vector<LoggedValue> values_;
    // Of the current function, by id.
    std::unordered_map<uint32_t, uint32_t> statementOf_;
    std::unordered_map<uint32_t, std::string> wanted_; // With the name that it gets, if any.
};

} // namespace

std::vector<LoggedValue> valuesToLog(const Module& module) {
    return LoggedValueFinder(module).find();
}

} // namespace reticle
