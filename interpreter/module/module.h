// A SPIR-V module split into instructions, with its names and decorations indexed. It trusts nothing: a
// missing operand or an unknown id fails with "invalid-module".
#pragma once

#include <spirv/unified1/spirv.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace reticle {

struct SpirvInstruction {
    spv::Op opcode = spv::OpNop;
    uint32_t type = 0;
    uint32_t id = 0;
    std::span<const uint32_t> operands; // Those after the result's type and id.

    size_t size() const { return operands.size(); }
    uint32_t operator[](size_t index) const;
    std::string stringAt(size_t index) const;
};

// "OpFAdd", or the number of one that SPIRV-Tools does not know.
std::string opcodeName(spv::Op opcode);

enum class InstructionSet { None, Glsl, DebugInfo, DebugPrintf, NonSemantic, Other };

struct EntryPoint {
    spv::ExecutionModel stage = spv::ExecutionModelMax;
    uint32_t function = 0;
    std::string name;
    std::span<const uint32_t> interface;
};

class Module {
public:
    static constexpr uint32_t noMember = UINT32_MAX;

    // The words must outlive it.
    explicit Module(std::span<const uint32_t> words);

    std::span<const uint32_t> words() const { return words_; }
    const std::vector<SpirvInstruction>& instructions() const { return instructions_; }
    // Everything before the first function.
    std::span<const SpirvInstruction> globals() const { return {instructions_.data(), globalCount_}; }
    // From its OpFunction up to its OpFunctionEnd.
    std::span<const SpirvInstruction> function(uint32_t id) const;
    const SpirvInstruction& definition(uint32_t id) const;
    const EntryPoint& entryPoint(spv::ExecutionModel stage, const std::string& name) const;

    std::string name(uint32_t id, uint32_t member = noMember) const;
    // It counts only where there is no OpName or OpMemberName.
    void suggestName(uint32_t id, uint32_t member, const std::string& name) {
        names_.try_emplace({id, member}, name);
    }
    // The decoration's first operand, or 0 if it has none.
    std::optional<uint32_t> decoration(uint32_t id, spv::Decoration which, uint32_t member = noMember) const;
    // None for anything but an OpExtInst.
    InstructionSet setOf(const SpirvInstruction& instruction) const;

private:
    using Target = std::pair<uint32_t, uint32_t>;

    void index(const SpirvInstruction& instruction);

    std::span<const uint32_t> words_;
    std::vector<SpirvInstruction> instructions_;
    size_t globalCount_ = 0;
    std::unordered_map<uint32_t, size_t> definitions_;
    std::vector<EntryPoint> entryPoints_;
    std::map<Target, std::string> names_;
    std::map<Target, std::map<uint32_t, uint32_t>> decorations_;
    std::map<uint32_t, InstructionSet> sets_;
};

} // namespace reticle
