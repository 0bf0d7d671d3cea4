#include "replay/gpu/worker/prepare/stage.h"

#include "base/call_graph.h"
#include "base/error.h"
#include "frame/encoding/instructions.h"

#include <algorithm>

namespace reticle {
namespace {

// Drivers crash, or compile for minutes, rather than refuse more. lavapipe's time grows faster than an array
// does.
constexpr uint64_t mostVariableBytes = 512 << 10;
constexpr uint64_t mostVariableBytesOnLavapipe = 32 << 10;
constexpr uint64_t mostInstructionsForDriver = 2'000'000;

// Sizes stop growing here, where a sum of two cannot overflow.
constexpr uint64_t vastSize = uint64_t{1} << 62;

uint64_t timesAtMostVast(uint64_t size, uint64_t count) {
    return count != 0 && size > vastSize / count ? vastSize : size * count;
}

class StageScan {
public:
    StageScan(std::span<const uint32_t> module, const PipelineStage& stage, const std::string& user)
        : stage_(stage) {
        for (const RawInstruction& instruction : instructionsOf(module, user)) {
            noteHeading(instruction);
            noteDefinition(instruction);
            noteSizes(instruction);
            noteUses(instruction);
        }
        if (entry_ == 0)
            fail("invalid-frame", "{} has no entry point '{}' for its stage", user, stage.entry);
        markUsed();
    }

    StageNeeds needs() const {
        StageNeeds needs{.usesSubgroups = usesSubgroups_};
        std::set<uint32_t> mapped;
        for (const auto& [id, definition] : definitions_) {
            if (const auto binding = decoration(id, spv::DecorationBinding))
                needs.descriptors.push_back(descriptorOf(id, *binding));
            const auto constant =
                stage_.specialization.find(decoration(id, spv::DecorationSpecId).value_or(UINT32_MAX));
            if (constant == stage_.specialization.end() || !mapped.insert(constant->first).second)
                continue;
            const auto offset = static_cast<uint32_t>(needs.constantValues.size() * sizeof(uint64_t));
            needs.constants.push_back({constant->first, offset, leastSize(definition[1])});
            needs.constantValues.push_back(constant->second);
        }
        return needs;
    }

    std::array<uint64_t, 3> workgroupSize() const {
        for (const auto& [id, constant] : definitions_)
            if (decoration(id, spv::DecorationBuiltIn) == spv::BuiltInWorkgroupSize &&
                constant.opcode() != spv::OpVariable)
                return {valueOf(constant[3]), valueOf(constant[4]), valueOf(constant[5])};
        if (localSize_[2] == spv::ExecutionModeLocalSizeId)
            return {valueOf(localSize_[3]), valueOf(localSize_[4]), valueOf(localSize_[5])};
        return {localSize_[3], localSize_[4], localSize_[5]};
    }

    uint64_t leastSharedBytes() const {
        uint64_t total = 0;
        for (const auto& [id, variable] : definitions_) {
            if (variable.opcode() != spv::OpVariable || variable[3] != spv::StorageClassWorkgroup ||
                !used_.contains(id))
                continue;
            const uint32_t type = defined(variable[1])[3];
            // Blocks in shared memory lie over one another.
            total = decoration(type, spv::DecorationBlock) ? std::max(total, leastSize(type))
                                                           : std::min(total + leastSize(type), vastSize);
        }
        return total;
    }

    // Of those that each invocation has a copy of.
    uint64_t largestVariableBytes() const {
        uint64_t largest = 0;
        for (const auto& [user, bytes] : ownBytes_)
            if (used_.contains(user))
                largest = std::max(largest, bytes);
        return largest;
    }

