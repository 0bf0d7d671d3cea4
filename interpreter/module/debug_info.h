// What a module's debug info says, whatever is run. docs/debug-info.md has the promises of exact info.
#pragma once

#include "interpreter/module/module.h"
#include "interpreter/program/symbols.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

namespace reticle {

// A line on which a stop can lie.
struct CodeLine {
    SourceLine place;
    int lastLine = 0; // Of its statement.
    std::string function;
    bool opensFunction = false;
};

struct DebugInfo {
    struct Local {
        std::string name;
        uint32_t scope = 0;
        int line = 0;
    };
    struct NamedConstant {
        std::string name;
        uint32_t id = 0;
    };

    // Each DebugLine is one stop. Otherwise a stop is guessed wherever the line changes.
    bool isExact = false;
    uint32_t userEntry = 0; // With exact info, the OpFunction at whose first line stepping starts.
    bool hasDebugLines = false;
    std::vector<std::string> files;
    std::map<uint32_t, uint32_t> fileOf;           // By OpString or DebugSource.
    std::map<uint32_t, std::string> functionNames; // By OpFunction. A generated one has none.
    std::map<uint32_t, uint32_t> scopeParents;
    std::map<uint32_t, Local> locals;                   // By DebugLocalVariable.
    std::unordered_map<uint32_t, std::string> declared; // The name that a DebugDeclare gives to a pointer.
    std::vector<NamedConstant> constants;
    std::map<std::string, std::string> macros;
    std::vector<CodeLine> lines;
};

DebugInfo readDebugInfo(const Module& module);

// Whether it is that instruction of the debug set. Its own operands then start at index 2.
bool isDebugInstruction(const Module& module, const SpirvInstruction& instruction,
                        NonSemanticShaderDebugInfo100Instructions which);
// The place that an OpLine or a DebugLine names, if the instruction is of the kind that this module uses.
std::optional<SourceLine> lineIn(const Module& module, const DebugInfo& info,
                                 const SpirvInstruction& instruction);

} // namespace reticle
