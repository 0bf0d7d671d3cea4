#include "capture/layer/pipelines/shader_use.h"

#include "capture/layer/objects/labels.h"
#include "frame/encoding/instructions.h"

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace reticle::layer {
namespace {

constexpr uint32_t cooperativeMatrixStore = 4458; // Newer than the oldest headers.

class UseScan {
public:
    UseScan(const Blob& spirv, const PipelineStage& stage) : stage_(stage) {
        for (const RawInstruction& instruction : instructionsOf(spirv.as<uint32_t>(), "a shader")) {
            if (function_ == nullptr || instruction.opcode() == spv::OpFunction)
                noteDeclaration(instruction);
            else
                noteOperation(instruction);
        }
    }

    void addTo(ShaderUse& use) {
        std::set<uint32_t> seen;
        for (std::vector<uint32_t> pending{entry_}; !pending.empty();) {
            const uint32_t id = pending.back();
            pending.pop_back();
            if (!seen.insert(id).second)
                continue;
            const Function& function = functions_[id];
            pending.insert(pending.end(), function.callees.begin(), function.callees.end());
            use.usesAddresses |= function.usesAddresses;
            use.storesToAddresses |= function.storesToAddresses;
            for (const auto& [variable, isStoredTo] : function.variables)
                addVariable(variable, isStoredTo, use);
        }
    }

private:
    struct Function {
        std::vector<uint32_t> callees;
        std::map<uint32_t, bool> variables; // And whether it may store to each.
        bool usesAddresses = false;
        bool storesToAddresses = false;
    };

    void noteDeclaration(const RawInstruction& instruction) {
        switch (instruction.opcode()) {
        case spv::OpEntryPoint:
            // Vulkan's stage bits are in the order of the execution models.
            if (instruction[1] < 32 && 1U << instruction[1] == stage_.stage &&
                instruction.textAt(3) == stage_.entry)
                entry_ = instruction[2];
            break;
        case spv::OpName: names_[instruction[1]] = instruction.textAt(2); break;
        case spv::OpDecorate: decorations_[instruction[1]][instruction[2]] = instruction[3]; break;
        case spv::OpGroupDecorate:
            for (size_t i = 2; i < instruction.words.size(); ++i)
                decorations_[instruction[i]].merge(std::map(decorations_[instruction[1]]));
            break;
        case spv::OpTypePointer:
            if (instruction[2] == spv::StorageClassPhysicalStorageBuffer)
                addressTypes_.insert(instruction[1]);
            [[fallthrough]];
        case spv::OpTypeArray:
        case spv::OpTypeRuntimeArray: definitions_[instruction[1]] = instruction; break;
        case spv::OpVariable: roots_[instruction[2]] = instruction[2]; [[fallthrough]];
        case spv::OpConstant: definitions_[instruction[2]] = instruction; break;
        case spv::OpFunction: function_ = &functions_[instruction[2]]; break;
        default: break;
        }
    }

    void noteOperation(const RawInstruction& instruction) {
        const uint32_t opcode = instruction.opcode();
        if (opcode != spv::OpLine && addressTypes_.contains(instruction[1])) {
            addresses_.insert(instruction[2]);
            function_->usesAddresses = true;
        }
        const auto escape = [&](size_t first) {
            for (size_t i = first; i < instruction.words.size(); ++i)
                reach(instruction[i], true);
        };
        switch (opcode) {
        case spv::OpAccessChain:
        case spv::OpInBoundsAccessChain:
        case spv::OpPtrAccessChain:
        case spv::OpCopyObject:
            if (const auto root = roots_.find(instruction[3]); root != roots_.end())
                roots_.emplace(instruction[2], root->second);
            [[fallthrough]];
        case spv::OpLoad:
        case spv::OpAtomicLoad:
        case spv::OpArrayLength:
        case spv::OpImageTexelPointer: reach(instruction[3], false); break;
        case spv::OpCopyMemory: reach(instruction[2], false); [[fallthrough]];
        case spv::OpStore:
        case spv::OpAtomicStore:
        case cooperativeMatrixStore: store(instruction[1]); break;
        case spv::OpFunctionCall: function_->callees.push_back(instruction[3]); [[fallthrough]];
        case spv::OpSelect:
        case spv::OpPhi: escape(3); break;
        default:
            if ((opcode >= spv::OpAtomicExchange && opcode <= spv::OpAtomicXor) ||
                opcode == spv::OpAtomicFAddEXT || opcode == spv::OpAtomicFMinEXT ||
                opcode == spv::OpAtomicFMaxEXT)
                store(instruction[3]);
        }
    }

    void reach(uint32_t pointer, bool mayStore) {
        if (const auto root = roots_.find(pointer); root != roots_.end())
            function_->variables[root->second] |= mayStore;
    }

    void store(uint32_t pointer) {
        reach(pointer, true);
        function_->storesToAddresses |= addresses_.contains(pointer);
    }

    RawInstruction defined(uint32_t id) const {
        static constexpr uint32_t nop = spv::OpNop;
        const auto found = definitions_.find(id);
        return found != definitions_.end() ? found->second : RawInstruction{{&nop, 1}};
    }

    void addVariable(uint32_t id, bool isStoredTo, ShaderUse& use) {
        use.usesPushConstants |= defined(id)[3] == spv::StorageClassPushConstant;
        std::map<uint32_t, uint32_t>& decorations = decorations_[id];
        if (const auto builtIn = decorations.find(spv::DecorationBuiltIn); builtIn != decorations.end())
            use.usesDrawIndex |= builtIn->second == spv::BuiltInDrawIndex;
        if (!decorations.contains(spv::DecorationBinding))
            return;
        uint32_t type = defined(defined(id)[1])[3];
        uint64_t count = 1;
        for (RawInstruction array = defined(type);
             array.opcode() == spv::OpTypeArray || array.opcode() == spv::OpTypeRuntimeArray;
             array = defined(type)) {
            const RawInstruction length = defined(array[3]);
            count = length.opcode() == spv::OpConstant ? std::min<uint64_t>(count * length[3], UINT32_MAX)
                                                       : UINT32_MAX;
            type = array[2];
        }
        BindingUse& binding =
            use.bindings[{decorations[spv::DecorationDescriptorSet], decorations[spv::DecorationBinding]}];
        binding.count = std::max(binding.count, static_cast<uint32_t>(count));
        binding.isStoredTo |= isStoredTo;
        if (binding.name.empty())
            binding.name = labelFrom(names_[id].empty() ? names_[type] : names_[id]);
        if (const auto index = decorations.find(spv::DecorationInputAttachmentIndex);
            index != decorations.end())
            binding.inputAttachment = index->second;
    }

    const PipelineStage& stage_;
    uint32_t entry_ = 0;
    Function* function_ = nullptr;
    std::map<uint32_t, Function> functions_;
    std::unordered_map<uint32_t, RawInstruction> definitions_;
    std::unordered_map<uint32_t, std::string> names_;
    std::unordered_map<uint32_t, std::map<uint32_t, uint32_t>> decorations_;
    std::unordered_map<uint32_t, uint32_t> roots_; // The global variable that each pointer leads into.
    std::unordered_set<uint32_t> addressTypes_;
    std::unordered_set<uint32_t> addresses_;
};

} // namespace

void addShaderUse(const Blob& spirv, const PipelineStage& stage, ShaderUse& use) {
    UseScan(spirv, stage).addTo(use);
}

} // namespace reticle::layer