    uint64_t inlinedInstructions() const { return calls_.inlinedInstructions(entry_); }

private:
    void noteHeading(const RawInstruction& instruction) {
        switch (instruction.opcode()) {
        case spv::OpCapability:
            usesSubgroups_ |= instruction[1] >= spv::CapabilityGroupNonUniform &&
                              instruction[1] <= spv::CapabilityGroupNonUniformQuad;
            break;
        case spv::OpEntryPoint:
            // Vulkan's stage bits are in the order of the execution models.
            if (instruction[1] < 32 && 1U << instruction[1] == stage_.stage &&
                instruction.textAt(3) == stage_.entry)
                entry_ = instruction[2];
            break;
        case spv::OpExecutionMode:
        case spv::OpExecutionModeId:
            if (instruction[1] == entry_ && (instruction[2] == spv::ExecutionModeLocalSize ||
                                             instruction[2] == spv::ExecutionModeLocalSizeId))
                localSize_ = instruction;
            break;
        case spv::OpName: names_[instruction[1]] = instruction.textAt(2); break;
        case spv::OpDecorate: decorations_[{instruction[1], instruction[2]}] = instruction[3]; break;
        case spv::OpGroupDecorate:
            for (const auto& [key, value] : std::map(decorations_))
                for (size_t i = 2; key.first == instruction[1] && i < instruction.words.size(); ++i)
                    decorations_[{instruction[i], key.second}] = value;
            break;
        default: break;
        }
    }

    void noteDefinition(const RawInstruction& instruction) {
        const uint32_t opcode = instruction.opcode();
        if (opcode >= spv::OpTypeVoid && opcode <= spv::OpTypePointer) {
            // An array that comes before its element could be its own.
            const bool isArray = opcode == spv::OpTypeArray || opcode == spv::OpTypeRuntimeArray;
            if ((!isArray || definitions_.contains(instruction[2])) &&
                definitions_.emplace(instruction[1], instruction).second)
                sizes_[instruction[1]] = measure(instruction);
        } else if ((opcode >= spv::OpConstantTrue && opcode <= spv::OpSpecConstantComposite) ||
                   (opcode == spv::OpVariable && function_ == 0)) {
            definitions_.emplace(instruction[2], instruction);
        } else if (opcode == spv::OpFunction) {
            function_ = instruction[2];
            calls_.beginFunction(function_);
        }
    }

    void noteSizes(const RawInstruction& instruction) {
        const uint32_t opcode = instruction.opcode();
        calls_.addInstruction();
        if (opcode == spv::OpFunctionCall) {
            calls_.addCall(instruction[3]);
        } else if (opcode == spv::OpSpecConstantOp) {
            if (const std::optional<uint32_t> value = compute(instruction))
                computed_[instruction[2]] = *value;
        } else if (opcode == spv::OpVariable && (instruction[3] == spv::StorageClassFunction ||
                                                 instruction[3] == spv::StorageClassPrivate)) {
            uint64_t& bytes = ownBytes_[function_ != 0 ? function_ : instruction[2]];
            bytes = std::max(bytes, leastSize(defined(instruction[1])[3]));
        }
    }

    void noteUses(const RawInstruction& instruction) {
        const auto use = [&](size_t first, size_t end) {
            for (size_t i = first; i < end; ++i)
                uses_[function_].push_back(instruction[i]);
        };
        switch (instruction.opcode()) {
        case spv::OpStore:
        case spv::OpCopyMemory: use(1, 3); break;
        case spv::OpLoad:
        case spv::OpAccessChain:
        case spv::OpInBoundsAccessChain:
        case spv::OpPtrAccessChain:
        case spv::OpArrayLength:
        case spv::OpImageTexelPointer:
        case spv::OpCopyObject: use(3, 4); break;
        case spv::OpFunctionCall:
        case spv::OpSelect:
        case spv::OpPhi: use(3, instruction.words.size()); break;
        default: break;
        }
    }

    void markUsed() {
        for (std::vector<uint32_t> pending{entry_}; !pending.empty();) {
            const uint32_t id = pending.back();
            pending.pop_back();
            if (const auto uses = uses_.find(id); used_.insert(id).second && uses != uses_.end())
                pending.insert(pending.end(), uses->second.begin(), uses->second.end());
        }
    }

