#include "interpreter/module/debug_info.h"

#include <algorithm>
#include <utility>

namespace reticle {
namespace {

class DebugInfoReader {
public:
    explicit DebugInfoReader(const Module& module) : module_(module) {}

    DebugInfo read() {
        for (const SpirvInstruction& instruction : module_.instructions()) {
            if (module_.setOf(instruction) == InstructionSet::DebugInfo)
                readDebugInstruction(instruction);
            else if (instruction.opcode == spv::OpLine)
                addFile(instruction[0], instruction[0]);
        }
        if (info_.files.empty())
            info_.files.emplace_back("shader");
        readFunctions();
        return std::move(info_);
    }

private:
    std::string text(uint32_t id) const { return module_.definition(id).stringAt(0); }

    void addFile(uint32_t id, uint32_t nameId) {
        if (info_.fileOf.contains(id))
            return;
        const std::string name = text(nameId);
        info_.fileOf[id] = std::ranges::find(info_.files, name) - info_.files.begin();
        if (info_.fileOf[id] == info_.files.size())
            info_.files.push_back(name);
    }

    void readDebugInstruction(const SpirvInstruction& in) {
        switch (in[1]) {
        case NonSemanticShaderDebugInfo100DebugSource: addFile(in.id, in[2]); break;
        case NonSemanticShaderDebugInfo100DebugLine: info_.hasDebugLines = true; break;
        case NonSemanticShaderDebugInfo100DebugLexicalBlock: info_.scopeParents[in.id] = in[5]; break;
        case NonSemanticShaderDebugInfo100DebugLocalVariable:
            info_.locals[in.id] = {text(in[2]), in[7], static_cast<int>(module_.definition(in[5])[0])};
            break;
        case NonSemanticShaderDebugInfo100DebugDeclare:
            info_.declared[in[3]] = text(module_.definition(in[2])[2]);
            break;
        case NonSemanticShaderDebugInfo100DebugGlobalVariable:
            if (const spv::Op kind = module_.definition(in[9]).opcode;
                kind != spv::OpVariable && kind != spv::OpExtInst)
                info_.constants.push_back({text(in[2]), in[9]});
            break;
        case NonSemanticShaderDebugInfo100DebugMacroDef:
            info_.macros[text(in[4])] = in.size() > 5 ? text(in[5]) : "";
            break;
        case NonSemanticShaderDebugInfo100DebugEntryPoint:
            info_.isExact = text(in[4]) == "reticle";
            entry_ = in[2];
            break;
        case NonSemanticShaderDebugInfo100DebugFunctionDefinition:
            info_.functionNames[in[3]] = text(module_.definition(in[2])[2]);
            definitions_[in[2]] = in[3];
            break;
        default: break;
        }
    }

    void readFunctions() {
        info_.userEntry = definitions_[entry_];
        std::string function;
        bool opensFunction = false;
        bool inBody = false;
        for (const SpirvInstruction& in : module_.instructions()) {
            if (in.opcode == spv::OpFunction) {
                // glslang mangles the parameters' types into the name.
                const std::string mangled = module_.name(in.id);
                if (!info_.isExact)
                    info_.functionNames.try_emplace(in.id, mangled.empty()
                                                               ? "%" + std::to_string(in.id)
                                                               : mangled.substr(0, mangled.find('(')));
                const auto named = info_.functionNames.find(in.id);
                function = named == info_.functionNames.end() ? "" : named->second;
                opensFunction = true;
            }
            inBody = in.opcode == spv::OpLabel || (inBody && in.opcode != spv::OpFunctionEnd);
            if (const std::optional<SourceLine> place = lineIn(module_, info_, in); place && inBody) {
                const int lastLine =
                    info_.isExact ? static_cast<int>(module_.definition(in[4])[0]) : place->line;
                info_.lines.push_back({*place, lastLine, function, std::exchange(opensFunction, false)});
            }
        }
    }

    const Module& module_;
    DebugInfo info_;
    uint32_t entry_ = 0;
    std::map<uint32_t, uint32_t> definitions_;
};

} // namespace

DebugInfo readDebugInfo(const Module& module) {
    return DebugInfoReader(module).read();
}

bool isDebugInstruction(const Module& module, const SpirvInstruction& instruction,
                        NonSemanticShaderDebugInfo100Instructions which) {
    return module.setOf(instruction) == InstructionSet::DebugInfo && instruction[1] == which;
}

std::optional<SourceLine> lineIn(const Module& module, const DebugInfo& info,
                                 const SpirvInstruction& instruction) {
    const bool isLine = info.hasDebugLines
                            ? isDebugInstruction(module, instruction, NonSemanticShaderDebugInfo100DebugLine)
                            : instruction.opcode == spv::OpLine;
    if (!isLine)
        return std::nullopt;
    const auto file = info.fileOf.find(instruction[info.hasDebugLines ? 2 : 0]);
    const uint32_t line = info.hasDebugLines ? module.definition(instruction[3])[0] : instruction[1];
    if (file == info.fileOf.end() || line == 0)
        return std::nullopt;
    return SourceLine{file->second, static_cast<int>(line)};
}

} // namespace reticle