    RawInstruction defined(uint32_t id) const {
        static constexpr uint32_t nop = spv::OpNop;
        const auto found = definitions_.find(id);
        return found != definitions_.end() ? found->second : RawInstruction{{&nop, 1}};
    }

    std::optional<uint32_t> decoration(uint32_t id, spv::Decoration kind) const {
        const auto found = decorations_.find({id, kind});
        return found != decorations_.end() ? std::optional(found->second) : std::nullopt;
    }

    // 0 for a constant that is computed in a way that `compute` does not know.
    uint32_t valueOf(uint32_t id) const {
        if (const auto found = computed_.find(id); found != computed_.end())
            return found->second;
        const auto given =
            stage_.specialization.find(decoration(id, spv::DecorationSpecId).value_or(UINT32_MAX));
        return given != stage_.specialization.end() ? given->second : defined(id)[3];
    }

    // The ways in which the lengths of arrays are usually made.
    std::optional<uint32_t> compute(const RawInstruction& constant) const {
        const auto isKnown = [&](uint32_t id) {
            const uint32_t opcode = defined(id).opcode();
            return computed_.contains(id) || opcode == spv::OpConstant || opcode == spv::OpSpecConstant;
        };
        if (!isKnown(constant[4]) || !isKnown(constant[5]))
            return std::nullopt;
        const uint32_t a = valueOf(constant[4]);
        const uint32_t b = valueOf(constant[5]);
        switch (constant[3]) {
        case spv::OpIAdd: return a + b;
        case spv::OpISub: return a - b;
        case spv::OpIMul: return a * b;
        case spv::OpShiftLeftLogical: return b < 32 ? std::optional(a << b) : std::nullopt;
        case spv::OpUDiv:
        case spv::OpSDiv: return b != 0 && (a | b) <= INT32_MAX ? std::optional(a / b) : std::nullopt;
        default: return std::nullopt;
        }
    }

    // With no padding.
    uint64_t leastSize(uint32_t id) const {
        const auto found = sizes_.find(id);
        return found != sizes_.end() ? found->second : 0;
    }

    uint64_t measure(const RawInstruction& type) const {
        uint64_t size = 0;
        switch (type.opcode()) {
        case spv::OpTypeBool: return sizeof(VkBool32);
        case spv::OpTypeInt:
        case spv::OpTypeFloat: return type[2] / 8;
        case spv::OpTypeVector:
        case spv::OpTypeMatrix: return timesAtMostVast(leastSize(type[2]), type[3]);
        case spv::OpTypeArray: return timesAtMostVast(leastSize(type[2]), valueOf(type[3]));
        case spv::OpTypeStruct:
            for (size_t member = 2; member < type.words.size(); ++member)
                size = std::min(size + leastSize(type[member]), vastSize);
            return size;
        default: return 0;
        }
    }

    VkDescriptorType descriptorType(uint32_t storageClass, const RawInstruction& type) const {
        if (type.opcode() == spv::OpTypeStruct)
            return storageClass == spv::StorageClassStorageBuffer ||
                           decoration(type[1], spv::DecorationBufferBlock)
                       ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                       : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        if (type.opcode() == spv::OpTypeSampler)
            return VK_DESCRIPTOR_TYPE_SAMPLER;
        const bool isCombined = type.opcode() == spv::OpTypeSampledImage;
        const RawInstruction image = isCombined ? defined(type[2]) : type;
        const bool isStorage = image[7] == 2;
        if (image[3] == spv::DimSubpassData)
            return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
        if (image[3] == spv::DimBuffer)
            return isStorage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                             : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
        if (isCombined)
            return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        return isStorage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    }

    DeclaredDescriptor descriptorOf(uint32_t id, uint32_t binding) const {
        DeclaredDescriptor descriptor{.set = decoration(id, spv::DecorationDescriptorSet).value_or(0),
                                      .binding = binding,
                                      .isUsed = used_.contains(id),
                                      .name = names_.contains(id) ? names_.at(id) : ""};
        const RawInstruction pointer = defined(defined(id)[1]);
        RawInstruction type = defined(pointer[3]);
        for (; type.opcode() == spv::OpTypeArray || type.opcode() == spv::OpTypeRuntimeArray;
             type = defined(type[2]))
            descriptor.count *= valueOf(type[3]);
        descriptor.type = descriptorType(pointer[2], type);
        if (descriptor.name.empty() && names_.contains(type[1]))
            descriptor.name = names_.at(type[1]);
        return descriptor;
    }

    const PipelineStage& stage_;
    uint32_t entry_ = 0;
    uint32_t function_ = 0;
    bool usesSubgroups_ = false;
    RawInstruction localSize_;
    std::map<uint32_t, RawInstruction> definitions_; // Types, constants and global variables.
    std::map<uint32_t, std::string> names_;
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> decorations_;
    std::map<uint32_t, std::vector<uint32_t>> uses_; // By function: the pointers and functions that it names.
    std::set<uint32_t> used_;
    std::map<uint32_t, uint32_t> computed_; // By OpSpecConstantOp.
    std::map<uint32_t, uint64_t> sizes_;    // By type.
    std::map<uint32_t, uint64_t> ownBytes_; // By private variable; by function, for its largest.
    CallGraph calls_;
};

void requireCompilable(const StageScan& scan, const Abilities& abilities, const std::string& user) {
    const uint64_t most =
        abilities.device.starts_with("llvmpipe") ? mostVariableBytesOnLavapipe : mostVariableBytes;
    if (scan.largestVariableBytes() > most)
        fail("unsupported", "{} has a variable of over {} KiB in each invocation, which is too large for {}",
             user, most >> 10, abilities.device);
    if (scan.inlinedInstructions() > mostInstructionsForDriver)
        fail("unsupported", "{} has over {} instructions with its calls inlined, which is too many for {}",
             user, mostInstructionsForDriver, abilities.device);
}

void requireSubgroupControl(const PipelineStage& stage, const Abilities& abilities, const std::string& user) {
    if ((stage.flags & VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT) != 0)
        abilities.require("computeFullSubgroups", user);
    const uint32_t size = stage.requiredSubgroupSize;
    if (stage.flags != 0 || size != 0)
        abilities.require("subgroupSizeControl", user);
    const VkPhysicalDeviceVulkan13Properties& limits = abilities.properties13;
    if (size != 0 && (size < limits.minSubgroupSize || size > limits.maxSubgroupSize ||
                      (limits.requiredSubgroupSizeStages & stage.stage) == 0))
        abilities.refuse(fmt::format("a subgroup size of {} in its stage", size), user);
}

} // namespace

StageNeeds needsOfStage(std::span<const uint32_t> module, const PipelineStage& stage,
                        const Abilities& abilities, const std::string& user) {
    const StageScan scan(module, stage, user);
    StageNeeds needs = scan.needs();
    requireCompilable(scan, abilities, user);
    requireSubgroupControl(stage, abilities, user);
    if (needs.usesSubgroups && (abilities.properties11.subgroupSupportedStages & stage.stage) == 0)
        abilities.refuse("subgroup operations in its stage", user);
    if (stage.stage != VK_SHADER_STAGE_COMPUTE_BIT)
        return needs;
    const VkPhysicalDeviceLimits& limits = abilities.limits;
    const std::array<uint64_t, 3> size = scan.workgroupSize();
    for (size_t axis = 0; axis < 3; ++axis)
        abilities.requireAtMost(size[axis], limits.maxComputeWorkGroupSize[axis], "maxComputeWorkGroupSize",
                                user);
    abilities.requireAtMost(size[0] * size[1] * size[2], limits.maxComputeWorkGroupInvocations,
                            "maxComputeWorkGroupInvocations", user);
    abilities.requireAtMost(scan.leastSharedBytes(), limits.maxComputeSharedMemorySize,
                            "maxComputeSharedMemorySize", user);
    return needs;
}

} // namespace reticle
